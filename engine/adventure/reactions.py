"""Reading a trigger that reacts to an event: which event it is, and what its scripts can read."""

import re
import typing
from typing import Annotated, Any

import attrs

from engine.adventure.schema.keys import Form
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import read_table
from engine.adventure.steps import Trigger, steps_within
from engine.core.faults import KeyPath
from engine.core.state import Value
from engine.core.text import listed
from engine.script.hints import respelt
from engine.script.scope import Field, Hearing, Scope
from engine.script.vocabulary import CharacterId

_WHICH_VAR = re.compile(r"""event\.var\s*==\s*['"](\w+)""")
# Marks the field of an event that names a var which the player is shown.
ShownVar = Annotated[str, "shown var"]
Fate = Annotated[str, "fate"]


def vars_asked_after(condition: str) -> list[str]:
    return _WHICH_VAR.findall(condition)


def fields_of(kind: type, scope: Scope, condition: str = "") -> dict[str, Field]:
    """An event's numbers, strings and booleans. A var's value has the type of the vars that the
    reaction's condition asks after, or else of all that are shown."""
    hints, fields = typing.get_type_hints(kind, include_extras=True), {}
    for name in attrs.fields_dict(kind):
        hint = CharacterId if name in ("who", "target") and hints[name] is str else hints[name]
        arguments = typing.get_args(hint)
        if hint in (int, str, bool):
            fields[name] = Field(hint)
        elif hint == Fate:
            fields[name] = Field(str, scope.fates)
        elif hint == ShownVar:
            fields[name] = Field(str, scope.shown)
        elif hint == Value:
            meant = [var for var in vars_asked_after(condition) if var in scope.shown]
            kinds = {type(scope.variables[var]) for var in meant or scope.shown}
            among = scope.stats[meant[0]] if len(meant) == 1 else ()
            fields[name] = Field(kinds.pop() if len(kinds) == 1 else None, among)
        elif typing.get_origin(hint) is Annotated:
            # It is marked with the words that it can be, or with the section that it is an id of.
            fields[name] = Field(
                arguments[0], arguments[1] if isinstance(arguments[1], tuple) else ()
            )
    return fields


def _trigger(reader: Reader, value: Any, path: KeyPath) -> Trigger:
    scope = reader.scope
    if not isinstance(value, dict) or not isinstance(on := value.get("on"), str):
        return read_table(reader, Trigger, value, path)
    kind = scope.events.get(on)
    # Each reaction is compiled with an eye on every var that is shown.
    reader.spend(len(scope.shown), path)
    fields = fields_of(kind, scope, str(value.get("if"))) if kind else None
    if not kind:
        hint = scope.event_elsewhere(on) if scope.event_elsewhere else ""
        hint = (
            hint or respelt(on, scope.events) or f"; the events are {listed(sorted(scope.events))}"
        )
        reader.fault((*path, "on"), f"these rules have no event '{on}'{hint}", "unknown-event")
    elif ShownVar in typing.get_type_hints(kind, include_extras=True).values() and not scope.shown:
        message = f"'{on}' comes only for a var with a 'name', and there is none"
        reader.fault((*path, "on"), message, "unknown-event")
    scope.hearing = Hearing(str(path[-1]), on, fields)
    try:
        trigger = read_table(reader, Trigger, value, path)
    finally:
        scope.hearing = None
    if trigger and fields:
        codes = (code for step in steps_within(trigger) for code in step.codes())
        read = (name for code in codes for role, name, _ in code.mentions if role == "event")
        trigger.fields = {name: fields[name].kind or str for name in read}
    return trigger


AnyTrigger = Annotated[Trigger, Form("trigger", _trigger, Trigger)]
