"""A game's history as the text of a save.

Every table is written with one key on a line, and every event has a line of its own. The whole file
is written after each answer, so a turn is encoded once and its bytes are kept. It holds only the
part of the state that changed.
"""

import json
import re
from collections.abc import Iterator
from datetime import date, datetime

from engine.core.plain_data import Plain, to_plain
from engine.core.text import harmless
from engine.session.saves.changes import difference
from engine.session.saves.history import History, Turn, last_checkpoint

FORMAT = 2
BANNER = "# A saved game of Horrorcraft. It needs no other file.\n"
# JSON spells strings, integers and booleans as TOML does, but leaves these control characters raw.
_scalar = json.JSONEncoder(ensure_ascii=False).encode
_RAW = re.compile(r"[\x7f-\x9f]")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def save_pieces(history: History, when: datetime, autosave: bool = False) -> Iterator[bytes]:
    """The file, in order. Only the first and last pieces and any new turns are encoded afresh."""
    game = {
        "id": history.id,
        "title": history.title,
        "characters": history.characters,
        "place": history.place,
        "ending": history.state.get("ending", ""),
        "answers": len(history.turns) - 1,
        "saved": when.replace(microsecond=0),
        "edited_at": history.edited_at,
        "autosave": autosave,
        "origin": history.origin,
    }
    yield f"{BANNER}format = {FORMAT}\n\n".encode() + _table("[game]", game)
    yield _table("[setup]", to_plain(history.setup))
    yield from turn_pieces(history)
    yield _table("[state]", history.state)
    if history.encoded_files is None:
        history.encoded_files = b"".join(_file(*file) for file in history.files.items())
    yield history.encoded_files
    # A file that was cut short can still be valid TOML, but it will lack this.
    yield _table("[end]", {"turns": len(history.turns), "complete": True})


def turn_pieces(history: History) -> Iterator[bytes]:
    for at, turn in enumerate(history.turns):
        if turn.encoded is None:
            turn.encoded = _table("[[turn]]", _turn_table(history.turns, at))
        yield turn.encoded


def _turn_table(turns: list[Turn], at: int) -> Plain:
    turn = turns[at]
    table: Plain = {"answer": turn.answer, "events": turn.events, "asides": turn.asides}
    if not at or turn.gauges != turns[at - 1].gauges:
        table["gauges"] = turn.gauges
    if turn.state is not None:
        before = turns[last_checkpoint(turns, at)].state if at else None
        table["changed"], table["dropped"] = difference(before or {}, turn.state)
    return {key: value for key, value in table.items() if value != []}


def _file(name: str, text: str) -> bytes:
    """Where TOML allows, the text goes in just as it is, which is quicker and reads better."""
    if "'''" in text or harmless(text) != text:
        return _table("[[file]]", {"name": name, "text": text})
    return _table("[[file]]", {"name": name})[:-1] + f"text = '''\n{text}'''\n\n".encode()


def _table(header: str, table: Plain) -> bytes:
    lines = [header]
    for key, value in table.items():
        if key in ("events", "asides"):
            lines += [f"{key} = [", *(f"  {_inline(event)}," for event in value), "]"]
        else:
            lines.append(_pair(key, value))
    text = _RAW.sub(lambda raw: f"\\u{ord(raw[0]):04x}", "\n".join(lines))
    return f"{text}\n\n".encode("utf-8", "replace")


def _pair(key: str, value: object) -> str:
    return f"{key if _BARE_KEY.fullmatch(key) else _scalar(key)} = {_inline(value)}"


def _inline(value: object) -> str:
    """A value on one line. tomli-w cannot be asked for that."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*pair) for pair in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value) if isinstance(value, float | date) else _scalar(value)
