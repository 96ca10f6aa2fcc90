"""Characters in files of their own, which go from one adventure to another."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w
from attrs import define

from engine.adventure.keys import keys_of
from engine.adventure.loader import read_character
from engine.adventure.model import Adventure
from engine.adventure.reader import Problem
from engine.adventure.rulebook import BadRules, Rulebook
from engine.adventure.sources import Sources
from engine.adventure.things import Character
from engine.core import limits
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, did_you_mean
from engine.core.state import Member
from engine.core.text import harmless, is_id, listed, slug
from engine.rules.catalogue import CATALOGUE
from engine.session.home import home, named_path, numbered_paths
from engine.session.stored import fault_at, read_stored
from engine.session.views import notice
from engine.session.writing import write_file
from engine.story.play import Play
from engine.story.requests import CarryOver
from engine.story.setup import Setup

FORMAT = 1
# A [characters.ID] table, just as an adventure has.
Table = dict[str, Any]
_KEYS = ("rules", "characters")


@define
class Guest:
    """A character from a file, fitted to one adventure."""

    id: str
    table: Table
    path: Path
    # The items and the like that this adventure does not have.
    left_behind: list[str]

    def notices(self) -> list[Record]:
        things = listed(dict.fromkeys(self.left_behind))
        text = f"{self.table['name']} leaves behind what this adventure has no place for: {things}."
        return [notice(text)] if things else []


def characters_folder() -> Path:
    return home() / "characters"


def kept_files() -> list[Path]:
    try:
        return sorted(path for path in characters_folder().glob("*.toml") if path.is_file())
    except OSError:
        return []


def carried(play: Play, member: Member) -> Table:
    """The character as they are now, but for their wounds."""
    table: Table = {"name": member.name, "background": member.background}
    table["items"] = [i for i, n in member.items.items() for _ in range(min(n, limits.POOL))]
    play.emit(CarryOver(member, table))
    return table


def write_characters(rules: Rulebook, tables: dict[str, Table], path: Path | None = None) -> Path:
    """With no path they are kept in the data folder, under a name that replaces nobody."""
    document = {"format": FORMAT, "rules": rules.names, "characters": tables}
    text = harmless(tomli_w.dumps(document))
    if path is None:
        stem = slug(" and ".join(table["name"] for table in tables.values()))[:60] or "character"
        paths = numbered_paths(characters_folder(), stem)
        path = next(p for p in paths if not os.path.lexists(p) or _holds(p, text))
    write_file(path, text, overwrite=True)
    return path


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode("utf-8", "replace")


def read_guests(path: Path, adventure: Adventure) -> list[Guest]:
    """Everyone in the file. Raises FileFault, with each fault at its line."""
    document, text = read_stored(path, FORMAT)

    def fault(message: str, *where: str) -> FileFault:
        return FileFault(fault_at(where, message, text, str(path)))

    if "adventure" in document or "turn" in document:
        kind = "an adventure" if "adventure" in document else "a saved game"
        raise FileFault(Fault(f"this is {kind}, not a character's file", str(path)))
    for key in document:
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or "; a character's keys go under [characters.ID]"
            raise fault(f"unknown key '{key}'{hint}", key)
    names, tables = document.get("rules", adventure.rules.names), document.get("characters")
    try:
        rules = CATALOGUE.rulebook([str(n) for n in (names if type(names) is list else [names])])
    except BadRules as error:
        raise fault(str(error), "rules") from None
    if rules.names[0] != adventure.rules.names[0]:
        theirs = f"{adventure.title} is played with {adventure.rules.title}"
        raise fault(f"this character is for the {rules.title} rules, but {theirs}", "rules")
    if not isinstance(tables, dict) or not tables:
        raise fault("the file needs a [characters.ID] table", "characters")
    guests: list[Guest] = []
    faults: list[Fault] = []
    for who, table in tables.items():
        if not is_id(who) or who == "all" or not isinstance(table, dict):
            raise fault(f"'{who}' is not a usable id with a table under it", "characters", who)
        if isinstance(table.get("name"), str) and not table["name"].strip():
            raise fault("a character's 'name' cannot be empty", "characters", who, "name")
        guest = Guest(who, table, path, [])
        for key in _keys_that_differ(rules, adventure.rules):
            table.pop(key, None)
        _leave_behind(guest, adventure)
        faults += map(Sources({str(path): text}).locate, _problems(guest, adventure))
        guests.append(guest)
    if faults:
        raise FileFault(*faults)
    return guests


def _problems(guest: Guest, adventure: Adventure) -> list[Problem]:
    read = read_character(adventure, guest.id, guest.table)
    return read if isinstance(read, list) else []


def _keys_that_differ(theirs: Rulebook, ours: Rulebook) -> Iterator[str]:
    """A wound module's keys mean nothing without it, and may mean something else with it."""
    for module in {*theirs.modules} ^ {*ours.modules}:
        if part := module.keys.get(Character):
            yield from keys_of(part)


def _leave_behind(guest: Guest, adventure: Adventure) -> None:
    """Drop whatever names something, such as an item, that the adventure does not have."""
    for problem in reversed(_problems(guest, adventure)):
        if problem.code.startswith("unknown-") and problem.code != "unknown-key":
            key = str(problem.path[2])
            value = guest.table[key]
            is_list = isinstance(value, list)
            guest.left_behind.insert(0, str(value.pop(problem.path[3]) if is_list else value))
            if not is_list or not value:
                del guest.table[key]


def find_guests(name: str, adventure: Adventure) -> list[Guest]:
    """By a file's path, or its name in the data folder. Empty if the name is neither."""
    named = named_character_path(name)
    for path in (Path(name), characters_folder() / name, named):
        if os.path.isfile(path):
            return read_guests(path, adventure)
    # What is written like a path is reported as a missing file, and not as an unknown id.
    return [] if named.parent == characters_folder() else read_guests(named, adventure)


def kept_guests(adventure: Adventure) -> list[Guest]:
    """Everyone in the data folder who could join this adventure."""
    guests = []
    for path in kept_files():
        with suppress(FileFault):
            guests += read_guests(path, adventure)
    return guests


def invite(setup: Setup, guest: Guest, adventure: Adventure) -> None:
    """A guest takes a ready-made character's id only if they are that character, come back."""
    others = {n for n, c in adventure.book.characters.items() if c.name != guest.table["name"]}
    who = next(n for n in _numbered(guest.id) if n not in others and n not in setup.characters)
    setup.characters.append(who)
    setup.guests[who] = guest.table


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem}-{number}" if number > 1 else stem for number in count(1))


def named_character_path(name: str) -> Path:
    return named_path(name, characters_folder(), "character")
