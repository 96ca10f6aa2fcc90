"""Turns TOML tables into the model, collecting every fault instead of stopping at the first."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

from attrs import frozen

from engine.adventure.keys import ALIASES, Content, Convert, keys_of
from engine.adventure.values import converter, wrong_kind
from engine.core import limits
from engine.core.faults import KeyPath
from engine.script.hints import respelt
from engine.script.scope import Scope

C = TypeVar("C", bound=Content)
# A message quotes what was written, which may be any length.
_LONGEST = 1_000
# A line added at the end of a file lands in whichever table came last.
_ONLY_ABOVE = ("include", "library", "party", "party_size", "fates", "difficulty", "outside_gear")


@frozen
class Problem:
    """A fault whose line is not known yet. Finding lines is slow, and most files have none."""

    path: KeyPath
    message: str
    code: str = "invalid"
    # Point at the key, or else at the value, or at this piece of it.
    at_key: bool = False
    near: str = ""
    severity: str = "error"
    # Another place, whose file and line end the message.
    also: KeyPath = ()


def defined_twice(name: str, path: KeyPath, first: KeyPath) -> Problem:
    message = f"'{name}' is defined twice; rename or remove one. The first is at"
    return Problem(path, message, "duplicate", at_key=True, also=first)


class Overwhelmed(Exception):
    """There is too much to read, or too much wrong, to go on. The reader's problems say which."""


class _Plan:
    """How to read one class, together with the parts that the rules add to it."""

    def __init__(self, classes: Sequence[type[Content]]) -> None:
        self.classes = classes
        self.takers: dict[str, list[tuple[int, str, Convert]]] = {}
        self.required: list[tuple[int, str, str]] = []
        for number, cls in enumerate(classes):
            for name, key in keys_of(cls).items():
                convert = converter(key.hint, key.low, key.high)
                self.takers.setdefault(name, []).append((number, key.field, convert))
                if key.required:
                    self.required.append((number, key.field, name))


class Reader:
    def __init__(
        self,
        scope: Scope,
        parts: Mapping[type, Sequence[type[Content]]],
        foreign_key: Callable[[type, str], str],
    ) -> None:
        self.scope = scope
        self.problems: list[Problem] = []
        # Everything read so far, by class, for the checks that need the whole adventure.
        self.made: dict[type, list[Any]] = {}
        # How many parts have been read: see `spend`.
        self.spent = 0
        self._parts = parts
        self._foreign_key = foreign_key
        self._plans: dict[type, _Plan] = {}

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

    def twice(self, path: KeyPath, first: KeyPath, name: str) -> None:
        self.problems.append(defined_twice(name, path, first))

    def faulted_within(self, path: KeyPath) -> bool:
        """Whether the table just read had a fault, which may be why it seems to lack something."""
        return bool(self.problems) and self.problems[-1].path[: len(path)] == path

    def table(self, cls: type[C], written: object, path: KeyPath) -> C:
        if not isinstance(written, dict):
            return cast(C, wrong_kind(self, written, path, "a table"))
        if len(path) > limits.NESTING:
            return cast(C, self.fault(path, f"nested past the limit of {limits.NESTING}", "limit"))
        plan = self._plans.get(cls)
        if plan is None:
            plan = self._plans[cls] = _Plan([cls, *self._parts.get(cls, ())])
            self.made.setdefault(cls, [])
        values: list[dict[str, Any]] = [{} for _ in plan.classes]
        understood, before = True, self.spent
        self.spend(1, path)
        for name, value in written.items():
            takers = plan.takers.get(name) or self._other_spelling(plan, name, written, path)
            understood = understood and bool(takers)
            for number, field, convert in takers:
                values[number][field] = convert(self, value, (*path, name))
        for number, field, name in plan.required:
            if field not in values[number]:
                values[number][field] = None
                self._missing(name, path)
        effort = 1 + (self.spent - before) // limits.PARTS_IN_A_STEP
        made = cls(path=path, effort=effort, **values[0])
        if len(values) > 1:
            pairs = zip(plan.classes[1:], values[1:], strict=True)
            made.parts = {part: part(path=path, **fields) for part, fields in pairs}
        # After a misspelt key, complaints about what is missing would only be noise.
        if understood:
            made.vet(written, self)
            for part in made.parts.values() if made.parts else ():
                part.vet(written, self)
        self.made[cls].append(made)
        return made

    def extend(self, made: Content, sections: Mapping[str, object]) -> None:
        """Add entries to the sections of a table that has been read."""
        owners = [made, *(made.parts or {}).values()]
        for name, entries in sections.items():
            for number, field, convert in self._plans[type(made)].takers.get(name, ()):
                section = getattr(owners[number], field)
                if isinstance(section, dict):
                    section.update(convert(self, entries, (name,)))

    def another(self) -> "Reader":
        """A reader with the same scope, whose work is no part of this adventure."""
        return Reader(self.scope, self._parts, self._foreign_key)

    def _missing(self, name: str, path: KeyPath) -> None:
        recent = self.problems[-50:]
        if not any(p.path[:-1] == path and p.message.endswith(f"'{name}'?") for p in recent):
            self.fault(path, f"{place(path)} needs '{name}'", "missing-key", at_key=True)

    def _other_spelling(
        self, plan: _Plan, name: str, written: dict[str, Any], path: KeyPath
    ) -> list[tuple[int, str, Convert]]:
        usual = ALIASES.get(name, name)
        if usual not in plan.takers:
            hint = self._foreign_key(plan.classes[0], usual) or respelt(name, plan.takers)
            if name in _ONLY_ABOVE and path != ("adventure",):
                hint = "; it belongs under [adventure], before any other table starts"
            message = f"unknown key '{name}' in {place(path)}{hint}"
            self.fault((*path, name), message, "unknown-key", at_key=True)
            return []
        if usual in written:
            message = f"'{name}' and '{usual}' are the same key; keep one"
            self.fault((*path, name), message, "duplicate", at_key=True)
        return plan.takers[usual]


def place(path: KeyPath) -> str:
    """A table's name as its author would say it."""
    if not path:
        return "the file"
    words = ".".join(part for part in path if isinstance(part, str))
    return f"entry {path[-1] + 1} of [{words}]" if isinstance(path[-1], int) else f"[{words}]"
