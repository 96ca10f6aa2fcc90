"""A game's history as the text of a save.

The whole file is written after every answer, so each turn is encoded once and its bytes are kept.
A turn has one line for each event, and holds only the part of the state that changed.
"""

import json
import re
from collections.abc import Iterator
from datetime import date, datetime

import tomli_w

from engine.core.plain_data import Plain, to_plain
from engine.core.text import harmless
from engine.session.saves.changes import difference
from engine.session.saves.history import History, last_checkpoint

FORMAT = 2
BANNER = "# A saved game of Horrorcraft. It needs no other file.\n"
# These control characters come out raw, and a terminal that showed the file would obey them.
_RAW = re.compile(r"[\x7f-\x9f]")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# JSON spells strings, integers and booleans as TOML does.
_scalar = json.JSONEncoder(ensure_ascii=False).encode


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
    yield BANNER.encode() + _dump(
        {"format": FORMAT, "game": game, "setup": to_plain(history.setup)}
    )
    yield from turn_pieces(history)
    yield _dump({"state": history.state})
    if history.encoded_files is None:
        history.encoded_files = b"".join(_file(*file) for file in history.files.items())
    yield history.encoded_files
    # A file that was cut short can still be valid TOML, but it will lack this.
    yield _dump({"end": {"turns": len(history.turns), "complete": True}})


def turn_pieces(history: History) -> Iterator[bytes]:
    for at, turn in enumerate(history.turns):
        if turn.encoded is None:
            turn.encoded = _encoded("\n".join(_turn_lines(history, at)) + "\n")
        yield turn.encoded


def _turn_lines(history: History, at: int) -> Iterator[str]:
    turns = history.turns
    turn = turns[at]
    yield "[[turn]]"
    yield _pair("answer", turn.answer)
    for name, records in (("events", turn.events), ("asides", turn.asides)):
        if records:
            yield from (f"{name} = [", *(f"  {_inline(record)}," for record in records), "]")
    if not at or turn.gauges != turns[at - 1].gauges:
        yield _pair("gauges", turn.gauges)
    if turn.state is not None:
        before = turns[last_checkpoint(turns, at)].state if at else None
        changed, dropped = difference(before or {}, turn.state)
        yield _pair("changed", changed)
        if dropped:
            yield _pair("dropped", dropped)


def _pair(key: str, value: object) -> str:
    return f"{key if _BARE_KEY.fullmatch(key) else _scalar(key)} = {_inline(value)}"


def _inline(value: object) -> str:
    """A value on one line. tomli-w cannot be asked for that."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*pair) for pair in value.items())} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return str(value) if isinstance(value, float | date) else _scalar(value)


def _file(name: str, text: str) -> bytes:
    """Where TOML allows, the text goes in just as it is, which is quicker and reads better."""
    if "'''" in text or harmless(text) != text:
        body = tomli_w.dumps({"text": text}, multiline_strings=True)
    else:
        body = f"text = '''\n{text}'''\n"
    return _encoded(f"[[file]]\n{_pair('name', name)}\n{body}")


def _dump(document: Plain) -> bytes:
    return _encoded(tomli_w.dumps(document, indent=2))


def _encoded(text: str) -> bytes:
    return (_RAW.sub(lambda raw: f"\\u{ord(raw[0]):04x}", text) + "\n").encode("utf-8", "replace")
