"""attrs classes whose methods are made when they are first needed.

Making a class takes attrs about half a millisecond. There are about a hundred kinds of event, and a
game's first question needs a dozen, so making them all would be the largest part of start-up.
"""

from threading import RLock
from typing import Any, TypeVar, dataclass_transform

from attrs import define, field

T = TypeVar("T")
_LOCK = RLock()


class _Pending:
    """Stands in for one of the attributes that attrs will add, until anything looks it up."""

    def __init__(self, cls: type, name: str, kw_only: bool) -> None:
        self._cls = cls
        self._name = name
        self._kw_only = kw_only

    def __get__(self, instance: object, owner: type) -> Any:
        cls = self._cls
        with _LOCK:
            if vars(cls).get(self._name) is self:
                del cls.__attrs_attrs__  # type: ignore[attr-defined]
                define(cls, slots=False, init=True, eq=False, repr=False, kw_only=self._kw_only)
        made = vars(cls)[self._name]
        return made.__get__(instance, owner) if callable(made) else made


def defer(cls: type[T], kw_only: bool) -> type[T]:
    for name in ("__init__", "__attrs_attrs__"):
        setattr(cls, name, _Pending(cls, name, kw_only))
    return cls


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def deferred(cls: type[T]) -> type[T]:
    """Like attrs.define(kw_only=True), for a class that is never compared."""
    return defer(cls, kw_only=True)
