"""Characters in files of their own, which go from one adventure to another."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w
from attrs import Factory, define

from engine.adventure.entities import Character, Item
from engine.adventure.gear import Definitions, Entry, Gear, gathered, pack, seal, sections
from engine.adventure.loader import read_character
from engine.adventure.model import Adventure
from engine.adventure.rulebook import BadRules, Rulebook
from engine.adventure.schema.keys import Content, keys_of
from engine.adventure.source.files import Sources
from engine.core import limits
from engine.core.faults import Fault, FileFault, Problem, did_you_mean
from engine.core.plain_data import Misshapen, from_plain
from engine.core.state import Chapter, HeldMark, Member
from engine.core.text import harmless, is_id, slug
from engine.rules.catalogue import CATALOGUE
from engine.session.profile.home import fault_at, home, named_path, numbered_paths, read_stored
from engine.session.records import vet_values
from engine.session.writing import write_file
from engine.story.contract.requests import CarryOver
from engine.story.play import Play

FORMAT = 2
# A [characters.ID] table, just as an adventure has.
Table = dict[str, Any]


@define
class Guest:
    """A character from a file, read for one adventure."""

    id: str
    table: Table
    # The name of their file, to tell two of a name apart.
    file: str = ""
    # The definitions in the file, and which of them lost a key that needs another wound module.
    gear: Definitions = Factory(dict)
    lessened: set[Entry] = Factory(set)
    # The ids of decks and the like that this adventure does not have.
    left_behind: list[str] = Factory(list)
    # The name of a file that has them as they were after a later adventure.
    later: str = ""


@define
class Kept:
    """What a menu shows of a character in a file, whatever their rules."""

    id: str
    file: str
    name: str
    background: str
    marks: dict[str, HeldMark]
    history: list[Chapter]

    def follows(self, other: "Kept") -> bool:
        """Whether this is the other, one or more adventures on."""
        games = [chapter.game for chapter in self.history[:-1]]
        last = other.history[-1].game if other.history else ""
        return bool(last) and last in games and self.name == other.name


def summary(who: str, table: Table, file: str) -> Kept:
    """Raises Misshapen."""
    marks = table.get("marks", {})
    if isinstance(marks, list | str):
        marks = {str(m): {"name": m} for m in ([marks] if isinstance(marks, str) else marks)}
    shown = {
        "name": table.get("name"),
        "background": table.get("background", ""),
        "marks": marks,
        "history": table.get("history", []),
    }
    return from_plain(Kept, {"id": who, "file": file, **shown}, {}, "the character")


def characters_folder() -> Path:
    return home() / "characters"


def kept_files() -> list[Path]:
    try:
        return sorted(path for path in characters_folder().glob("*.toml") if path.is_file())
    except OSError:
        return []


def kept_characters() -> list[Kept]:
    """Everyone in the data folder whose file can be read."""
    kept = []
    for path in kept_files():
        with suppress(FileFault, Misshapen):
            tables = read_stored(path, FORMAT)[0].get("characters")
            for who, table in tables.items() if isinstance(tables, dict) else ():
                kept += [summary(who, table, path.stem)] if isinstance(table, dict) else []
    return kept


def carried(play: Play, member: Member) -> Table:
    """The character as they are now, but for their wounds."""
    table: Table = {"name": member.name, "background": member.background}
    table["items"] = [i for i, n in member.items.items() for _ in range(min(n, limits.POOL))]
    play.emit(CarryOver(member, table))
    return table


def write_characters(
    adventure: Adventure, tables: dict[str, Table], path: Path | None = None, game: str = ""
) -> Path:
    """With no path they are kept in the data folder, under a name that replaces nobody.

    The survivors of a `game` replace only what was kept from that game before, so that spending XP
    or reaching another ending leaves no trail of files.
    """
    tables, gear = _with_gear(adventure, tables)
    document = {"format": FORMAT, "rules": adventure.rules.names, "characters": tables, **gear}
    text = harmless(tomli_w.dumps(document))
    if path is None and game:
        text = _stamp(game, text) + text
        path = next((p for p in kept_files() if _is_draft(p, game, tables)), None)
    if path is None:
        stem = slug(" and ".join(table["name"] for table in tables.values()))[:60] or "character"
        paths = numbered_paths(characters_folder(), stem)
        path = next(p for p in paths if not os.path.lexists(p) or _holds(p, text))
    write_file(path, text, overwrite=True)
    return path


def _stamp(game: str, text: str) -> str:
    digest = hashlib.sha256(f"{game}\n{text}".encode("utf-8", "replace")).hexdigest()[:16]
    return f"# The game that wrote this file may update it, until you edit it. ({digest})\n"


def _is_draft(path: Path, game: str, tables: dict[str, Table]) -> bool:
    """Whether this game wrote the file, it has not been edited, and nobody in it would be lost."""
    try:
        document, text = read_stored(path, FORMAT)
    except FileFault:
        return False
    rest = text.partition("\n")[2]
    return text == _stamp(game, rest) + rest and document["characters"].keys() <= tables.keys()


def _with_gear(adventure: Adventure, tables: dict[str, Table]) -> tuple[dict[str, Table], Gear]:
    """The definitions of what they own, under ids that an author could have written."""

    def id_for(entry: Entry, number: int) -> str:
        name = entry.id.rpartition(":")[2]
        name = name if is_id(name) else slug(name) or "item"
        return name + (f"-{number}" if number > 1 else "")

    gear: Gear = {}
    owned = [item for table in tables.values() for item in table["items"]]
    ids = pack(adventure, gathered(adventure, owned, {}), gear, id_for)
    return {
        who: table | {"items": [ids.get(Entry("items", item), item) for item in table["items"]]}
        for who, table in tables.items()
    }, gear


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
    names, tables = document.get("rules", adventure.rules.names), document.get("characters")
    try:
        rules = CATALOGUE.rulebook([str(n) for n in (names if type(names) is list else [names])])
    except BadRules as error:
        raise fault(str(error), "rules") from None
    keys = ["rules", "characters", *sections(rules)]
    for key in document:
        if key not in keys:
            hint = did_you_mean(key, keys) or "; a character's keys go under [characters.ID]"
            raise fault(f"unknown key '{key}'{hint}", key)
    if rules.names[0] != adventure.rules.names[0]:
        theirs = f"{adventure.title} is played with {adventure.rules.title}"
        raise fault(f"this character is for the {rules.title} rules, but {theirs}", "rules")
    if not isinstance(tables, dict) or not tables:
        raise fault("the file needs a [characters.ID] table", "characters")
    gear = _gear_in(document, adventure.rules, fault)
    lessened = set()
    for key in _keys_that_differ(rules, adventure.rules, Item):
        lessened |= {e for e, d in gear.items() if e.section == "items" and d.pop(key, None)}
    problems = list(_gear_problems(gear, adventure))
    guests: list[Guest] = []
    for who, table in tables.items():
        if not is_id(who) or who == "all" or not isinstance(table, dict):
            raise fault(f"'{who}' is not a usable id with a table under it", "characters", who)
        if isinstance(table.get("name"), str) and not table["name"].strip():
            raise fault("a character's 'name' cannot be empty", "characters", who, "name")
        guest = Guest(who, table, path.stem, gear, lessened)
        for key in _keys_that_differ(rules, adventure.rules, Character):
            table.pop(key, None)
        if isinstance(table.get("items"), str):
            table["items"] = [table["items"]]
        _leave_behind(guest, adventure)
        problems += _problems(guest, adventure)
        guests.append(guest)
    if problems:
        raise FileFault(*map(Sources({str(path): text}).locate, problems))
    return guests


def _gear_in(document: Table, rules: Rulebook, fault: Callable[..., FileFault]) -> Definitions:
    """A save will hold these as they are written."""
    gear: Definitions = {}
    for section in sections(rules):
        if not isinstance(document.get(section, {}), dict):
            raise fault(f"'{section}' goes under [characters.ID], or is [{section}.ID]", section)
        for name, written in document.get(section, {}).items():
            if not is_id(name) or not isinstance(written, dict):
                raise fault(f"'{name}' is not a usable id with a table under it", section, name)
            try:
                vet_values(written, f"'{name}'")
            except Misshapen as error:
                raise fault(str(error), section, name) from None
            gear[Entry(section, name)] = written
    return gear


def _problems(guest: Guest, adventure: Adventure) -> list[Problem]:
    """Their items need not be the adventure's."""
    read = read_character(adventure, guest.id, guest.table)
    problems = read if isinstance(read, list) else []
    return [p for p in problems if (p.code, p.path[2:3]) != ("unknown-item", ("items",))]


def _gear_problems(gear: Definitions, adventure: Adventure) -> Iterator[Problem]:
    """A key that names what is not here is no fault: it may work in another adventure."""
    for entry, written in gear.items():
        reader, dropped = seal(adventure, entry, written, gear)
        yield from reader.problems
        for problems in dropped.values():
            yield from () if any(map(_names_something_else, problems)) else problems


def _names_something_else(problem: Problem) -> bool:
    return problem.code.startswith("unknown-") and problem.code != "unknown-key"


def _keys_that_differ(theirs: Rulebook, ours: Rulebook, kind: type[Content]) -> Iterator[str]:
    """A wound module's keys mean nothing without it, and may mean something else with it."""
    for module in {*theirs.modules} ^ {*ours.modules}:
        if part := module.keys.get(kind):
            yield from keys_of(part)


def _leave_behind(guest: Guest, adventure: Adventure) -> None:
    """Drop whatever names something, such as a deck, that the adventure does not have."""
    for problem in reversed(_problems(guest, adventure)):
        if _names_something_else(problem):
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
            return _with_later(read_guests(path, adventure))
    # What is written like a path is reported as a missing file, and not as an unknown id.
    return [] if named.parent == characters_folder() else read_guests(named, adventure)


def _with_later(guests: list[Guest]) -> list[Guest]:
    kept = sorted(kept_characters(), key=lambda one: -len(one.history))
    for guest in guests:
        own = summary(guest.id, guest.table, guest.file)
        guest.later = next((one.file for one in kept if one.follows(own)), "")
    return guests


def kept_guests(adventure: Adventure) -> list[Guest]:
    """Everyone in the data folder who could join this adventure."""
    guests = []
    for path in kept_files():
        with suppress(FileFault):
            guests += read_guests(path, adventure)
    return guests


def named_character_path(name: str) -> Path:
    return named_path(name, characters_folder(), "character")
