"""Copying state, and turning it into TOML's kinds of data and back."""

import types
import typing
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import attrs

from engine.core.state import Sheet

T = TypeVar("T")
Plain = dict[str, Any]
_ATOMS = frozenset({int, str, bool, float, type(None)})


class Misshapen(ValueError):
    """Saved data does not have the shape of the state."""


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(kind))


def clone(value: T) -> T:
    """A copy that shares nothing mutable."""
    source: Any = value
    kind: Any = type(source)
    copy: Any
    if kind is dict:
        copy = {k: v if type(v) in _ATOMS else clone(v) for k, v in source.items()}
    elif kind is list:
        copy = [v if type(v) in _ATOMS else clone(v) for v in source]
    else:
        copy = object.__new__(kind)
        for name in _names(kind):
            inner = getattr(source, name)
            setattr(copy, name, inner if type(inner) in _ATOMS else clone(inner))
    return typing.cast(T, copy)


def to_plain(value: Any) -> Any:
    """Tables, lists and scalars. TOML has no null, so a field that is None is left out."""
    kind: Any = type(value)
    if kind in _ATOMS:
        return value
    if kind is dict:
        return {key: to_plain(inner) for key, inner in value.items()}
    if kind is list or kind is tuple:
        return [to_plain(inner) for inner in value]
    fields = ((name, getattr(value, name)) for name in _names(kind))
    return {name: to_plain(inner) for name, inner in fields if inner is not None}


def from_plain(kind: type[T], data: object, sheets: Mapping[str, type[Sheet]], where: str) -> T:
    """The reverse of `to_plain`. It converts nothing: a wrong type is `Misshapen`."""
    return typing.cast(T, _rebuild(kind, data, sheets, where))


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {name: hints[name] for name in _names(kind)}


def _rebuild(hint: Any, data: Any, sheets: Mapping[str, type[Sheet]], where: str) -> Any:
    if hint is Any or type(data) is hint:
        return data
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        kind = type(data) if type(data) in arguments else arguments[0]
        return _rebuild(kind, data, sheets, where)
    if origin is list and type(data) is list:
        return [_rebuild(arguments[0], v, sheets, f"{where}[{i}]") for i, v in enumerate(data)]
    if type(data) is not dict or not (origin is dict or attrs.has(hint)):
        raise Misshapen(f"{where} is the wrong kind of value")
    hints: Mapping[str, Any]
    if origin is dict:
        hints = sheets if arguments[1] is Sheet else dict.fromkeys(data, arguments[1])
    else:
        hints = _hints(hint)
        for field in attrs.fields(hint):
            if field.default is attrs.NOTHING and field.name not in data:
                raise Misshapen(f"{where} lacks '{field.name}'")
    for name in data:
        if name not in hints:
            raise Misshapen(f"{where} has an unknown key '{name}'")
    values = {name: _rebuild(hints[name], v, sheets, f"{where}.{name}") for name, v in data.items()}
    return values if origin is dict else hint(**values)
