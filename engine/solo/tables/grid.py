"""Making a table of rows and columns, whichever kind of file they were cut from.

What gives the rows their chances is the first of these that the grid has: a column of ranges, a
first column of playing cards, a column of weights or percentages, or nothing, in which case the
rows are alike. The other columns are the text. Every row ends up covering a range of numbers, so
rolling knows only the one kind of table.
"""

from collections.abc import Collection
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from attrs import define

from engine.core.dice.notation import BadDice, Dice, parse_dice
from engine.solo.tables import numbers
from engine.solo.tables.dice import dice_in, names_roll, read_dice, totals_under
from engine.solo.tables.markup import plain_text
from engine.solo.tables.model import OTHER_DICE, RandomTable, ReadCell, TableFile, TableRow, quoted
from engine.solo.tables.numbers import is_date, names_weight, read_amount, read_range

# The headings of a column that holds the upper ends of the ranges.
_UPPER = ("max", "to", "high")
_WIDEST = 50


class SourceLine(NamedTuple):
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return self.cells[0]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@define
class Grid:
    header: list[str]
    lines: list[SourceLine]

    def heading(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def column(self, at: int) -> list[str]:
        return [line.cell(at) for line in self.lines]

    def without_total(self) -> "Grid":
        last = (cell.lower().strip("*:") for line in self.lines[-1:] for cell in line.cells)
        return Grid(self.header, self.lines[:-1]) if {"total", "sum"} & {*last} else self

    @cached_property
    def width(self) -> int:
        return max((len(line.cells) for line in self.lines), default=0)

    @cached_property
    def has_cards(self) -> bool:
        cards = all(len(line.cells) > 1 and numbers.cards_in(line.text) for line in self.lines)
        return cards and numbers.are_cards(self.column(0))

    @cached_property
    def weight_column(self) -> int | None:
        """The column of weights or percentages, beside which there must be one of text."""
        columns = range(min(self.width, _WIDEST) if self.width > 1 else 0)
        likeliest = sorted(columns, key=lambda at: not names_weight(self.heading(at)))
        cells = self.without_total().column
        return next((n for n in likeliest if numbers.are_weights(self.heading(n), cells(n))), None)

    @cached_property
    def roll_column(self) -> int | None:
        """The column of ranges: one that is headed as such, or else the first if it is numbers."""

        def share(at: int) -> float:
            cells = [cell for line in self.lines[:200] if (cell := line.cell(at))]
            return sum(bool(read_range(c) or is_date(c)) for c in cells) / max(len(cells), 1)

        if self.width < 2 or self.has_cards:
            return None
        for at, heading in enumerate(self.header[:_WIDEST]):
            if names_roll(heading) and share(at) and at != self.weight_column:
                return at
        first = self.heading(0).lower()
        if self.weight_column == 0 or first in ("date", "day", "year"):
            return None
        return 0 if share(0) >= (1 if first in ("card", "cards") else 0.5) else None

    def unfolded(self) -> "Grid":
        """A long table is often printed in parts, side by side. This puts them in one column."""
        names = [heading.lower() for heading in self.header]
        if names[:1] and names[0] in names[2:] and names[0] != names[1]:
            return self._cut(names.index(names[0], 1))
        # With no heading to go by, the ranges of all the parts must count up together.
        period = max(len(names), 2)
        if self.width > period and self.width % period == 0:
            cut = self._cut(period)
            if cut.width > 1 and numbers.count_up([read_range(cell) for cell in cut.column(0)]):
                return cut
        return self

    def _cut(self, period: int) -> "Grid":
        parts = (
            SourceLine(line.number, line.cells[start : start + period])
            for line in self.lines
            for start in range(0, len(line.cells), period)
        )
        return Grid(self.header[:period], [part for part in parts if any(part.cells)])


@define
class GridReader:
    """Fills in a table's rows, dice and columns."""

    table: RandomTable
    file: TableFile
    read_cell: ReadCell

    def read(self, grid: Grid) -> RandomTable:
        weight = grid.weight_column if self.file.overrides.weights else None
        if (at := grid.roll_column) is not None:
            self._by_ranges(grid if at else grid.unfolded(), at, weight)
        elif grid.has_cards:
            self.by_weights(grid, 0, [str(numbers.cards_in(cell)) for cell in grid.column(0)])
        elif weight is not None:
            grid = grid.without_total()
            self._note_weights(grid.heading(weight), grid.column(weight))
            self.by_weights(grid, weight, grid.column(weight))
        else:
            self.by_weights(grid, None, [""] * len(grid.lines))
            self._by_order(grid.heading(0) if names_roll(grid.heading(0)) else "")
        return self.table

    def _rows(self, grid: Grid, hidden: Collection[int | None]) -> list[TableRow]:
        """One for each line, of the columns that are text. They cover no numbers yet."""

        def shown(cells: list[str]) -> list[str]:
            return [cell for at, cell in enumerate(cells) if at not in hidden]

        self.table.headings = [plain_text(heading) for heading in shown(grid.header)]
        self.table.columns = [heading.lower() for heading in self.table.headings]
        return [TableRow(list(map(self.read_cell, shown(x.cells))), x.number) for x in grid.lines]

    def _note(self, line: int, message: str) -> None:
        self.file.note(line, message, self.table.borrowed_from)

    def _dice(self, heading: str) -> Dice | None:
        try:
            dice = self.file.overrides.dice or read_dice(heading)
            # Raises for dice whose totals cannot be worked out, which ranges need.
            return dice if dice and dice.bounds() else None
        except BadDice:
            bad = quoted(dice_in(heading).removeprefix("dice: "))
            self.file.disable(self.table, None, f"the dice {bad} cannot be rolled; {OTHER_DICE}")
            return None

    def _by_order(self, heading: str) -> None:
        """Rows with no ranges, under dice, stand for the totals in order."""
        table, dice = self.table, self._dice(heading)
        if not dice or not table.rows or (dice.plain and dice.plain.count == 1):
            return
        if len(totals := totals_under(heading, dice)) == len(table.rows):
            table.dice = dice
            for row, total in zip(table.rows, totals, strict=True):
                row.covers = range(total, total + 1)
        else:
            message = f"the rows have no ranges, and do not fit {dice.notation} one each"
            self.file.disable(table, None, message)

    def _by_ranges(self, grid: Grid, at: int, weight: int | None) -> None:
        table, warn = self.table, self.file.warn
        upper = at + (grid.heading(at + 1).lower() in _UPPER)
        # With no other column, what looked like weights is the text.
        weight = weight if grid.width > 2 + upper - at else None
        if weight is not None:
            message = f"the ranges give the chances, so {_called(grid.heading(weight))}"
            self._note(table.line, f"{message} was left out; give --no-weights to show it")
        table.dice = self._dice(grid.heading(at))
        for row, line in zip(self._rows(grid, (at, upper, weight)), grid.lines, strict=True):
            written = line.cell(at)
            written += f"-{line.cell(upper) or written}" if upper > at else ""
            if not (covers := read_range(written)):
                cause = f"{quoted(written)} is not a range" if written else "it has no range"
                cause += ", but a date, as a spreadsheet makes of one" if is_date(written) else ""
                warn(table, row, f"{cause}, so this row never comes up", "range")
            elif any(cell for n, cell in enumerate(line.cells) if n not in (at, upper, weight)):
                row.covers = numbers.open_end(written, covers, table.dice)
                table.rows.append(row)
            else:
                warn(table, row, "this row has no text, so it never comes up", "empty")
        if table.rows and not self.file.overrides.dice:
            table.dice = _fitted(table.dice, table.rows)
        if table.rows and not table.dice and not table.refusal:
            opens = any(numbers.open_side(grid.lines[end].cell(at)) for end in (0, -1))
            if opens or min(row.covers.start for row in table.rows) > 1:
                message = "no dice are named, so each number written is as likely as any other"
                self._note(table.rows[0].line, f"{message}; give --roll 2d6, say, to name them")

    def _note_weights(self, heading: str, cells: list[str]) -> None:
        """A weight may be in pounds, and percentages may be of something else."""
        chances = names_weight(heading) and "weight" not in heading.lower()
        if not (chances and numbers.is_whole([read_amount(c) or Fraction() for c in cells])):
            message = f"{_called(heading)} was read as how likely each row is beside the others"
            self._note(self.table.line, f"{message}; give --no-weights if it is only text")

    def by_weights(self, grid: Grid, hidden: int | None, weights: list[str]) -> None:
        """Gives each row as many numbers as its weight. `hidden` is the column they came from."""
        # Among percentages, a cell with no sign is one too, and an empty one is no chance at all.
        sign = "%" if any(cell.endswith("%") for cell in weights) else ""
        amounts = {w: read_amount(w.removesuffix("%") + sign or "1") for w in set(weights)}
        kept: dict[TableRow, Fraction] = {}
        for row, written in zip(self._rows(grid, [hidden]), weights, strict=True):
            if (amount := amounts[written]) is None:
                message = f"the weight {quoted(written)} is not a number, so this row is left out"
                self.file.warn(self.table, row, message, "range")
            elif amount and any(row.cells):
                if hidden is not None and not written:
                    self.file.warn(self.table, row, "this row has no weight, so it has 1", "range")
                kept[row] = amount
        start = 1
        for row, width in zip(kept, numbers.whole_numbers(list(kept.values())), strict=True):
            row.covers = range(start, start := start + width)
        self.table.rows = list(kept)


def _called(heading: str) -> str:
    return f"the column {quoted(heading)}" if heading else "the column of percentages"


def _fitted(dice: Dice | None, rows: list[TableRow]) -> Dice | None:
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
