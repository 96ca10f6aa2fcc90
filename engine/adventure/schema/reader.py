"""What reading an adventure gathers: all that it has made, and every fault, not only the first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from engine.core import limits
from engine.core.faults import KeyPath, Problem
from engine.script.scope import Scope

T = TypeVar("T")
# A message quotes what was written, which may be any length.
_LONGEST = 1_000


def defined_twice(name: str, path: KeyPath, first: KeyPath) -> Problem:
    message = f"'{name}' is defined twice; rename or remove one. The first is at"
    return Problem(path, message, "duplicate", at_key=True, also=first)


class Overwhelmed(Exception):
    """There is too much to read, or too much wrong, to go on. The reader's problems say which."""


class Reader:
    def __init__(
        self,
        scope: Scope,
        parts: Mapping[type, Sequence[Any]],
        foreign_key: Callable[[type, str], str],
    ) -> None:
        self.scope = scope
        self.problems: list[Problem] = []
        # Everything read so far, by class, for the checks that need the whole adventure.
        self.made: dict[type, list[Any]] = {}
        # How many parts have been read: see `spend`.
        self.spent = 0
        self.parts = parts
        self.foreign_key = foreign_key
        # How to read each class, worked out once.
        self.plans: dict[type, Any] = {}
        # The path and plan of the latest table at each depth, to tell where a stray key belongs.
        self.latest: dict[int, tuple[KeyPath, Any]] = {}

    def fault(
        self,
        path: KeyPath,
        message: str,
        code: str = "invalid",
        *,
        at_key: bool = False,
        near: str = "",
    ) -> Any:
        """Note a fault. The result, None, stands in for the value."""
        if len(message) > _LONGEST:
            message = f"{message[: _LONGEST // 2]} ... {message[-_LONGEST // 2 :]}"
        self.problems.append(Problem(path, message, code, at_key, near[:_LONGEST]))
        if len(self.problems) >= limits.REPORTED_FAULTS:
            raise Overwhelmed

    def spend(self, parts: int, path: KeyPath) -> None:
        """Count tables, list entries, and the pieces of text and expressions."""
        self.spent += parts
        if self.spent > limits.PARTS:
            self.fault(path, f"the adventure is over the limit of {limits.PARTS:,} parts", "limit")
            raise Overwhelmed

    def every(self, kind: type[T]) -> Iterator[T]:
        """Every table of one kind, such as Step or Check, wherever it is written."""
        for cls, made in self.made.items():
            if issubclass(cls, kind):
                yield from made

    def twice(self, path: KeyPath, first: KeyPath, name: str) -> None:
        self.problems.append(defined_twice(name, path, first))

    def faulted_within(self, path: KeyPath) -> bool:
        """Whether the table just read had a fault, which may be why it seems to lack something."""
        return bool(self.problems) and self.problems[-1].path[: len(path)] == path

    def another(self) -> "Reader":
        """A reader with the same scope, whose work is no part of this adventure."""
        return Reader(self.scope, self.parts, self.foreign_key)
