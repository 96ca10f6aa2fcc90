"""Reading a save, which may be cut short, mangled, from a stranger or from a later release.

It is checked as TOML, then for its format and last lines, then for its shape, and then turn by
turn, as each state is rebuilt from the one before. No rules are run.
"""

from datetime import datetime
from pathlib import Path
from typing import Any

from attrs import Factory, define

from engine.adventure.source.size_limits import marks_in
from engine.adventure.source.toml import parse_toml
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.core.plain_data import Misshapen, Plain, from_plain
from engine.session.records import vet_record, vet_values
from engine.session.saves.changes import patched, unshared
from engine.session.saves.history import History, Turn
from engine.session.saves.writer import BANNER, FORMAT
from engine.session.writing import HEAD_BYTES, Kind, kind_of
from engine.story.setup import Setup

# The fewest that our own saves spend on one key or list entry: a die's face, a comma and a space.
BYTES_A_MARK = 3
TOO_MANY_VALUES = f"over the limit of {limits.SAVE_VALUES:,} values in all its states together"


class DamagedSave(FileFault):
    """The file was once a save. An earlier copy of it may still be good."""


@define(kw_only=True, eq=False)
class Summary:
    """The [game] table: enough to list a save without reading the rest."""

    id: str
    title: str
    characters: list[str]
    place: str
    ending: str
    answers: int
    saved: datetime
    edited_at: int
    # Format 1 has neither of these.
    autosave: bool | None = None
    origin: str = ""


@define(kw_only=True, eq=False)
class _StoredTurn:
    answer: str
    events: list[dict[str, Any]]
    asides: list[dict[str, Any]] = Factory(list)
    gauges: dict[str, dict[str, float]] | None = None
    changed: dict[str, Any] | None = None
    dropped: list[list[str]] = Factory(list)


@define(kw_only=True, eq=False)
class _StoredFile:
    name: str
    text: str


@define(kw_only=True, eq=False)
class _Stored:
    format: int
    game: Summary
    setup: Setup
    turn: list[_StoredTurn]
    state: dict[str, Any]
    file: list[_StoredFile]
    end: dict[str, Any]


def read_summary(path: Path) -> Summary | None:
    """None if the file does not start like a save that this release can read."""
    try:
        if kind_of(path) is not Kind.SAVE:
            return None
        with path.open("rb") as file:
            start = file.read(HEAD_BYTES)
        # The head of a file that is as we wrote it will do, even if the rest is damaged.
        as_written = start.startswith(BANNER.encode())
        head = start.decode(errors="replace") if as_written else _text(path)
        document = parse_toml(head.partition("\n[setup]")[0], "")
        return from_plain(Summary, document.get("game"), {}, "")
    except (OSError, FileFault, Misshapen):
        return None


def read_save(path: Path) -> History:
    return parse_save(_text(path), str(path))


def _text(path: Path) -> str:
    guesses: list[Fault] = []
    text = read_text(path, guesses, limits.SAVE_BYTES)
    # One stray byte would garble every accent, and the next answer would save it so.
    if guesses:
        raise DamagedSave(Fault("this save is damaged: it is not UTF-8", str(path), code="damaged"))
    return text


def safe_size(text: str) -> int:
    """How large a save can grow within the limit on marks."""
    return len(text) + BYTES_A_MARK * (limits.MARKS - marks_in(text))


def parse_save(text: str, file: str) -> History:
    def damaged(cause: str, line: int = 0, column: int = 0) -> DamagedSave:
        return DamagedSave(Fault(f"this save is {cause}", file, line, column, "damaged"))

    if not text.strip():
        raise damaged("empty")
    cut_short = "cut short: its last lines are missing"
    try:
        document = parse_toml(text, file)
    except FileFault as error:
        fault = error.faults[0]
        if fault.code == "limit":
            raise
        ours = text.startswith(BANNER[: len(text)])
        whole = "complete = true" in text[-200:]
        cause = cut_short if ours and not whole else f"damaged, or is not a save: {fault.message}"
        raise damaged(cause, fault.line, fault.column) from None
    version = document.get("format")
    if "adventure" in document and "game" not in document:
        raise FileFault(Fault("this is an adventure, not a save; use `horrorcraft play`", file))
    if type(version) is int and version > FORMAT:
        message = f"this save has format {version}, so it needs a newer Horrorcraft"
        message += f"; this one reads up to format {FORMAT}"
        raise FileFault(Fault(message, file, code="format"))
    if "game" not in document and not text.startswith(BANNER[: len(text)]):
        raise FileFault(Fault("this is not a saved game: it has no [game] table", file))
    end = document.get("end")
    if not isinstance(end, dict) or end.get("complete") is not True:
        raise damaged(cut_short)
    try:
        vet_values({"setup": document.get("setup", {})}, "the setup")
        return _keeping_text(_history(from_plain(_Stored, document, {}, "the file")), text)
    except Misshapen as error:
        raise damaged(f"damaged: {str(error).removeprefix('the file.')}") from None
    except RecursionError:
        raise damaged(f"damaged: it is nested past the limit of {limits.NESTING}") from None


def _keeping_text(history: History, text: str) -> History:
    """Reuse each turn's text, or the first answer after a resume would encode them all again."""
    history.safe_size = safe_size(text) if len(text) > limits.MARKS else 0
    turns, found, _ = text.partition("\n[state]\n")
    pieces = turns.split("\n[[turn]]\n")[1:]
    # Only a multi-line string could hide a line that looks like a header, and we write none here.
    if found and len(pieces) == len(history.turns) and '"""' not in turns and "'''" not in turns:
        for turn, piece in zip(history.turns, pieces, strict=True):
            turn.encoded = f"[[turn]]\n{piece}\n".encode()
    return history


def _history(stored: _Stored) -> History:
    if stored.format < 1:
        raise Misshapen(f"there is no format {stored.format}")
    if not stored.turn or len(stored.turn) != stored.end.get("turns"):
        raise Misshapen(f"it has {len(stored.turn)} turns, but ends by counting another number")
    if stored.turn[0].changed is None or not stored.file:
        raise Misshapen("the opening or the adventure is missing")
    if not 0 <= stored.game.edited_at <= len(stored.turn):
        raise Misshapen("game.edited_at is not one of its turns")
    turns, values = [], 0
    state: Plain = {}
    gauges: dict[str, dict[str, float]] = {}
    for at, turn in enumerate(stored.turn):
        if not turn.events or not all(turn.dropped):
            raise Misshapen(f"turn[{at}] has an empty list")
        for record in (*turn.events, *turn.asides):
            vet_record(record, f"an event of turn[{at}]")
        vet_values({"changed": turn.changed or {}, "gauges": turn.gauges or {}}, f"turn[{at}]")
        before = state
        if turn.changed is not None:
            state = patched(state, turn.changed, turn.dropped)
        size = 0 if state is before else unshared(before, state)
        if (values := values + size) > limits.SAVE_VALUES:
            raise Misshapen(f"it is {TOO_MANY_VALUES}")
        gauges = gauges if turn.gauges is None else turn.gauges
        reached = None if turn.changed is None else state
        turns.append(Turn(turn.answer, turn.events, reached, gauges, turn.asides, size=size))
    if state != stored.state:
        raise Misshapen("[state] is not the state that its turns lead to")
    return History(
        id=stored.game.id,
        title=stored.game.title,
        setup=stored.setup,
        files={file.name: file.text for file in stored.file},
        turns=turns,
        edited_at=stored.game.edited_at,
        origin=stored.game.origin,
    )
