"""Rolling on tables that may have gaps, overlaps and cycles."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from engine.core import limits
from engine.core.dice.chance import Stream
from engine.core.dice.notation import Dice
from engine.core.dice.totals import totals_between
from engine.core.faults import Fault, FileFault
from engine.core.text import one_line
from engine.solo.tables.model import Cell, Reference, Row, Table, Tables, Unrollable

# Stands where a limit stopped the rolling.
CUT = "…"
_TRIES = 20
_OVERLAPS = 100
_AMOUNT = re.compile(r"[+-]?[0-9][0-9.,]*+%?")
_BLANKS = ("", "-", "--", "–", "—")


def _width(row: Row, totals: Sequence[int] | None) -> int:
    """How many of the row's numbers the dice can roll."""
    covers = row.covers
    return len(totals_between(totals, covers.start, covers.stop) if totals else covers)


class Picker:
    """Finds the row for a roll without reading the whole table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows = sorted(table.rows, key=lambda row: row.covers.start)
        self._starts = [row.covers.start for row in self._rows]
        self._reaches = list(accumulate((row.covers.stop for row in self._rows), max))
        self._weights = list(accumulate(_width(row, table.totals) for row in self._rows))

    def covering(self, total: int) -> list[Row]:
        first, last = bisect_right(self._reaches, total), bisect_right(self._starts, total)
        near = {*range(first, last)[:_OVERLAPS], *range(first, last)[-_OVERLAPS:]}
        return [self._rows[at] for at in sorted(near) if total in self._rows[at].covers]

    def by_width(self, stream: Stream) -> Row:
        return self._rows[bisect_right(self._weights, stream.below(self._weights[-1]))]


class FileTables(Tables):
    def __init__(self, file: str, tables: list[Table], warnings: list[Fault]) -> None:
        super().__init__(file, (table.id for table in tables if not table.borrowed_from), warnings)
        self._pickers = {table.id: Picker(table) for table in tables}

    def _roll(self, id: str, stream: Stream) -> str:
        result = one_line(_Roll(self._pickers, stream).on(Reference(id), 0, set()))
        return result[: limits.STRING_LENGTH] + CUT * (len(result) > limits.STRING_LENGTH)


def _joined(texts: list[str], headings: list[str]) -> str:
    """Among several columns, a dash is an empty cell and a bare number needs its heading."""
    labels = [*headings, *[""] * len(texts)] if len(headings) > 1 else [""] * len(texts)
    shown = [
        f"{label} {text}".strip() if _AMOUNT.fullmatch(text) else text
        for label, text in zip(labels, texts, strict=False)
        if text not in _BLANKS
    ]
    return ", ".join(shown) or next(filter(None, texts), "")


class _Roll:
    """One result in the making, with what is left of its allowance."""

    def __init__(self, pickers: dict[str, Picker], stream: Stream) -> None:
        self._pickers = pickers
        self._stream = stream
        self._rolls = limits.TABLE_ROLLS
        self._characters = limits.STRING_LENGTH

    @property
    def _spent(self) -> bool:
        return self._rolls <= 0 or self._characters <= 0

    def on(self, reference: Reference, depth: int, seen: set[Row]) -> str:
        picker = self._pickers.get(reference.table)
        if picker is None:
            return self._words(reference.text)
        if picker.table.refusal:
            raise FileFault(picker.table.refusal)
        self._rolls -= 1
        if depth > limits.TABLE_DEPTH:
            return CUT
        times, results = reference.times, []
        for _ in range(times if isinstance(times, int) else self._total(times)):
            if self._spent:
                results.append(CUT)
                break
            row = self._pick(picker, reference.dice or picker.table.dice)
            for _ in range(_TRIES if reference.distinct else 0):
                if row not in seen:
                    break
                row = self._pick(picker, reference.dice or picker.table.dice)
            seen.add(row)
            results.append(self._told(row, picker.table, reference.column, depth + 1))
        return "; ".join(results)

    def _pick(self, picker: Picker, dice: Dice | None) -> Row:
        """A roll that falls in a gap is made again. Rows that overlap share their numbers."""
        for _ in range(_TRIES):
            if self._spent or dice is None:
                break
            if rows := picker.covering(self._total(dice)):
                return rows[0] if len(rows) == 1 else self._stream.pick(rows)
        self._rolls -= 1
        return picker.by_width(self._stream)

    def _total(self, dice: Dice) -> int:
        total, faces = dice.roll(self._stream.faces)
        self._rolls -= 1 + len(faces) // 100
        return total

    def _told(self, row: Row, table: Table, column: str, depth: int) -> str:
        seen = {row}
        further = []
        for reference in row.then:
            further.append(self.on(reference, depth, seen))
            if self._spent:
                break
        then = "; ".join(filter(None, further))
        # In a template only the words are wanted: "Sepulchre", not "Barrow: Sepulchre".
        if column and then:
            return then
        cells = row.cells
        if column and column in table.columns:
            cells = cells[table.columns.index(column) :][:1]
        elif column == "xy":
            # Dice Roller's roll on a grid, whose first column labels the rows.
            cells = [self._stream.pick(cells[1:] or cells)]
        self._characters -= len(cells)
        texts = [self._cell(cell, depth) for cell in cells]
        own = _joined(texts, table.headings if cells is row.cells else [])
        joint = " " if own.endswith((".", ":", "!", "?")) else ": "
        return joint.join(filter(None, (own, then)))

    def _cell(self, cell: Cell, depth: int) -> str:
        text = ""
        for piece in cell:
            if self._characters <= 0 or (self._spent and not isinstance(piece, str)):
                return text if text.endswith(CUT) else text + CUT
            if isinstance(piece, Unrollable):
                text += self._words(piece.text)
            elif isinstance(piece, Reference):
                text += self.on(piece, depth, set())
            else:
                text += self._words(piece if isinstance(piece, str) else str(self._total(piece)))
        return text.strip()

    def _words(self, text: str) -> str:
        self._characters -= len(text) + 1
        return text
