"""Turns a TOML table into a class of the model, by the types of the keys that it declares."""

import typing
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, cast

from engine.adventure.schema import values
from engine.adventure.schema.key_hints import place, table_example, unknown_key_hint
from engine.adventure.schema.keys import ALIASES, Content, Convert, Form, keys_of
from engine.adventure.schema.reader import Reader
from engine.core import limits
from engine.core.faults import KeyPath
from engine.script.vocabulary import CASELESS

C = TypeVar("C", bound=Content)


@cache
def converter(hint: Any, low: int, high: int) -> Convert:
    hint = values.without_none(hint)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        mark = arguments[1]
        if isinstance(mark, Form):
            return mark.convert
        return values.caseless if mark == CASELESS else values.reference(mark)
    if origin is Literal:
        return values.one_of(arguments)
    if origin is tuple:
        return values.list_of(converter(arguments[0], low, high), values.is_table(arguments[0]))
    if origin is dict:
        return values.table_of(
            converter(arguments[0], low, high), converter(arguments[1], low, high)
        )
    if values.is_table(hint):
        return lambda reader, value, path: read_table(reader, hint, value, path)
    return (
        values.integer(low, high) if hint is int else {str: values.line, bool: values.boolean}[hint]
    )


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


def read_table(reader: Reader, cls: type[C], written: object, path: KeyPath) -> C:
    if not isinstance(written, dict):
        example = table_example(reader, cls, path)
        return cast(C, values.wrong_kind(reader, written, path, "a table", example))
    if len(path) > limits.NESTING:
        return cast(C, reader.fault(path, f"nested past the limit of {limits.NESTING}", "limit"))
    plan = reader.plans.get(cls)
    if plan is None:
        plan = reader.plans[cls] = _Plan([cls, *reader.parts.get(cls, ())])
        reader.made.setdefault(cls, [])
    reader.latest[len(path)] = path, plan
    given: list[dict[str, Any]] = [{} for _ in plan.classes]
    understood, before = True, reader.spent
    reader.spend(1, path)
    for name, value in written.items():
        takers = plan.takers.get(name) or _other_spelling(reader, plan, name, written, path)
        understood = understood and bool(takers)
        for number, field, convert in takers:
            given[number][field] = convert(reader, value, (*path, name))
    for number, field, name in plan.required:
        if field not in given[number]:
            given[number][field] = None
            _missing(reader, name, path)
    effort = 1 + (reader.spent - before) // limits.PARTS_IN_A_STEP
    made = cls(path=path, effort=effort, **given[0])
    if len(given) > 1:
        pairs = zip(plan.classes[1:], given[1:], strict=True)
        made.parts = {part: part(path=path, **fields) for part, fields in pairs}
    # After a misspelt key, complaints about what is missing would only be noise.
    if understood:
        made.vet(written, reader)
        for part in made.parts.values() if made.parts else ():
            part.vet(written, reader)
    reader.made[cls].append(made)
    return made


def extend_table(reader: Reader, made: Content, sections: Mapping[str, object]) -> None:
    """Add entries to the sections of a table that has been read."""
    owners = [made, *(made.parts or {}).values()]
    for name, entries in sections.items():
        for number, field, convert in reader.plans[type(made)].takers.get(name, ()):
            section = getattr(owners[number], field)
            if isinstance(section, dict):
                section.update(convert(reader, entries, (name,)))


def _missing(reader: Reader, name: str, path: KeyPath) -> None:
    recent = reader.problems[-50:]
    if not any(p.path[:-1] == path and p.message.endswith(f"'{name}'?") for p in recent):
        reader.fault(path, f"{place(path)} needs '{name}'", "missing-key", at_key=True)


def _other_spelling(
    reader: Reader, plan: _Plan, name: str, written: dict[str, Any], path: KeyPath
) -> list[tuple[int, str, Convert]]:
    usual = ALIASES.get(name, name)
    if usual not in plan.takers:
        hint = unknown_key_hint(reader, plan.classes[0], name, written, path)
        message = f"unknown key '{name}' in {place(path)}{hint}"
        reader.fault((*path, name), message, "unknown-key", at_key=True)
        return []
    if usual in written:
        message = f"'{name}' and '{usual}' are the same key; keep one"
        reader.fault((*path, name), message, "duplicate", at_key=True)
    return plan.takers[usual]
