"""A JSON Schema of adventure files, made from the model, so that editors complete and underline."""

import typing
from collections.abc import Sequence
from inspect import cleandoc
from typing import Annotated, Any, Literal

from engine.adventure.inputs import Input
from engine.adventure.model import FORMAT, About, Book
from engine.adventure.passages import Passage
from engine.adventure.rulebook import RuleModule
from engine.adventure.schema.forms import Guarded, Route
from engine.adventure.schema.keys import ALIASES, Form, Key, keys_of
from engine.adventure.schema.values import is_table, without_none
from engine.adventure.stats import Stat
from engine.adventure.steps import Choice, Step, Trigger
from engine.core import limits
from engine.story.module import STORY

Schema = dict[str, Any]
_SCALARS = {str: "string", int: "integer", bool: "boolean"}
# The forms that are a string, or this table, or a list of either.
TABLE_FORMS = {"text": Passage, "statements": Guarded, "goto": Route}
_SCALAR_FORMS = {
    "condition": ["string", "boolean"],
    "number or expression": ["string", "integer"],
    "bonus": ["string", "integer"],
    "dice": ["string", "integer"],
    "answer": ["string", "integer"],
    "range": ["string", "integer"],
    "var": ["string", "integer", "boolean"],
    "number, true, false or string": ["string", "integer", "boolean"],
}


def _any_of(*names: str) -> Schema:
    return {"anyOf": [{"required": [name]} for name in names]}


def _without(*names: str) -> Schema:
    return {"not": _any_of(*names)}


def _typed(name: str, terms: Schema) -> Schema:
    return {"properties": {name: terms}}


_WORDS = ("text", "lines", "sequence", "cycle", "shuffle")
_FILLED: Schema = {"not": {"const": []}}
# For each class, what a key asks of the rest of its table. The loader says the same, with cures.
_DEPENDENCIES: dict[type, Schema] = {
    Step: {
        **dict.fromkeys(("success", "failure"), _any_of("check", "input", "guess")),
        **dict.fromkeys(("critical", "tie", "push"), _any_of("check")),
        "input": _without("check"),
        "guess": _without("check", "input"),
        "draw": _without("call"),
    },
    Choice: {"locked": ["requires"]},
    Passage: {
        **{
            one: _without(*(x for x in _WORDS if x != one)) | _typed(one, _FILLED) for one in _WORDS
        },
        "else": ["if"],
        "image": ["text"],
        "milder": ["tags"],
    },
    Stat: {
        **dict.fromkeys(("min", "max"), _typed("start", {"type": "integer"})),
        "values": _typed("start", {"type": "string"}),
        "if": ["name"],
    },
    Input: {"answers": _typed("answers", _FILLED)},
}
_NEEDS_ONE_OF: dict[type, tuple[str, ...]] = {Passage: _WORDS, Trigger: ("if", "on")}


def adventure_schema(modules: Sequence[RuleModule]) -> Schema:
    """For adventures under any of these modules. Draft 7, which every TOML editor reads."""
    builder = _Builder(modules)
    top = builder.table(Book)
    # An included file has only some of the sections.
    del top["required"]
    top["properties"]["format"]["maximum"] = FORMAT
    about = builder.definitions[About.__name__]["properties"]
    about["rules"] |= _one_or_list({"enum": [module.name for module in modules]})
    if difficulties := [name for module in modules for name in module.difficulties]:
        about["difficulty"]["enum"] = difficulties
    events = {kind.spelling() for module in (STORY, *modules) for kind in module.events}
    builder.definitions[Trigger.__name__]["properties"]["on"]["enum"] = sorted(events)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Horrorcraft adventure",
        **top,
        "definitions": builder.definitions,
    }


def _one_or_list(entry: Schema) -> Schema:
    return {"anyOf": [entry, {"type": "array", "items": entry}]}


_BY_SECRET = {
    "value for each secret": {"type": "string"},
    "values for each secret": _one_or_list({"type": "string"}),
}


class _Builder:
    def __init__(self, modules: Sequence[RuleModule]) -> None:
        self.modules = modules
        self.definitions: dict[str, Schema] = {}
        self._names: dict[type, str] = {}

    def table(self, cls: type) -> Schema:
        systems = sum(module.role == "system" for module in self.modules)
        variants: dict[str, list[Schema]] = {}
        required = [name for name, key in keys_of(cls).items() if key.required]
        for name, key in keys_of(cls).items():
            variants[name] = [self._key(key, "")]
        for module in self.modules:
            for name, key in keys_of(module.keys[cls]).items() if cls in module.keys else ():
                owner = f"{module.title}: " if systems > 1 else ""
                variants.setdefault(name, []).append(self._key(key, owner))
                # With several systems, what one needs another refuses.
                required += [name] if key.required and systems == 1 else []
        properties = {name: _either(each) for name, each in variants.items()}
        properties |= {
            alias: properties[usual] for alias, usual in ALIASES.items() if usual in properties
        }
        needs = {k: v for base in cls.__mro__ for k, v in _DEPENDENCIES.get(base, {}).items()}
        return {
            "type": "object",
            "description": cleandoc(cls.__doc__ or ""),
            "properties": properties,
            "required": required,
            "additionalProperties": False,
            **({"dependencies": needs} if needs else {}),
            **(_any_of(*_NEEDS_ONE_OF[cls]) if cls in _NEEDS_ONE_OF else {}),
        }

    def _key(self, key: Key, owner: str) -> Schema:
        value = self._value(key.hint, key)
        # Draft 7 ignores whatever stands beside a $ref.
        return {
            "description": owner + key.doc,
            **({"allOf": [value]} if "$ref" in value else value),
        }

    def _reference(self, cls: type) -> Schema:
        if cls not in self._names:
            taken = cls.__name__ in self._names.values()
            self._names[cls] = f"{cls.__module__}.{cls.__name__}" if taken else cls.__name__
            self.definitions[self._names[cls]] = self.table(cls)
        return {"$ref": f"#/definitions/{self._names[cls]}"}

    def _value(self, hint: Any, key: Key) -> Schema:
        hint = without_none(hint)
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is Annotated:
            return (
                self._form(arguments[1]) if isinstance(arguments[1], Form) else {"type": "string"}
            )
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is tuple:
            entry = self._value(arguments[0], key)
            return (
                {"type": "array", "items": entry} if is_table(arguments[0]) else _one_or_list(entry)
            )
        if origin is dict:
            names, entry = (self._value(argument, key) for argument in arguments)
            if "enum" in names:
                known = dict.fromkeys(names["enum"], entry)
                return {"type": "object", "properties": known, "additionalProperties": False}
            return {"type": "object", "additionalProperties": entry}
        if is_table(hint):
            return self._reference(hint)
        bounds = {"minimum": key.low, "maximum": key.high} if hint is int else {}
        return {
            "type": _SCALARS[hint],
            **{k: v for k, v in bounds.items() if abs(v) < limits.INTEGER},
        }

    def _form(self, form: Form) -> Schema:
        if form.name == "faces":
            return _one_or_list({"type": ["string", "integer"]})
        if form.name in TABLE_FORMS:
            table = self._reference(TABLE_FORMS[form.name])
            return _one_or_list({"anyOf": [{"type": "string"}, table]})
        if form.name == "marks" and form.table:
            own = {"type": "object", "additionalProperties": self._reference(form.table)}
            return {"anyOf": [_one_or_list({"type": "string"}), own]}
        if form.name in _BY_SECRET:
            terms = {"additionalProperties": _BY_SECRET[form.name], "minProperties": 1}
            return {"type": "object", **terms}
        if form.name == "trigger" and form.table:
            return self._reference(form.table)
        scalar = {"type": _SCALAR_FORMS.get(form.name, "string")}
        if not form.table:
            return scalar
        table = self._reference(form.table)
        return {"anyOf": [scalar, _one_or_list(table) if form.name == "bonus" else table]}


def _either(variants: list[Schema]) -> Schema:
    if len(variants) == 1:
        return variants[0]
    return {"description": " ".join(each["description"] for each in variants), "anyOf": variants}
