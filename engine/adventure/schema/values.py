"""Converters from TOML values to the model's types. None of them guesses."""

import re
import sys
import types
import typing
from typing import Any

from engine.adventure.schema.keys import Content, Convert
from engine.adventure.schema.reader import Reader
from engine.adventure.source.toml import STRAIGHTEN
from engine.core import limits
from engine.core.faults import KeyPath, did_you_mean
from engine.core.text import composed, harmless, listed, one_line
from engine.script.vocabulary import Refers

# Two strings that TOML took for one, since curly quotes closed the first and opened the second.
_RUN_TOGETHER = re.compile(r"[^“”]*+”\s*+,\s*+(?:[\w.]++\s*+=\s*+)?“[^“”]*+(?:”[^“”]*+“[^“”]*+)*+$")
_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number with a decimal point",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


def wrong_kind(reader: Reader, value: object, path: KeyPath, wanted: str, cure: str = "") -> Any:
    name = next((part for part in reversed(path) if isinstance(part, str)), "")
    subject = f"each entry of '{name}'" if isinstance(path[-1], int) else f"'{name}'"
    message = f"{subject} must be {wanted}, not {_KINDS.get(type(value), 'a date or time')}"
    header = ".".join(part for part in path if isinstance(part, str))
    if isinstance(value, str) and wanted == _KINDS[bool]:
        word = value.strip().lower()
        message += f"; write {word if word in ('true', 'false') else 'it'} without quotes"
    elif isinstance(value, str) and wanted == _KINDS[int] and value.strip(" +-").isdigit():
        message += f"; write {value.strip()} without quotes"
    elif isinstance(value, dict) and wanted == "a list of tables":
        message += f"; write [[{header}]] with double brackets, once for each entry"
    elif isinstance(value, list) and wanted == "a table":
        message += f"; write [{header}] with single brackets"
    elif wanted == _KINDS[str] and not isinstance(value, list | dict):
        message += "; put it in quotes"
    else:
        message += cure
    return reader.fault(path, message, "type", at_key=isinstance(value, dict | list))


def string(reader: Reader, value: object, path: KeyPath) -> Any:
    """Any text, with its line breaks."""
    if type(value) is not str:
        return wrong_kind(reader, value, path, _KINDS[str])
    if len(value) > limits.STRING_LENGTH:
        message = f"a string is limited to {limits.STRING_LENGTH:,} characters"
        return reader.fault(path, message, "limit")
    if "”" in value and _RUN_TOGETHER.match(value):
        return reader.fault(path, STRAIGHTEN, "syntax", near="”")
    # TOML's escapes can spell what reading the file would have cleaned.
    return composed(harmless(value))


def line(reader: Reader, value: object, path: KeyPath) -> Any:
    text = string(reader, value, path)
    return text and one_line(text)


def boolean(reader: Reader, value: object, path: KeyPath) -> Any:
    return value if type(value) is bool else wrong_kind(reader, value, path, _KINDS[bool])


def caseless(reader: Reader, value: object, path: KeyPath) -> Any:
    text = line(reader, value, path)
    if text == "":
        return reader.fault(path, "a skill or a tag cannot be empty")
    return text and text.casefold()


def integer(low: int, high: int) -> Convert:
    def convert(reader: Reader, value: object, path: KeyPath) -> Any:
        if type(value) is not int:
            return wrong_kind(reader, value, path, _KINDS[int])
        if value < low:
            return reader.fault(path, f"'{path[-1]}' must be at least {low:,}", "range")
        if value > high:
            return reader.fault(path, f"'{path[-1]}' is over its limit of {high:,}", "range")
        return value

    return convert


def reference(refers: Refers) -> Convert:
    def convert(reader: Reader, value: object, path: KeyPath) -> Any:
        if type(value) is str and value in reader.scope.ids.get(refers.section, ()):
            # One string for all mentions of an id makes looking it up in play much quicker.
            return sys.intern(value)
        name = line(reader, value, path)
        if name is not None and (problem := reader.scope.unknown_id(refers, name)):
            return reader.fault(path, problem, f"unknown-{refers.noun}")
        return name

    return convert


def one_of(words: tuple[str, ...]) -> Convert:
    def convert(reader: Reader, value: object, path: KeyPath) -> Any:
        if value in words:
            return value
        choices = listed((f"'{word}'" for word in words), "or")
        if not isinstance(value, str):
            return wrong_kind(reader, value, path, choices)
        return reader.fault(path, f"'{value}' is not {choices}{did_you_mean(value, words)}")

    return convert


def list_of(entry: Convert, tables: bool) -> Convert:
    def convert(reader: Reader, value: object, path: KeyPath) -> Any:
        if isinstance(value, list):
            reader.spend(0 if tables else len(value), path)
            entries = [entry(reader, each, (*path, at)) for at, each in enumerate(value)]
        elif isinstance(value, str) and not tables:
            entries = [entry(reader, value, path)]
        else:
            wrong_kind(reader, value, path, "a list of tables" if tables else "a list")
            entries = []
        return tuple([each for each in entries if each is not None])

    return convert


def table_of(name_of: Convert, entry: Convert) -> Convert:
    def convert(reader: Reader, value: object, path: KeyPath) -> Any:
        if not isinstance(value, dict):
            return wrong_kind(reader, value, path, "a table") or {}
        table = {}
        reader.spend(len(value), path)
        for written, each in value.items():
            if len(written) > limits.ID_LENGTH:
                message = f"an id is limited to {limits.ID_LENGTH:,} characters"
                reader.fault((*path, written), message, "limit", at_key=True)
                continue
            name, made = name_of(reader, written, (*path, written)), None
            if name in table:
                reader.fault((*path, written), f"'{name}' is given twice", "duplicate", at_key=True)
            elif name is not None:
                made = entry(reader, each, (*path, written))
            if made is not None:
                table[name] = made
        return table

    return convert


def is_table(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Content)


def without_none(hint: Any) -> Any:
    if typing.get_origin(hint) in (types.UnionType, typing.Union):
        return typing.get_args(hint)[0]
    return hint
