"""What can be told about an adventure's steps and ids without playing it."""

import ast
import typing
from collections.abc import Iterator
from functools import cache
from typing import Any

from engine.adventure.model import Adventure
from engine.adventure.schema.keys import keys_of
from engine.adventure.source.files import LIBRARY
from engine.adventure.steps import Choice, Step, is_always
from engine.core.faults import KeyPath
from engine.script.scope import Code
from engine.script.vocabulary import Refers, Word


def is_authors(adventure: Adventure, path: KeyPath) -> bool:
    return not adventure.sources.origin(path).startswith(LIBRARY)


def is_always_offered(choice: Choice) -> bool:
    sure = is_always(choice.when) and is_always(choice.requires)
    return sure and not choice.once and not choice.fallback


def _sections_named(hint: Any) -> Iterator[str]:
    """The sections whose ids a key of this type holds."""
    for inner in typing.get_args(hint):
        if isinstance(inner, Refers):
            yield inner.section
        else:
            yield from _sections_named(inner)


@cache
def _fields_naming(kind: type, section: str) -> list[str]:
    if kind.__module__.startswith("engine.adventure."):
        return []
    # A rule module's own kind of step inherits the story's keys.
    inherited = keys_of(Step) if issubclass(kind, Step) else {}
    keys = (key for name, key in keys_of(kind).items() if name not in inherited)
    return [key.field for key in keys if section in _sections_named(key.hint)]


def named_by_rule_keys(adventure: Adventure, section: str) -> dict[str, set[str]]:
    """The ids that are written under the rules' own keys, such as a gun's `ammo`, by key."""
    found: dict[str, set[str]] = {}
    for kind, tables in adventure.reader.made.items():
        for owner in (kind, *adventure.rules.parts.get(kind, ())):
            for field in _fields_naming(owner, section):
                names = found.setdefault(field, set())
                for table in tables:
                    part = table if type(table) is owner else table.part(owner)
                    names.update(_strings(getattr(part, field)))
    known = adventure.reader.scope.ids.get(section, ())
    return {field: {name for name in names if name in known} for field, names in found.items()}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(inner)


def _is_story_verb(adventure: Adventure, verb: Word) -> bool:
    """Whether every adventure has the verb, whatever its rules."""
    return not any(verb.spelling in module.words.verbs for module in adventure.rules.modules[1:])


def arguments_of(word: Word, call: ast.Call) -> dict[str, ast.expr]:
    names = (parameter.name for parameter in word.parameters)
    by_name = {keyword.arg or "": keyword.value for keyword in call.keywords}
    return dict(zip(names, call.args, strict=False)) | by_name


def ids_given(adventure: Adventure, code: Code, section: str) -> Iterator[tuple[Word, str]]:
    """The ids that a statement hands to its verb. One that is worked out in play is empty."""
    match code.tree:
        case ast.Expr(ast.Call(ast.Name(name)) as call):
            word = adventure.rules.words.verbs[name]
            given = arguments_of(word, call)
            for parameter in word.parameters:
                if isinstance(parameter.mark, Refers) and parameter.mark.section == section:
                    node = given.get(parameter.name, ast.Constant(str(parameter.default)))
                    yield word, str(node.value) if isinstance(node, ast.Constant) else ""


def named_by_rule_verbs(adventure: Adventure, section: str) -> set[str]:
    names = {
        name
        for code in adventure.codes
        for word, name in ids_given(adventure, code, section)
        if not _is_story_verb(adventure, word)
    }
    return set(adventure.reader.scope.ids.get(section, ())) if "" in names else names


def named_by_rules(adventure: Adventure, section: str) -> set[str]:
    """The ids that the author has handed to the rules, which may do anything with them."""
    by_key = named_by_rule_keys(adventure, section).values()
    return named_by_rule_verbs(adventure, section).union(*by_key)
