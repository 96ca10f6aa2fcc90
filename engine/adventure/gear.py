"""Gear from outside an adventure, read so that it cannot touch the story.

Gear is items as they are written, with whatever they name: ammunition, or a shield's cards. It is
compiled with no vars, no ids but its own, and only the words that leave the story alone. Its ids
start with "own:", which no author can write, so the story never asks about it either. The deep
check relies on both.
"""

import re
import typing
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any, NamedTuple

from engine.adventure.claims import is_story
from engine.adventure.entities import Item
from engine.adventure.model import Adventure, Book, Id
from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.keys import Content, keys_of
from engine.adventure.schema.reader import Overwhelmed, Reader
from engine.adventure.schema.reading import read_table
from engine.adventure.steps import Step
from engine.core.faults import KeyPath, Problem
from engine.script.scope import Scope
from engine.script.vocabulary import Refers, Vocabulary

Definition = dict[str, Any]
# Definitions by section and id, as in a file.
Gear = dict[str, dict[str, Definition]]
# The story's words that gear may use. These four can name only the gear's own items.
_ITEM_WORDS = ("has", "count", "give", "lose")
_HARMLESS_WORDS = (*_ITEM_WORDS, "name", "round", "roll", "say", "wound", "advantage")


class Entry(NamedTuple):
    section: str
    id: str


Definitions = dict[Entry, Definition]


def entries(gear: Gear) -> Definitions:
    return {Entry(s, name): d for s, section in gear.items() for name, d in section.items()}


def sections(rules: Rulebook) -> dict[str, type[Content]]:
    """The sections that gear can have, each with the class of its entries."""
    keys = (each for part in rules.parts.get(Book, ()) for each in keys_of(part).items())
    types = {name: typing.get_args(key.hint) for name, key in keys}
    return {"items": Item} | {name: of[1] for name, of in types.items() if of[:1] == (Id,)}


def definition_in(adventure: Adventure, entry: Entry) -> Definition | None:
    sources = adventure.sources
    own = sources.document(sources.origin(entry)).get(entry.section, {}).get(entry.id)
    brought = adventure.gear.get(entry.section, {}).get(entry.id)
    return own or brought or adventure.bare.improvised(*entry)


class _GearScope(Scope):
    """What gear's scripts can see."""

    def __init__(self, rules: Rulebook, known: Iterable[Entry]) -> None:
        story, *others = (module.words for module in rules.modules)
        words = Vocabulary(story)
        for table in (words.names, words.functions, words.verbs):
            for word in table.keys() - _HARMLESS_WORDS:
                del table[word]
        ids: dict[str, set[str]] = {}
        for section, name in known:
            ids.setdefault(section, set()).add(name)
        super().__init__({}, Vocabulary(words, *others), ids)
        # What was named and is not known, by the message of its fault.
        self.missing: dict[str, Entry] = {}

    def unknown_id(self, refers: Refers, name: str) -> str:
        if name in self.ids.get(refers.section, ()):
            return ""
        message = f"there is no {refers.noun} '{name}'"
        self.missing[message] = Entry(refers.section, name)
        return message


def _read(adventure: Adventure, entry: Entry, written: Definition, scope: Scope) -> Reader:
    reader = adventure.reader.another()
    reader.scope = scope
    with suppress(Overwhelmed):
        read_table(reader, sections(adventure.rules)[entry.section], written, tuple(entry))
    return reader


def _named_in(
    adventure: Adventure, entry: Entry, written: Definition
) -> Iterator[tuple[Entry, KeyPath]]:
    """The other gear that a definition names, and where: the ids it misses when read alone."""
    scope, kinds = _GearScope(adventure.rules, ()), sections(adventure.rules)
    for problem in _read(adventure, entry, written, scope).problems:
        if (other := scope.missing.get(problem.message)) and other.section in kinds:
            yield other, problem.path[2:]


def needs(adventure: Adventure, entry: Entry, written: Definition) -> set[Entry]:
    return {other for other, _ in _named_in(adventure, entry, written)}


def gathered(adventure: Adventure, items: Iterable[str], own: Definitions) -> Definitions:
    """The items' definitions and all that those name, from `own` or else from the adventure."""
    found: Definitions = {}
    wanted = [Entry("items", item) for item in dict.fromkeys(items)]
    for entry in wanted:
        if entry not in found and (written := own.get(entry) or definition_in(adventure, entry)):
            found[entry] = written
            wanted += sorted(needs(adventure, entry, written))
    return found


def pack(
    adventure: Adventure, definitions: Definitions, gear: Gear, id_for: Callable[[Entry, int], str]
) -> dict[Entry, str]:
    """Add the definitions to the gear, and give their new ids.

    Each takes the first of `id_for(entry, 1)`, `id_for(entry, 2)`... that nothing different has.
    """
    named = {entry: list(_named_in(adventure, entry, d)) for entry, d in definitions.items()}
    tries = dict.fromkeys(definitions, 1)
    while True:
        ids = {entry: id_for(entry, number) for entry, number in tries.items()}
        packed = entries(gear)
        for entry, written in definitions.items():
            renamed = deepcopy(written)
            for other, path in named[entry]:
                _rename(renamed, path, other.id, ids.get(other, other.id))
            if packed.setdefault(Entry(entry.section, ids[entry]), renamed) != renamed:
                tries[entry] += 1
                break
        else:
            for (section, name), written in packed.items():
                gear.setdefault(section, {})[name] = written
            return ids


def _rename(written: Any, path: KeyPath, old: str, new: str) -> None:
    """The id at the path is a table's key, a whole string, or quoted within a script."""
    if old == new:
        return
    for part in path[:-1]:
        written = written[part]
    value = written[path[-1]]
    if not isinstance(value, str):
        written[new] = written.pop(old)
    elif value == old:
        written[path[-1]] = new
    else:
        written[path[-1]] = re.sub(f"(['\"]){re.escape(old)}\\1", f"'{new}'", value)


class Sealing(NamedTuple):
    # The reader of the keys that were kept. If it still has problems, the gear cannot be used.
    reader: Reader
    # The keys that were left out, each with the reasons.
    dropped: dict[str, list[Problem]]


def seal(
    adventure: Adventure, entry: Entry, written: Definition, known: Iterable[Entry]
) -> Sealing:
    """Read a definition without those of its keys that reach beyond the known gear."""
    dropped: dict[str, list[Problem]] = {}
    while True:
        kept = {key: value for key, value in written.items() if key not in dropped}
        reader = _read(adventure, entry, kept, _GearScope(adventure.rules, known))
        reader.problems += (
            Problem(p, "this needs a story", "unknown-name") for p in _hidden_references(reader)
        )
        problems = [p for p in reader.problems if p.path[2:] and p.path[2] in kept]
        if not problems:
            return Sealing(reader, dropped)
        for problem in problems:
            dropped.setdefault(str(problem.path[2]), []).append(problem)


def _hidden_references(reader: Reader) -> Iterator[KeyPath]:
    """The ways to need the story without naming it, such as a `return` or a worked-out id."""
    for step in reader.every(Step):
        ways = {"return": step.returns, "draw": step.draw, "choices": step.choices}
        yield from ((*step.path, key) for key, is_used in ways.items() if is_used)
    for code in reader.scope.compiled.values():
        if any(word in _ITEM_WORDS and not literal for _, word, literal in code.mentions):
            yield from code.sites


def asks_about(adventure: Adventure, entry: Entry) -> bool:
    """Whether the adventure's scripts look for it, count it or take it away."""
    words = adventure.rules.words
    for code in (code for code in adventure.codes if any(map(is_story, code.sites))):
        for role, name, literal in code.mentions:
            word = {"function": words.functions, "verb": words.verbs}.get(role, {}).get(name)
            # An id that is worked out in play could be any.
            if word and name != "give" and literal in (entry.id, ""):
                marks = (parameter.mark for parameter in word.parameters)
                if any(isinstance(m, Refers) and m.section == entry.section for m in marks):
                    return True
    return False


def equipped(adventure: Adventure, gear: Gear) -> Adventure:
    """The adventure as written, with this gear beside its own. The one given is not changed."""
    bare = adventure.bare
    if not gear or gear is adventure.gear:
        return adventure if gear else bare
    book, reader, scope = copy(bare.book), copy(bare.reader), copy(bare.reader.scope)
    book.parts = {kind: copy(part) for kind, part in (book.parts or {}).items()}
    reader.scope, reader.made = scope, dict(reader.made)
    scope.compiled, ids = dict(scope.compiled), dict(scope.ids)
    known = entries(gear)
    for section, kind in sections(bare.rules).items():
        owner = next(one for one in (book, *book.parts.values()) if section in keys_of(type(one)))
        field = keys_of(type(owner))[section].field
        table = copy(getattr(owner, field))
        for name, written in gear.get(section, {}).items():
            read = seal(bare, Entry(section, name), written, known).reader
            if name not in table and not read.problems:
                table[name] = read.made[kind][-1]
                for cls, made in read.made.items():
                    reader.made[cls] = [*reader.made.get(cls, ()), *made]
        setattr(owner, field, table)
        ids[section] = table.keys()
    scope.ids = ids
    fitted = Adventure(book, bare.rules, bare.sources, reader)
    fitted.bare, fitted.gear = bare, gear
    return fitted
