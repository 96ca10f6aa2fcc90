"""A game's history as the text of a save."""

import re
from collections.abc import Iterator
from datetime import datetime

import tomli_w

from engine.core.plain_data import Plain, to_plain
from engine.core.text import harmless
from engine.session.saves.changes import difference
from engine.session.saves.history import History, last_checkpoint

FORMAT = 2
BANNER = "# A saved game of Horrorcraft. It needs no other file.\n"
# tomli-w leaves these control characters raw, and a terminal that showed the file would obey them.
_RAW = re.compile(r"[\x80-\x9f]")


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
            turn.encoded = _entry("turn", _turn_table(history, at))
        yield turn.encoded


def _turn_table(history: History, at: int) -> Plain:
    turns = history.turns
    turn = turns[at]
    table: Plain = {"answer": turn.answer, "events": turn.events}
    if turn.asides:
        table["asides"] = turn.asides
    if not at or turn.gauges != turns[at - 1].gauges:
        table["gauges"] = turn.gauges
    if turn.state is not None:
        before = turns[last_checkpoint(turns, at)].state if at else None
        table["changed"], dropped = difference(before or {}, turn.state)
        if dropped:
            table["dropped"] = dropped
    return table


def _file(name: str, text: str) -> bytes:
    """Where TOML allows, the text goes in just as it is, which is quicker and reads better."""
    if "'''" in text or harmless(text) != text:
        return _entry("file", {"name": name, "text": text}, multiline=True)
    return _entry("file", {"name": name})[:-1] + f"text = '''\n{text}'''\n\n".encode()


def _entry(name: str, table: Plain, multiline: bool = False) -> bytes:
    """One [[name]] entry. Dumped as a list, a short one would be written inline instead."""
    dumped = _dump({name: table}, multiline)
    return dumped.replace(f"[{name}]".encode(), f"[[{name}]]".encode(), 1)


def _dump(document: Plain, multiline: bool = False) -> bytes:
    text = tomli_w.dumps(document, multiline_strings=multiline, indent=2)
    return (_RAW.sub(lambda raw: f"\\u{ord(raw[0]):04x}", text) + "\n").encode("utf-8", "replace")
