"""Rolling on tables that may have gaps, overlaps and cycles.

Other people's tables are rolled as they are, so each result has an allowance of rolls, characters
and depth. When it runs out, the result ends in "…" instead of failing.
"""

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
from engine.solo.tables.model import Cell, RandomTable, Reference, TableRow, Tables, Unrollable

# Stands where a limit stopped the rolling.
_CUT = "…"
_TRIES = 20
_OVERLAPS = 100
_AMOUNT = re.compile(r"[+-]?[0-9][0-9.,]*+%?")
_BLANKS = ("", "-", "--", "–", "—")


class _RowIndex:
    """Finds the row for a roll without reading the whole table."""

    def __init__(self, table: RandomTable) -> None:
        self.table = table
        self._rows = sorted(table.rows, key=lambda row: row.covers.start)
        self._starts = [row.covers.start for row in self._rows]
        # The furthest that any row so far goes, which only rises even where rows overlap.
        self._reaches = list(accumulate((row.covers.stop for row in self._rows), max))
        covered: list[Sequence[int]] = [row.covers for row in self._rows]
        if table.totals:
            covered = [totals_between(table.totals, each[0], each[-1] + 1) for each in covered]
        self._weights = list(accumulate(map(len, covered)))

    def covering(self, total: int) -> list[TableRow]:
        first, last = bisect_right(self._reaches, total), bisect_right(self._starts, total)
        near = {*range(first, last)[:_OVERLAPS], *range(first, last)[-_OVERLAPS:]}
        return [self._rows[at] for at in sorted(near) if total in self._rows[at].covers]

    def by_width(self, stream: Stream) -> TableRow:
        return self._rows[bisect_right(self._weights, stream.below(self._weights[-1]))]


class FileTables(Tables):
    def __init__(self, file: str, tables: list[RandomTable], warnings: list[Fault]) -> None:
        super().__init__(file, (table.id for table in tables if not table.borrowed_from), warnings)
        self._indexes = {table.id: _RowIndex(table) for table in tables}

    def _roll(self, id: str, stream: Stream) -> str:
        result = one_line(_Roll(self._indexes, stream).on(Reference(id), 0, set()))
        return result[: limits.STRING_LENGTH] + _CUT * (len(result) > limits.STRING_LENGTH)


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

    def __init__(self, indexes: dict[str, _RowIndex], stream: Stream) -> None:
        self._indexes = indexes
        self._stream = stream
        self._rolls = limits.TABLE_ROLLS
        self._characters = limits.STRING_LENGTH

    @property
    def _spent(self) -> bool:
        return self._rolls <= 0 or self._characters <= 0

    def on(self, reference: Reference, depth: int, seen: set[TableRow]) -> str:
        index = self._indexes.get(reference.table)
        if index is None:
            return self._charged(reference.text)
        if index.table.refusal:
            raise FileFault(index.table.refusal)
        self._rolls -= 1
        if depth > limits.TABLE_DEPTH:
            return _CUT
        times, results = reference.times, []
        for _ in range(times if isinstance(times, int) else self._total(times)):
            if self._spent:
                results.append(_CUT)
                break
            for _ in range(1 + _TRIES * reference.distinct):
                row = self._pick(index, reference.dice or index.table.dice)
                if row not in seen:
                    break
            seen.add(row)
            results.append(self._text_of(row, index.table, reference.column, depth + 1))
        return "; ".join(results)

    def _pick(self, index: _RowIndex, dice: Dice | None) -> TableRow:
        """A roll that falls in a gap is made again. Rows that overlap share their numbers."""
        for _ in range(_TRIES):
            if self._spent or dice is None:
                break
            if rows := index.covering(self._total(dice)):
                return rows[0] if len(rows) == 1 else self._stream.pick(rows)
        self._rolls -= 1
        return index.by_width(self._stream)

    def _total(self, dice: Dice) -> int:
        total, faces = dice.roll(self._stream.faces)
        self._rolls -= 1 + len(faces) // 100
        return total

    def _text_of(self, row: TableRow, table: RandomTable, column: str, depth: int) -> str:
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
                return text if text.endswith(_CUT) else text + _CUT
            if isinstance(piece, Unrollable):
                text += self._charged(piece.text)
            elif isinstance(piece, Reference):
                text += self.on(piece, depth, set())
            else:
                text += self._charged(piece if isinstance(piece, str) else str(self._total(piece)))
        return text.strip()

    def _charged(self, text: str) -> str:
        self._characters -= len(text) + 1
        return text
