"""The endings that the player has found, kept from one game to the next."""

import os
from pathlib import Path
from typing import Any

import tomli_w

from engine.core.events import Record
from engine.core.faults import FileFault
from engine.core.text import harmless
from engine.session.game import Game
from engine.session.history import ending_title
from engine.session.home import home
from engine.session.stored import fault_at, read_stored
from engine.session.views import Row, info
from engine.session.writing import write_file

FORMAT = 1
# By the adventure's title and then the ending's id, the ending's own title and kind.
Found = dict[str, dict[str, dict[str, Any]]]


def endings_path() -> Path:
    return home() / "endings.toml"


def read_endings() -> Found:
    path = endings_path()
    if not os.path.exists(path):
        return {}
    table, text = read_stored(path, FORMAT)
    found = table.get("found", {})
    if not _is_tables(found, 3):
        message = "this is not a list of endings; mend the file or remove it"
        raise FileFault(fault_at(("found",), message, text, str(path)))
    return dict(found)


def _is_tables(value: object, depth: int) -> bool:
    if not depth:
        return isinstance(value, str)
    return isinstance(value, dict) and all(_is_tables(v, depth - 1) for v in value.values())


def record_ending(game: Game) -> None:
    """A file that cannot be read is left as it is. Raises FileFault."""
    found, reached = read_endings(), _reached(game)
    known = found.setdefault(harmless(game.adventure.title), {})
    if not reached.keys() <= known.keys():
        known |= reached
        write_file(
            endings_path(), tomli_w.dumps({"format": FORMAT, "found": found}), overwrite=True
        )


def _reached(game: Game) -> dict[str, dict[str, Any]]:
    return {
        event["ending"]: {"title": harmless(event.get("title", "")), "kind": event["kind"]}
        for event in game.turns[-1].events
        if event["event"] == "game_ended"
    }


def endings_found(game: Game) -> list[Record]:
    """Those not yet found are only counted. A rule system's built-in ones are over and above."""
    rows: list[Row] = []
    try:
        found = read_endings().get(harmless(game.adventure.title), {})
    except FileFault as error:
        found, rows = {}, [("", str(error))]
    found = found | _reached(game)
    written = [name for name, scene in game.adventure.scenes.items() if scene.ending]
    for name, ending in found.items():
        if name in written or name.startswith("fate:"):
            notes = [ending.get("kind", ""), "this game" if name == game.ending else ""]
            title = ending_title({**ending, "ending": name}) or "An untitled ending"
            rows.append((title, ", ".join(filter(None, notes))))
    count = sum(name in found for name in written)
    return [info("endings", f"Endings found: {count} of {len(written)}", rows)]
