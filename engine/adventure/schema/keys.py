"""How the model declares the keys of a TOML table. The reader, schema and reference follow it."""

import typing
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, dataclass_transform

import attrs

from engine.adventure.schema.reader import Reader
from engine.core import limits
from engine.core.faults import KeyPath

T = TypeVar("T")
# Turns the value at a place in a file into part of the model, and reports its faults.
Convert = Callable[[Reader, Any, KeyPath], Any]
ALIASES = {"armor": "armour", "defence": "defense"}


def key(
    doc: str,
    *,
    default: Any = attrs.NOTHING,
    low: int = -limits.INTEGER,
    high: int = limits.INTEGER,
    spelt: str = "",
    prose: bool = True,
    like: Any = None,
) -> Any:
    """A key of the table. `low` and `high` bound its numbers; `spelt` is its name in the file.

    `prose=False` is for a plain string that is not for players to read, such as an id.
    `like` tells an editor what it holds, where its type does not: see `meanings.py`.
    """
    metadata = {"doc": doc, "low": low, "high": high, "spelt": spelt, "prose": prose, "like": like}
    if default == {}:
        default = attrs.Factory(dict)
    return attrs.field(default=default, metadata=metadata)


def hidden(*, default: Any) -> Any:
    """A field that the loader fills in, not the author."""
    return attrs.field(default=default)


@dataclass_transform(kw_only_default=True, field_specifiers=(key, hidden))
def content(cls: type[T]) -> type[T]:
    """Make a class of the model. Play never changes one."""
    return attrs.define(
        cls, eq=False, repr=False, kw_only=True, weakref_slot=False, getstate_setstate=False
    )


@content
class Content:
    """A table in an adventure's files."""

    path: KeyPath = hidden(default=())
    # The keys that rule modules add to this table, by the class that declares them.
    parts: dict[type, Any] | None = hidden(default=None)
    # How many steps it counts for in play, since a long one takes longer.
    effort: int = hidden(default=1)

    def part(self, kind: type[T]) -> T:
        return self.parts[kind]  # type: ignore[index, no-any-return]

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        """Report keys that do not go together. A value that had a fault of its own is None."""


class Form(NamedTuple):
    """Annotates a type that has its own way of being written, such as text or a condition."""

    # What the reference calls it.
    name: str
    convert: Convert
    # The class of the table that may be written in its place.
    table: type | None = None
    # All that it may be written as, for an editor. Left out, that is its own type or that table.
    like: Callable[[], tuple[Any, ...]] | None = None


class Key(NamedTuple):
    field: str
    hint: Any
    doc: str
    default: Any
    low: int
    high: int
    prose: bool
    like: Any

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING


def keys_of(cls: type) -> dict[str, Key]:
    """The class's keys, by their names in the file."""
    return _keys_of(cls)


@cache
def _keys_of(cls: Any) -> dict[str, Key]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {
        f.metadata["spelt"] or f.name: Key(
            f.name,
            hints[f.name],
            f.metadata["doc"],
            f.default,
            f.metadata["low"],
            f.metadata["high"],
            f.metadata["prose"],
            f.metadata["like"],
        )
        for f in attrs.fields(cls)
        if f.metadata
    }
