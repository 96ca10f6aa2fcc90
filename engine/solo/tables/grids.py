"""Making a table of rows and columns, from a spreadsheet or from Markdown."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from engine.core.notation import Dice, parse_dice
from engine.solo.tables.model import Cell, Row, Table
from engine.solo.tables.ranges import is_date, names_roll, open_end, read_die, read_range
from engine.solo.tables.vetting import Report, quoted


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


ReadCell = Callable[[str], Cell]

_UPPER = ("max", "to", "high")
_WEIGHT = ("weight", "weights")
_WIDEST = 50
# Towards the limit on rows, a very wide row counts as several.
CELLS_IN_A_ROW = 5


def plain_cell(text: str) -> Cell:
    """A cell with no rolls in it."""
    return (text,) if text else ()


def roll_column(header: list[str], lines: list[Line]) -> int | None:
    """The column of ranges: one that is headed as such, or else the first if it is numbers."""

    def share(at: int) -> float:
        cells = [line.cell(at) for line in lines[:200] if line.cell(at)]
        return sum(bool(read_range(c) or is_date(c)) for c in cells) / max(len(cells), 1)

    if max((len(line.cells) for line in lines), default=0) < 2:
        return None
    for at, heading in enumerate(header[:_WIDEST]):
        if names_roll(heading) and share(at):
            return at
    first = header[0].lower() if header else ""
    return 0 if share(0) >= 0.5 and first not in (*_WEIGHT, "date", "day", "year") else None


def grid_table(
    table: Table, header: list[str], lines: list[Line], read: ReadCell, report: Report
) -> Table:
    """Fills in the table's rows, dice and columns."""
    at = roll_column(header, lines)
    names = [heading.lower() for heading in header]
    if at is None:
        weight = next((names.index(name) for name in _WEIGHT if name in names), None)
        table.columns = [name for column, name in enumerate(names) if column != weight]
        _weighted(table, lines, weight, read, report)
        return table
    # A long table is often printed in two halves, side by side.
    period = names.index(names[0], 1) if not at and names[:1] and names[0] in names[1:] else 0
    if period > 1:
        names = names[:period]
        lines = [
            Line(line.number, line.cells[start : start + period])
            for line in lines
            for start in range(0, len(line.cells), period)
            if any(line.cells[start : start + period])
        ]
    two = names[at + 1 : at + 2] in ([word] for word in _UPPER)
    table.columns = names[:at] + names[at + 1 + two :]
    table.dice = read_die(header[at]) if at < len(header) else None
    for line in lines:
        written = f"{line.cell(at)}-{line.cell(at + 1) or line.cell(at)}" if two else line.cell(at)
        cells = line.cells[:at] + line.cells[at + 1 + two :]
        row = Row(range(0), [read(cell) for cell in cells], line.number)
        if not (covers := read_range(written)):
            cause = f"{quoted(written)} is not a range" if written else "it has no range"
            cause += ", but a date, as a spreadsheet makes of one" if is_date(written) else ""
            report.warn(table, row, f"{cause}, so this row never comes up", "range")
        elif any(cells):
            row.covers = open_end(written, covers, table.dice)
            table.rows.append(row)
        else:
            report.warn(table, row, "this row has no text, so it never comes up", "empty")
    if table.rows:
        table.dice = _fitted(table.dice, table.rows)
    return table


def _weighted(
    table: Table, lines: list[Line], weight: int | None, read: ReadCell, report: Report
) -> None:
    start = 1
    if weight is not None and lines and lines[-1].cell(0).lower() in ("total", "sum"):
        lines = lines[:-1]
    for line in lines:
        cells = [read(cell) for at, cell in enumerate(line.cells) if at != weight]
        row = Row(range(0), cells, line.number)
        written = "1" if weight is None else line.cell(weight) or "1"
        number = read_range(written)
        if not number or len(number) > 1 or number.start < 0:
            message = f"the weight {quoted(written)} is not a whole number, so this row is left out"
            report.warn(table, row, message, "range")
        elif number.start and any(cells):
            row.covers = range(start, start := start + number.start)
            table.rows.append(row)


def _fitted(dice: Dice | None, rows: list[Row]) -> Dice | None:
    """The dice that the rows were plainly written for."""
    ordered = sorted((row.covers for row in rows), key=lambda covers: covers.start)
    low, high = ordered[0].start, max(covers[-1] for covers in ordered)
    if dice is None or dice.notation in ("d66", "1d66"):
        ends = {digit for covers in ordered for digit in f"{covers.start}{covers[-1]}"}
        jumps = any(one.stop != other.start for one, other in pairwise(ordered))
        if (low, high) == (11, 66) and ends <= set("123456") and jumps:
            return parse_dice("d66")
        # A list of 66 things, numbered from 1, is not read as tens and units.
        return None if low == 1 else dice
    if low == 0 and dice.totals() == range(1, high + 2) and len(dice.notation) < 20:
        return parse_dice(f"{dice.notation}-1")
    return dice
