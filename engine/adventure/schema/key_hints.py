"""The ends of messages about a key that its table lacks, or a table written as something else."""

import typing
from collections.abc import Mapping, Sequence
from typing import Any

from engine.adventure.schema import values
from engine.adventure.schema.keys import ALIASES, Key, keys_of
from engine.adventure.schema.reader import Reader
from engine.core.faults import KeyPath
from engine.core.text import listed
from engine.script.hints import respelt

Keys = Mapping[str, Key]
# A line added at the end of a file lands in whichever table came last.
_ONLY_ABOVE = ("include", "library", "party", "party_size", "fates", "difficulty", "outside_gear")
# The most keys that a message lists.
_FEW = 12


def place(path: KeyPath) -> str:
    """A table's name as its author would say it."""
    if not path:
        return "the file"
    words = ".".join(part for part in path if isinstance(part, str))
    return f"entry {path[-1] + 1} of [{words}]" if isinstance(path[-1], int) else f"[{words}]"


def table_example(reader: Reader, cls: type, path: KeyPath) -> str:
    keys = _keys(reader, cls)
    needed = [name for name, key in keys.items() if key.required]
    inside = ", ".join(f"{name} = ..." for name in needed or list(keys)[:1])
    start = f"{path[-1]} = " if path and isinstance(path[-1], str) else ""
    return f"; write {start}{{ {inside} }}{'' if needed else _all_of(keys)}"


def unknown_key_hint(
    reader: Reader, cls: type, name: str, written: dict[str, Any], path: KeyPath
) -> str:
    """The surest guess comes first."""
    if name in _ONLY_ABOVE and path != ("adventure",):
        return "; it belongs under [adventure], before any other table starts"
    keys, usual = _keys(reader, cls), ALIASES.get(name, name)
    inner = [each for each, key in keys.items() if usual in _keys(reader, _table_in(key))]
    at_hand = [each for each in inner if isinstance(written.get(each), dict)]
    needed = _needed_instead(keys, name, written)
    # With a key still needed, a single value was hardly meant for a list.
    alike = (each for each, key in keys.items() if not (needed and _is_list(key)))
    return (
        _above_the_choices(reader, usual, path)
        or reader.foreign_key(cls, usual)
        or _beside(reader, usual, path)
        or _inside(at_hand)
        or respelt(name, alike)
        or needed
        or _all_of(keys)
        or _inside(inner)
    )


def _keys(reader: Reader, cls: type | None) -> Keys:
    classes: Sequence[type] = (cls, *reader.parts.get(cls, ())) if cls else ()
    return {name: key for each in classes for name, key in keys_of(each).items()}


def _is_list(key: Key) -> bool:
    return typing.get_origin(key.hint) is tuple


def _table_in(key: Key) -> type | None:
    """The class of the table that the key holds, or holds a list of."""
    hint = typing.get_args(key.hint)[0] if _is_list(key) else values.without_none(key.hint)
    return hint if values.is_table(hint) else None


def _all_of(keys: Keys) -> str:
    return f"; its keys are {listed(keys)}" if len(keys) <= _FEW else ""


def _inside(tables: list[str]) -> str:
    names = listed((f"'{table}'" for table in tables), "or")
    return f"; it goes inside {names}" if tables else ""


def _needed_instead(keys: Keys, name: str, written: dict[str, Any]) -> str:
    """In a small table, one stray value and one missing key are likely the same thing."""
    missing = [each for each, key in keys.items() if key.required and each not in written]
    if len(missing) != 1 or len(keys) > _FEW or isinstance(written[name], list | dict):
        return ""
    return f"; did you mean '{missing[0]}'?" if written.keys() - keys.keys() == {name} else ""


def _beside(reader: Reader, name: str, path: KeyPath) -> str:
    outer, plan = reader.latest.get(len(path) - 1, ((), None))
    if plan is None or outer != path[:-1]:
        return ""
    keys = _keys(reader, plan.classes[0])
    holder = keys.get(str(path[-1]))
    if name == path[-1] or name not in keys or not holder or not _table_in(holder):
        return ""
    return f"; it is a key of {place(outer)}, and goes beside '{path[-1]}', not inside it"


def _above_the_choices(reader: Reader, name: str, path: KeyPath) -> str:
    """A key that is written after a scene's choices lands in the last of them."""
    for depth in range(len(path) - 1, 1, -1):
        outer, plan = reader.latest.get(depth, ((), None))
        if outer == path[:depth] and name in plan.takers:
            if path[depth] != "choices":
                return ""
            header = ".".join(part for part in path[: depth + 1] if isinstance(part, str))
            return f"; it is a key of {place(outer)}, and goes above the first [[{header}]]"
    return ""
