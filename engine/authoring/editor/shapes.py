"""What may be written at each place in a file, going by the keys that the model declares."""

import typing
from functools import cache
from typing import Annotated, Any

from engine.adventure.model import Book
from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.keys import ALIASES, Form, Key, keys_of
from engine.adventure.schema.values import is_table, without_none
from engine.core.faults import KeyPath

# The ways to write a value: tables' classes, dict types, plain types, and marks such as Refers.
Shape = tuple[Any, ...]


@cache
def shape_of(hint: Any) -> Shape:
    """A list has the shape of its entries, since a lone one will nearly always do."""
    hint = without_none(hint)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (tuple, list):
        return shape_of(arguments[0])
    if origin is not Annotated:
        return (hint,)
    if not isinstance(form := arguments[1], Form):
        return (form,)
    ways = form.like() if form.like else filter(None, (arguments[0], form.table))
    return tuple(each for way in ways for each in shape_of(way))


def classes_in(shape: Shape, rules: Rulebook) -> tuple[type, ...]:
    """The class of the table that may be written there, and those that the rules add to it."""
    return tuple(
        part for cls in filter(is_table, shape) for part in (cls, *rules.parts.get(cls, ()))
    )


def keys_in(classes: tuple[type, ...]) -> dict[str, Key]:
    return {name: key for cls in classes for name, key in keys_of(cls).items()}


def entries_in(shape: Shape) -> tuple[Any, ...]:
    """The types of the keys and values, if it is a table whose keys are the author's."""
    tables = (way for way in shape if getattr(way, "__origin__", None) is dict)
    return next(map(typing.get_args, tables), ())


def shape_at(path: KeyPath, rules: Rulebook) -> Shape:
    shape: Shape = (Book,)
    for part in path:
        if isinstance(part, str):
            declared = _declared(shape, rules)
            shape = declared.get(ALIASES.get(part, part)) or declared.get(None, ())
    return shape


@cache
def _declared(shape: Shape, rules: Rulebook) -> dict[str | None, Shape]:
    """The shape under each key, or under None for any key."""
    if entries := entries_in(shape):
        return {None: shape_of(entries[1])}
    keys = keys_in(classes_in(shape, rules))
    return {name: shape_of(key.like or key.hint) for name, key in keys.items()}
