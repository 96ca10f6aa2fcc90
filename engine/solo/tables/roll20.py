"""The lines that Roll20's TableExport script writes and imports."""

import re

from engine.core.dice.notation import BadDice, Dice
from engine.core.text import one_line, slug
from engine.solo.tables.dice import roll20_dice
from engine.solo.tables.grid import Grid, GridReader, SourceLine
from engine.solo.tables.markup import cell_of, plain_text
from engine.solo.tables.model import Cell, RandomTable, Reference, TableFile, Unrollable

_COMMAND = re.compile(r"^[ \t]*+!import-table(?:-item)? +--", re.MULTILINE)
_ESCAPE = re.compile(r"<%%([0-9]{1,6})%%>")
_INLINE = re.compile(r"\[\[((?:\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|[^\[\]])++)\]\]")
_ON_TABLE = re.compile(r"(?:\[\[([^\[\]]*+)\]\]|([0-9]*+))t\[([^\[\]]++)\]")


def is_roll20(text: str) -> bool:
    return bool(_COMMAND.search(text[:10_000]))


def roll20_tables(text: str, file: TableFile) -> list[RandomTable]:
    file.count(text.count("\n") + text.count("[["))
    found: dict[str, tuple[RandomTable, Grid]] = {}
    for number, line in enumerate(map(one_line, text.split("\n")), 1):
        if not _COMMAND.match(line):
            continue
        command, name, *rest = (_ESCAPE.sub(r"&#\1;", part) for part in line.split(" --"))
        id = slug(plain_text(name)) or "table"
        _, grid = found.setdefault(id, (RandomTable(id, number), Grid([], [])))
        if command.endswith("-item"):
            item, weight, *_ = *rest, "", ""
            grid.lines.append(SourceLine(number, [item, weight.strip() or "1"]))
    for table, grid in found.values():
        GridReader(table, file, _cell).by_weights(grid, 1, grid.column(1))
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
