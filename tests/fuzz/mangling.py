"""Damages a parsed TOML document in ways that leave it valid TOML."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import date
from math import inf, nan
from typing import Any

from tests.fuzz.inventing import NUMBERS, WORDS, Document, Picker

_ODD: list[Any] = [True, 1.5, nan, inf, date(1, 1, 1), [], {}, [[]], [{}], {"a": {}}, ["a"]]
_HUGE = (2**63 - 1, -(2**63), 10**400)


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each table or list inside the value, once with each of its keys or positions."""
    if isinstance(value, dict | list):
        for at in value if isinstance(value, dict) else range(len(value)):
            yield value, at
            yield from places(value[at])


def mangle(document: Document, pick: Picker) -> None:
    everywhere = list(places(document))
    if not everywhere:
        return
    holder, at = pick.one(everywhere)
    value = holder[at]
    alike = [other[key] for other, key in everywhere if type(other[key]) is type(value)]
    match pick.below(8):
        case 0:
            del holder[at]
        case 1:
            holder[at] = deepcopy(pick.one((*_ODD, *WORDS, *NUMBERS)))
        case 2 if isinstance(holder, dict):
            holder[pick.one(WORDS)] = holder.pop(at)
        case 2:
            holder.append(deepcopy(value))
        case 3:
            holder[at] = deepcopy(pick.one(alike))
        case _:
            holder[at] = _of_the_same_kind(value, pick)


def _of_the_same_kind(value: Any, pick: Picker) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return type(value)(pick.one((*NUMBERS, *_HUGE[: 3 if isinstance(value, int) else 2])))
    if isinstance(value, str):
        return pick.one((*WORDS, value + pick.one(WORDS)))
    if isinstance(value, list):
        return pick.one(([], value[::-1], [*value, pick.one(WORDS)]))
    if isinstance(value, dict):
        return pick.one(({}, value | {pick.one(WORDS): deepcopy(pick.one([1, *value.values()]))}))
    return value
