"""Items and monsters that the player makes up.

Such an id says all that there is to know: "made:wet key", or "made:deadly:drowned sexton". So the
state needs nothing new, undo has nothing to take back, and the rules see an ordinary definition.
"""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from engine.adventure.entities import Item, Monster
from engine.adventure.gear import Entry, definition_in
from engine.adventure.model import Adventure
from engine.adventure.schema.reading import read_table
from engine.core.faults import closest
from engine.core.text import capital
from engine.kit import Option, Play, Refused, SystemTerms
from engine.solo.freeplay import moves

T = TypeVar("T", Item, Monster)
_MADE = "made:"
_QUOTES = ('""', "“”")


class _OpenEnded(dict[str, T]):
    """A section of the book that also has whatever can be made up. Those are never listed."""

    def __init__(self, adventure: Adventure, section: str, kind: type[T]) -> None:
        super().__init__(getattr(adventure.book, section))
        self._adventure, self._section = adventure, section
        self._kind: type[T] = kind
        self._made: dict[str, T] = {}

    def __contains__(self, id: object) -> bool:
        return super().__contains__(id) or bool(_define(self._adventure, self._section, str(id)))

    def __missing__(self, id: str) -> T:
        if id not in self._made:
            if (written := _define(self._adventure, self._section, id)) is None:
                raise KeyError(id)
            reader = self._adventure.reader.another()
            made = read_table(reader, self._kind, written, (self._section, id))
            if reader.problems:
                problem = reader.problems[0].message
                raise Refused(f"These rules' terms for free play are at fault: {problem}.")
            self._made[id] = made
        return self._made[id]


def allow(adventure: Adventure) -> None:
    """Called once, as free play's adventure is loaded."""
    if isinstance(adventure.rules.modules[1].freeplay, SystemTerms):
        adventure.book.items = _OpenEnded(adventure, "items", Item)
        adventure.book.monsters = _OpenEnded(adventure, "monsters", Monster)
        adventure.improvised = lambda section, id: _define(adventure, section, id)


@cache
def _dangers_in(path: Path) -> dict[str, dict[str, Any]]:
    return dict(tomllib.loads(path.read_text("utf-8")).get("dangers", {}))


def dangers(adventure: Adventure) -> dict[str, dict[str, Any]]:
    """A monster's keys for each degree of danger. Rules that give none lend their own monster's."""
    system = moves.system_for(adventure.rules)
    if given := _dangers_in(system.characters):
        return given
    usual = definition_in(adventure, Entry("monsters", system.monster)) or {}
    return {"dangerous": {k: v for k, v in usual.items() if k not in ("description", "moves")}}


def _define(adventure: Adventure, section: str, id: str) -> dict[str, Any] | None:
    rest = id.removeprefix(_MADE)
    if rest == id or not rest.strip():
        return None
    if section == "items":
        return {"name": capital(rest)}
    danger, _, name = rest.partition(":")
    keys = dangers(adventure).get(danger) if section == "monsters" and name.strip() else None
    return None if keys is None else {**keys, "name": name, "description": ""}


def is_quoted(words: str) -> bool:
    return len(words) > 2 and words[0] + words[-1] in _QUOTES and words[0] not in words[1:-1]


def known(play: Play, words: str, names: Mapping[str, str], spellings: Sequence[str]) -> str:
    """The id that one of the spellings means, or nothing if the words are the player's own."""
    if is_quoted(words):
        return ""
    found = next(filter(None, (moves.matches(one, names) for one in spellings)), [])
    if len(found) == 1:
        return found[0]
    if not found:
        # Only a slip of the finger is queried, and not every name that is a little like another.
        close = {name.lower(): id for id, name in names.items()} | {id: id for id in names}
        near = closest(words.lower(), [one for one in close if abs(len(one) - len(words)) < 2])
        found = [close[near]] if near and near[0] == words[0].lower() else []
    options = [Option(id, capital(names[id])) for id in found]
    own = Option("something new", f"Something new: {words}")
    picked = moves.choose(play, "Which do you mean?", [*options, own]) if options else own
    return "" if picked is own else picked.id


def _name(words: str) -> str:
    name = moves.short(words[1:-1] if is_quoted(words) else words).strip()
    if not name:
        raise Refused("It needs a name.")
    return name


def item(words: str) -> str:
    return _MADE + _name(words)


def monster(play: Play, words: str, danger: str) -> str:
    name, degrees = _name(words), dangers(play.adventure)
    # As in the libraries, a common noun has its article, so that it reads well in a sentence.
    if name[0].islower() and not name.startswith("the "):
        name = f"the {name}"
    if not danger and len(degrees) > 1:
        options = [
            Option(degree, capital(degree), detail=str(keys.get("description", "")))
            for degree, keys in degrees.items()
        ]
        danger = moves.choose(play, f"How dangerous is {name}?", options).id
    return f"{_MADE}{danger or next(iter(degrees))}:{name}"
