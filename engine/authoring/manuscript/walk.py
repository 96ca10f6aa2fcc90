"""Walks an adventure by the keys that its tables declare, and gathers the prose.

Text is prose, and so is a plain string unless its key says otherwise. A string in a var or a
derived name is prose only if that name is ever shown, which is known when the walk is over.
"""

import ast
import re
import typing
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from unicodedata import normalize

from engine.adventure.bonuses import Sum
from engine.adventure.claims import is_story
from engine.adventure.model import Adventure
from engine.adventure.passages import Passage
from engine.adventure.schema.keys import ALIASES, Content, Key, keys_of
from engine.adventure.schema.values import without_none
from engine.adventure.source.files import LIBRARY
from engine.adventure.stats import Stat
from engine.authoring.manuscript.scripts import results, spoken, without_code
from engine.core.faults import KeyPath
from engine.core.graphs import reached
from engine.script.scope import Code
from engine.script.syntax import parse_expression, parse_statement
from engine.script.templates import Template

# Takes the place of a var's name, for what is shown outright.
_PLAYER = ""
# These introduce their table. The other keys are declared in the order of play.
_FIRST = ("title", "name", "storylet", "label", "tell", "stakes", "locked")
_PLURAL = re.compile(r"(.+[^su])s")


class Site(NamedTuple):
    path: KeyPath
    # The keys that lead to it within its scene or other entry, as in ("choice 2", "success").
    trail: tuple[str, ...] = ()
    # Which of the string's paragraphs it is, and how many there are.
    paragraph: tuple[int, int] = (0, 1)


def prose_in(adventure: Adventure) -> list[tuple[Site, Template]]:
    """Each table's prose is together, in the order that a player would meet it."""
    walk = _Walk(adventure)
    walk.table(adventure.book, ())
    shown = reached([_PLAYER], walk.shows)
    return [(site, words) for holder, site, words in walk.found if holder in shown]


def _holds_words(hint: Any) -> bool:
    """Whether it is a plain string, or a list or table of them. An id has a type of its own."""
    hint = without_none(hint)
    at = {tuple: 0, dict: 1}.get(typing.get_origin(hint))
    return hint is str if at is None else _holds_words(typing.get_args(hint)[at])


def _name(written: object) -> str:
    """As Python's parser spells it."""
    return normalize("NFKC", str(written))


class _Walk:
    def __init__(self, adventure: Adventure) -> None:
        self.sources, self.words = adventure.sources, adventure.rules.words
        self.listed = {_name(name) for name, stat in adventure.book.vars.items() if stat.values}
        # Each with the var or derived name that holds it.
        self.found: list[tuple[str, Site, Template]] = []
        # The names whose values each name, or the player, is given.
        self.shows = defaultdict[str, list[str]](list)

    def written(self, path: KeyPath) -> object:
        """What the author has at this place. It is None for what the loader or the rules add."""
        file = self.sources.origin(path)
        value: Any = None if file.startswith(LIBRARY) else self.sources.document(file)
        for part in path:
            if isinstance(value, list) and isinstance(part, int):
                value = value[part]
            else:
                value = value.get(part) if isinstance(value, dict) else None
        return value

    def table(self, table: Content, trail: tuple[str, ...]) -> None:
        if isinstance(table, Stat) and table.name:
            self.shows[_PLAYER].append(_name(table.path[1]))
        owners = (table, *(table.parts or {}).values())
        keys = [
            (name, key, owner)
            for owner in owners
            for name, key in keys_of(type(owner)).items()
            if key.required or name == "text" or getattr(owner, key.field)
        ]
        if isinstance(self.written(table.path), str):
            # A string in a table's place is its text, or the one key that it needs.
            name, key, _ = next(each for each in keys if each[0] == "text" or each[1].required)
            self.key(table, name, key, Site(table.path, trail))
            return
        keys.sort(key=lambda each: _FIRST.index(each[0]) if each[0] in _FIRST else len(_FIRST))
        for name, key, owner in keys:
            for spelt in (name, *(other for other in ALIASES if ALIASES[other] == name)):
                path = (*table.path, spelt)
                # A section may be shared between the author and a library.
                if is_story(path) and (self.written(path) is not None or path == (name,)):
                    is_implied = not table.path or (name == "text" and isinstance(table, Passage))
                    self.key(owner, name, key, Site(path, trail if is_implied else (*trail, name)))

    def key(self, table: Content, name: str, key: Key, site: Site) -> None:
        value = getattr(table, key.field)
        if isinstance(table, Stat) and name == ("values" if table.values else "start"):
            self.value(value, site, _name(table.path[1]))
        else:
            self.value(value, site, _PLAYER if key.prose and _holds_words(key.hint) else None)

    def value(self, value: object, site: Site, holder: str | None) -> None:
        """A bare string is no prose if it has no `holder`."""
        match value:
            case Content():
                self.table(value, site.trail)
            case Sum():
                self.value(tuple(value.reasons), site, None)
            case Code() if site.path[0] == "derived":
                self.script(value, site, _name(site.path[1]))
            case Code():
                self.script(value, site)
            case Template():
                self.text(value, site)
            case str() if holder is not None:
                self.give([value], site, holder)
            case dict():
                for name, each in value.items():
                    self.value(each, Site((*site.path, name), site.trail), holder)
            case tuple():
                is_list = isinstance(self.written(site.path), list)
                for at, each in enumerate(value):
                    path, paragraph = (*site.path, at), (0, 1)
                    if not is_list:
                        path, paragraph = site.path, (at, len(value))
                    self.value(each, Site(path, _numbered(site, each, at), paragraph), holder)

    def text(self, template: Template, site: Site) -> None:
        self.found.append((_PLAYER, site, without_code(template)))
        for code in template.codes:
            tree = parse_expression(code.source)
            self.give((each for each in results(tree) if not isinstance(each, str)), site, _PLAYER)
            self.give(spoken(tree, self.words), site, _PLAYER)

    def script(self, code: Code, site: Site, holder: str = "") -> None:
        # Parsed again, since its own tree has the derived names written out.
        is_statement = isinstance(code.tree, ast.stmt)
        tree = parse_statement(code.source) if is_statement else parse_expression(code.source)
        self.give(spoken(tree, self.words), site, _PLAYER)
        match tree:
            case ast.Assign([ast.Name(var)], value):
                # A var with `values` has its strings listed there.
                new = (x for x in results(value) if not (isinstance(x, str) and var in self.listed))
                self.give(new, site, var)
            case ast.expr() if holder:
                self.give(results(tree), site, holder)

    def give(self, given: Iterable[Template | str | ast.expr], site: Site, holder: str) -> None:
        for each in given:
            match each:
                case Template():
                    self.text(each, site)
                case str():
                    self.found.append((holder, site, Template.verbatim(each)))
                case ast.Name(name):
                    self.shows[holder].append(name)


def _numbered(site: Site, entry: object, at: int) -> tuple[str, ...]:
    """Tables in a list are told apart by number, as "choice 2". Pieces of text need not be."""
    plural = _PLURAL.fullmatch(site.trail[-1]) if site.trail else None
    if plural and isinstance(entry, Content) and not isinstance(entry, Passage):
        return (*site.trail[:-1], f"{plural[1]} {at + 1}")
    return site.trail
