"""Datasworn JSON, versions 0.0.10 and 0.1.0."""

import json
import re
from collections.abc import Iterator
from typing import Any

from engine.core import limits
from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.core.faults import Fault, FileFault
from engine.core.text import one_line
from engine.solo.tables.markup import cell_of, plain_text
from engine.solo.tables.model import Cell, RandomTable, Reference, TableFile, TableRow, quoted

_COLUMNS = ["text", "text2", "text3"]
_SLOT = re.compile(r"\{\{ *+(text[23]?|result) *+[:>]([^{}]++)\}\}")


def datasworn_tables(text: str, file: TableFile) -> list[RandomTable]:
    tables = [_table(found, file) for found in _rollables(_parsed(text, file))]
    if not tables:
        raise file.refusal("this JSON is not Datasworn: nothing in it has an '_id' and 'rows'")
    return tables


def _parsed(text: str, file: TableFile) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"
        raise FileFault(Fault(message, file.name, error.lineno, error.colno, "syntax")) from None
    except RecursionError:
        raise file.refusal("the JSON is nested too deeply to read", code="limit") from None
    except ValueError:
        message = f"a number is over the limit on integers, {limits.INTEGER:,}"
        raise file.refusal(message, code="limit") from None


def _rollables(document: Any) -> Iterator[dict[str, Any]]:
    """Every table in file order, whether it is among the oracles or inside a move or an asset."""
    waiting = [document]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            if _words(value.get("_id")) and isinstance(value.get("rows"), list):
                yield value
            else:
                waiting += reversed(value.values())


def _words(value: object) -> str:
    return one_line(value) if isinstance(value, str) else ""


def _whole(value: object) -> int | None:
    number = str(value).removesuffix(".0") if isinstance(value, int | float | str) else ""
    return int(number) if re.fullmatch("-?[0-9]{1,12}", number) else None


def _table(written: dict[str, Any], file: TableFile) -> RandomTable:
    file.count(len(written["rows"]) + 1)
    table = RandomTable(_words(written["_id"]), columns=_COLUMNS)
    table.dice = file.overrides.dice or _dice(written.get("dice", "1d100"), table, None, file)
    for number, entry in enumerate(written["rows"], 1):
        row = TableRow([], number=number)
        ends = entry.get("roll", entry) if isinstance(entry, dict) else entry
        if ends is None or (isinstance(ends, dict) and ends.get("min") is ends.get("max") is None):
            continue
        ends = ends if isinstance(ends, dict) else {}
        low, high = _whole(ends.get("min")), _whole(ends.get("max"))
        if low is None or high is None or low > high:
            message = "its 'min' and 'max' are not a range, so this row never comes up"
            file.warn(table, row, message, "range")
        else:
            row.covers = range(low, high + 1)
            _fill(row, entry, table, file)
    return table


def _dice(
    notation: object, table: RandomTable, row: TableRow | None, file: TableFile
) -> Dice | None:
    if notation is None:
        return None
    try:
        return parse_dice(_words(notation))
    except BadDice:
        file.disable(table, row, f"the dice {quoted(str(notation))} cannot be rolled")
        return None


def _fill(row: TableRow, entry: dict[str, Any], table: RandomTable, file: TableFile) -> None:
    own: list[Cell] = [(plain_text(_words(entry.get(column))),) for column in _COLUMNS]
    row.cells = own
    if isinstance(template := entry.get("template"), dict):
        row.otherwise = own
        written = [_words(template.get(column)) for column in _COLUMNS]
        row.cells = [
            _slots(text) if text else cell for text, cell in zip(written, own, strict=True)
        ]
    slotted = [reference.table for reference in row.references()]
    rolls = entry.get("oracle_rolls")
    rolls = [each for each in rolls if isinstance(each, dict)] if isinstance(rolls, list) else []
    file.count(len(slotted) + len(rolls))
    # A template's slots are listed again as rolls, which must not be made twice.
    in_template = set(slotted)
    for roll in rolls:
        if (target := _words(roll.get("oracle")) or table.id) not in in_template:
            times = _whole(roll.get("number_of_rolls")) or 1
            dice = _dice(roll.get("dice"), table, row, file)
            distinct = roll.get("duplicates", "reroll") == "reroll"
            row.then.append(Reference(target, times=times, dice=dice, distinct=distinct))
    if row.then or any(map(any, row.cells)):
        table.rows.append(row)
    else:
        file.warn(table, row, "this row has no text, so it never comes up", "empty")


def _slots(template: str) -> Cell:
    slots = [
        Reference(slot[2].strip(), column=slot[1].replace("result", "text"))
        for slot in _SLOT.finditer(template)
    ]
    return cell_of(_SLOT.split(template)[::3], slots)
