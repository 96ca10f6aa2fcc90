"""Making a table of rows and columns, from a spreadsheet or from Markdown."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.solo.tables.markup import plain_text
from engine.solo.tables.model import Cell, Row, Table
from engine.solo.tables.ranges import (
    dice_in,
    is_date,
    names_roll,
    open_end,
    open_side,
    read_dice,
    read_range,
)
from engine.solo.tables.vetting import OTHER_DICE, Report, quoted
from engine.solo.tables.weights import (
    are_cards,
    are_weights,
    cards_in,
    is_whole,
    names_weight,
    read_amount,
    whole_numbers,
)


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


ReadCell = Callable[[str], Cell]

_UPPER = ("max", "to", "high")
_WIDEST = 50
_ONE = Fraction(1)
# Towards the limit on rows, a very wide row counts as several.
CELLS_IN_A_ROW = 5


def plain_cell(text: str) -> Cell:
    """A cell with no rolls in it."""
    return (text,) if text else ()


def _column(lines: list[Line], at: int) -> list[str]:
    return [line.cell(at) for line in lines]


def _without_total(lines: list[Line]) -> list[Line]:
    summed = lines and any(cell.lower().strip("*:") in ("total", "sum") for cell in lines[-1].cells)
    return lines[:-1] if summed else lines


def weight_column(header: list[str], lines: list[Line]) -> int | None:
    """The column of weights or percentages, beside which there must be one of text."""
    width, lines = max((len(line.cells) for line in lines), default=0), _without_total(lines)
    headings = Line(0, header)
    columns = sorted(range(min(width, _WIDEST)), key=lambda at: not names_weight(headings.cell(at)))
    found = (at for at in columns if are_weights(headings.cell(at), _column(lines, at)))
    return next(found, None) if width > 1 else None


def has_cards(lines: list[Line]) -> bool:
    return all(len(line.cells) > 1 for line in lines) and are_cards(_column(lines, 0))


def roll_column(header: list[str], lines: list[Line]) -> int | None:
    """The column of ranges: one that is headed as such, or else the first if it is numbers."""

    def share(at: int) -> float:
        cells = list(filter(None, _column(lines[:200], at)))
        return sum(bool(read_range(c) or is_date(c)) for c in cells) / max(len(cells), 1)

    if max((len(line.cells) for line in lines), default=0) < 2 or has_cards(lines):
        return None
    weights = weight_column(header, lines)
    for at, heading in enumerate(header[:_WIDEST]):
        if names_roll(heading) and share(at) and at != weights:
            return at
    first = header[0].lower() if header else ""
    least = 1 if first in ("card", "cards") else 0.5
    return (
        0 if share(0) >= least and weights != 0 and first not in ("date", "day", "year") else None
    )


def grid_table(
    table: Table, header: list[str], lines: list[Line], read: ReadCell, report: Report
) -> Table:
    """Fills in the table's rows, dice and columns."""
    at = roll_column(header, lines)
    weight = weight_column(header, lines) if report.overrides.weights else None
    if at is not None:
        _ranged(table, header, lines, (at, weight), read, report)
    elif has_cards(lines):
        _name_columns(table, header[1:])
        counted = [Line(x.number, [str(cards_in(x.cell(0))), *x.cells[1:]]) for x in lines]
        weighted(table, counted, 0, read, report)
    elif weight is not None:
        lines = _without_total(lines)
        _name_columns(table, header[:weight] + header[weight + 1 :])
        _say_weights(table, Line(0, header).cell(weight), lines, weight, report)
        weighted(table, lines, weight, read, report)
    else:
        _name_columns(table, header)
        weighted(table, lines, None, read, report)
        _number_rows(table, header[0] if header and names_roll(header[0]) else "", report)
    return table


def _name_columns(table: Table, header: list[str]) -> None:
    table.headings = [plain_text(heading) for heading in header]
    table.columns = [heading.lower() for heading in table.headings]


def _dice(table: Table, heading: str, report: Report) -> Dice | None:
    try:
        dice = report.overrides.dice or read_dice(heading)
        # Raises for dice whose totals cannot be worked out, which ranges need.
        return dice if dice and dice.bounds() else None
    except BadDice:
        written = quoted(dice_in(heading).removeprefix("dice: "))
        report.refuse(table, None, f"the dice {written} cannot be rolled; {OTHER_DICE}")
        return None


def _number_rows(table: Table, heading: str, report: Report) -> None:
    """Rows with no ranges, under dice, stand for the totals in order."""
    dice = _dice(table, heading, report)
    if not dice or not table.rows or (dice.plain and dice.plain.count == 1):
        return
    with suppress(BadDice):
        if (totals := dice.totals()) and len(totals) == len(table.rows):
            table.dice = dice
            for row, total in zip(table.rows, totals, strict=True):
                row.covers = range(total, total + 1)
            return
    report.refuse(table, None, f"the rows have no ranges, and do not fit {dice.notation} one each")


def _ranged(
    table: Table,
    header: list[str],
    lines: list[Line],
    columns: tuple[int, int | None],
    read: ReadCell,
    report: Report,
) -> None:
    (at, weight), names = columns, [heading.lower() for heading in header]
    # A long table is often printed in two halves, side by side.
    period = names.index(names[0], 1) if not at and names[:1] and names[0] in names[1:] else 0
    if period > 1:
        header = header[:period]
        lines = [
            Line(line.number, line.cells[start : start + period])
            for line in lines
            for start in range(0, len(line.cells), period)
            if any(line.cells[start : start + period])
        ]
    two = names[at + 1 : at + 2] in ([word] for word in _UPPER)
    # With no other column, what looked like weights is the text.
    weight = weight if max(len(line.cells) for line in lines) > 2 + two else None
    if weight is not None:
        message = f"the ranges give the chances, so {_called(Line(0, header).cell(weight))}"
        report.note(table, table.line, f"{message} was left out; give --no-weights to show it")

    def text_of(cells: list[str]) -> list[str]:
        return [cell for column, cell in enumerate(cells) if column not in (at, at + two, weight)]

    _name_columns(table, text_of(header))
    table.dice = _dice(table, Line(0, header).cell(at), report)
    for line in lines:
        written = f"{line.cell(at)}-{line.cell(at + 1) or line.cell(at)}" if two else line.cell(at)
        cells = text_of(line.cells)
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
    if table.rows and not report.overrides.dice:
        table.dice = _fitted(table.dice, table.rows)
    if table.rows and not table.dice and not table.refusal:
        opens = any(open_side(line.cell(at)) for line in (lines[0], lines[-1]))
        if opens or min(row.covers.start for row in table.rows) > 1:
            message = "no dice are named, so each number written is as likely as any other"
            report.note(table, table.rows[0].line, f"{message}; give --roll 2d6, say, to name them")


def _called(heading: str) -> str:
    return f"the column {quoted(heading)}" if heading else "the column of percentages"


def _say_weights(table: Table, heading: str, lines: list[Line], at: int, report: Report) -> None:
    """A weight may be in pounds, and percentages may be of something else."""
    amounts = [read_amount(cell) or Fraction() for cell in _column(lines, at)]
    if "weight" in heading.lower() or not (names_weight(heading) and is_whole(amounts)):
        message = f"{_called(heading)} was read as how likely each row is beside the others"
        report.note(table, table.line, f"{message}; give --no-weights if it is only text")


def weighted(
    table: Table, lines: list[Line], weight: int | None, read: ReadCell, report: Report
) -> None:
    """Gives each row as many numbers as its weight."""
    rows: dict[Row, Fraction] = {}
    # Among percentages, a cell with no sign is one too, and an empty one is no chance at all.
    percents = weight is not None and any(cell.endswith("%") for cell in _column(lines, weight))
    for line in lines:
        cells = [read(cell) for at, cell in enumerate(line.cells) if at != weight]
        row = Row(range(0), cells, line.number)
        written = "" if weight is None else line.cell(weight)
        if percents:
            amount = read_amount(written.removesuffix("%") + "%")
        else:
            amount = read_amount(written) if written else _ONE
        if amount is None:
            message = f"the weight {quoted(written)} is not a number, so this row is left out"
            report.warn(table, row, message, "range")
        elif amount and any(cells):
            rows[row] = amount
    start = 1
    for row, width in zip(rows, whole_numbers(list(rows.values())), strict=True):
        row.covers = range(start, start := start + width)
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
    if low == 0 and dice.plain and dice.bounds() == (1, high + 1):
        return parse_dice(f"{dice.plain.count}d{dice.plain.sides}{dice.constant - 1:+}")
    return dice
