"""The endings that the player has found, kept from one game to the next."""

import hashlib
import os
from pathlib import Path

import tomli_w
from filelock import FileLock

from engine.adventure.model import Adventure
from engine.adventure.source.files import LIBRARY
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault
from engine.core.files import reason
from engine.core.text import harmless
from engine.session.game import Game
from engine.session.profile.home import fault_at, home, origin_of, read_stored
from engine.session.writing import hidden_beside, write_file
from engine.story.secrets import case_key

FORMAT = 2
# By its id, each ending's title and kind, and in a mystery the `cases` that have ended so.
Finds = dict[str, dict[str, str]]
_SECONDS_TO_WAIT = 10
_PROJECT = "The Horrorcraft project"
# Format 1 knew adventures by title, and its saves hold these ones without their ids.
_FORMER = {
    "Annealing": ("annealing", _PROJECT),
    "False Spring": ("false-spring", _PROJECT),
    "The Fourth Corner": ("fourth-corner", _PROJECT),
    "The Night Ferry": ("night-ferry", _PROJECT),
    "Notice to Quit": ("notice-to-quit", _PROJECT),
    "The Quiet Company": ("quiet-company", _PROJECT),
    "Free play": ("free-play", ""),
}


def endings_path() -> Path:
    return home() / "endings.toml"


def read_endings() -> dict[str, Finds]:
    """The finds under each of the keys that `_keys` makes."""
    path = endings_path()
    if not os.path.exists(path):
        return {}
    table, text = read_stored(path, FORMAT)
    found = table.get("found", {})
    if not _is_tables(found, 3):
        message = "this is not a list of endings; mend the file or remove it"
        raise FileFault(fault_at(("found",), message, text, str(path)))
    if parse_toml(text, str(path)).get("format", 1) == 1:
        return {_migrated(title): finds for title, finds in found.items()}
    return dict(found)


def _migrated(title: str) -> str:
    return f"id:{_FORMER[title][0]}" if title in _FORMER else f"title:{title}"


def _is_tables(value: object, depth: int) -> bool:
    if not depth:
        return isinstance(value, str)
    return isinstance(value, dict) and all(_is_tables(v, depth - 1) for v in value.values())


def _keys(adventure: Adventure, origin: str) -> list[str]:
    """With no id, an adventure is known by its file through edits, and by its text when moved."""
    about, sources = adventure.about, adventure.sources
    if about.id:
        return [f"id:{about.id}"]
    if not origin and about.title in _FORMER and about.author == _FORMER[about.title][1]:
        return [_migrated(about.title)]
    # Parsed, because a save does not hold the comments.
    own = [sources.document(name) for name in sources.texts if not name.startswith(LIBRARY)]
    by_text = f"text:{hashlib.sha256(ascii(own).encode()).hexdigest()[:16]}"
    return [f"file:{origin}", by_text] if origin else [by_text]


def _title_key(game: Game) -> str:
    return f"title:{harmless(game.adventure.title)}"


def _unclaimed(game: Game, found: dict[str, Finds]) -> Finds:
    """The finds from format 1 that could be this adventure's."""
    finds = found.get(_title_key(game), {})
    return {name: ending for name, ending in finds.items() if can_end_so(game, name)}


def can_end_so(game: Game, name: str) -> bool:
    scene = game.adventure.scenes.get(name)
    return bool(scene and scene.ending) or name.startswith("fate:")


def finds_of(game: Game, found: dict[str, Finds]) -> Finds:
    """Those of this adventure, with the ending that the game has just reached."""
    finds = _unclaimed(game, found)
    # The file's finds are kept when its author adds an id.
    for key in (f"file:{game.history.origin}", *_keys(game.adventure, game.history.origin)):
        finds |= found.get(key, {})
    for event in (event for event in game.turns[-1].events if event["event"] == "game_ended"):
        ending = {"title": harmless(event.get("title", "")), "kind": event["kind"]}
        cases = _cases(finds.get(event["ending"], {})) | {case_key(game.play.state.secrets)}
        if written := ", ".join(sorted(filter(None, cases))):
            ending["cases"] = written
        finds[event["ending"]] = ending
    return finds


def _cases(ending: dict[str, str]) -> set[str]:
    return set(filter(None, ending.get("cases", "").split(", ")))


def cases_seen(adventure: Adventure, origin: str, found: dict[str, Finds]) -> set[str]:
    """Those that have been played to an ending. Only a resumed game has to give its origin."""
    origin = origin or origin_of(adventure)
    lists = (found.get(key, {}) for key in (f"file:{origin}", *_keys(adventure, origin)))
    return {case for finds in lists for ending in finds.values() for case in _cases(ending)}


def with_ending(game: Game, found: dict[str, Finds]) -> dict[str, Finds]:
    finds, keys = finds_of(game, found), _keys(game.adventure, game.history.origin)
    for name in _unclaimed(game, found):
        del found[_title_key(game)][name]
    return {k: v for k, v in found.items() if v} | dict.fromkeys(keys, finds)


def record_ending(game: Game) -> None:
    """A file that cannot be read is left as it is. Raises FileFault."""
    path = endings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(hidden_beside(path, "lock"), timeout=_SECONDS_TO_WAIT):
            found = with_ending(game, read_endings())
            write_file(path, tomli_w.dumps({"format": FORMAT, "found": found}), overwrite=True)
    except OSError as error:
        raise FileFault(Fault(f"cannot be written: {reason(error)}", str(path))) from None
