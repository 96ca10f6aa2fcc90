"""The lines that Roll20's TableExport script writes and imports."""

import re

from engine.core.dice.notation import BadDice, Dice
from engine.core.text import one_line, slug
from engine.solo.tables.dialects import roll20_dice
from engine.solo.tables.grids import Line, weighted
from engine.solo.tables.markup import cell_of, plain_text
from engine.solo.tables.model import Cell, Reference, Table, Unrollable
from engine.solo.tables.vetting import Report

_COMMAND = re.compile(r"^[ \t]*+!import-table(?:-item)? +--", re.MULTILINE)
_ESCAPE = re.compile(r"<%%([0-9]{1,6})%%>")
_INLINE = re.compile(r"\[\[((?:\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|[^\[\]])++)\]\]")
_ON_TABLE = re.compile(r"(?:\[\[([^\[\]]*+)\]\]|([0-9]*+))t\[([^\[\]]++)\]")


def is_roll20(text: str) -> bool:
    return bool(_COMMAND.search(text[:10_000]))


def roll20_tables(text: str, report: Report) -> list[Table]:
    report.count(text.count("\n") + text.count("[["))
    found: dict[str, tuple[Table, list[Line]]] = {}
    for number, line in enumerate(map(one_line, text.split("\n")), 1):
        if not _COMMAND.match(line):
            continue
        command, name, *rest = (_ESCAPE.sub(r"&#\1;", part) for part in line.split(" --"))
        id = slug(plain_text(name)) or "table"
        _, lines = found.setdefault(id, (Table(id, [], line=number), []))
        if command.endswith("-item"):
            item, weight, *_ = *rest, "", ""
            lines.append(Line(number, [item, weight.strip()]))
    for table, lines in found.values():
        weighted(table, lines, 1, _cell, report)
    return [table for table, _ in found.values()]


def _cell(text: str) -> Cell:
    parts = _INLINE.split(re.sub("&#(91|93);", lambda code: chr(int(code[1])), text))
    return cell_of(parts[::2], [_roll(part.strip()) for part in parts[1::2]])


def _roll(written: str) -> Dice | Reference | Unrollable:
    try:
        if not (target := _ON_TABLE.fullmatch(written)):
            return roll20_dice(written)
        times = roll20_dice(target[1] or target[2] or "1")
    except BadDice:
        return Unrollable(written)
    return Reference(slug(target[3]), target[3], times if times.handfuls else times.constant)
