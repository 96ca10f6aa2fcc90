"""Finding what is wrong with a file's tables. Whatever can still be rolled is kept."""

from collections.abc import Sequence

from attrs import Factory, define

from engine.core import limits
from engine.core.dice.notation import Dice
from engine.core.dice.totals import TooManyTotals, totals_between
from engine.core.faults import Fault, FileFault
from engine.core.text import one_line
from engine.solo.tables.model import Row, Table, Unrollable
from engine.solo.tables.overrides import NO_OVERRIDES, Overrides

OTHER_DICE = "give --roll to roll the table with others"
_TOTALS_IN_A_ROW = 20


@define
class Report:
    file: str
    warnings: list[Fault] = Factory(list)
    rows: int = 0
    overrides: Overrides = NO_OVERRIDES

    def warn(self, table: Table, row: Row | None, message: str, code: str) -> None:
        self._keep(self._fault(table, row, message, code, "warning"))

    def note(self, table: Table, line: int, message: str) -> None:
        """Says how something ambiguous was read, and how to overrule that."""
        self._keep(Fault(message, table.borrowed_from or self.file, line, 1, "reading", "note"))

    def refuse(self, table: Table, row: Row | None, message: str) -> None:
        """The file's other tables can still be rolled."""
        table.refusal = self._fault(table, row, message, "dice", "error")
        self.warn(table, row, message, "dice")

    def _fault(self, table: Table, row: Row | None, message: str, code: str, grade: str) -> Fault:
        where = f"in '{table.id}'{f', row {row.number}' if row and row.number else ''}"
        file, line = table.borrowed_from or self.file, row.line if row else table.line
        return Fault(f"{where}: {message}", file, line, 1, code, grade)

    def _keep(self, fault: Fault) -> None:
        if len(self.warnings) < limits.REPORTED_FAULTS:
            self.warnings.append(fault)

    def refusal(self, message: str, line: int = 0, code: str = "invalid") -> FileFault:
        return FileFault(Fault(message, self.file, line, 1, code))

    def count(self, rows: int) -> None:
        self.rows += rows
        if self.rows > limits.TABLE_ROWS:
            raise self.refusal(f"over the limit of {limits.TABLE_ROWS:,} rows", code="limit")


def quoted(text: str) -> str:
    text = one_line(text[:200])
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"


def vetted(tables: list[Table], report: Report) -> list[Table]:
    kept: dict[str, Table] = {}
    repeats: dict[str, int] = {}
    for table in tables:
        if not table.rows:
            report.warn(table, None, "it has no row that can be rolled", "empty")
            continue
        if (id := table.id) in kept:
            while table.id in kept:
                repeats[id] = repeats.get(id, 1) + 1
                table.id = f"{id}-{repeats[id]}"
            report.warn(table, None, f"an earlier table has the id '{id}'", "duplicate")
        kept[table.id] = table
    for table in kept.values():
        if table.dice and not table.refusal:
            _list_totals(table, table.dice, report)
        if not table.refusal:
            _vet_ranges(table, report)
        for row in table.rows:
            _vet_references(table, row, kept, report)
    _vet_cycles(kept, report)
    return list(kept.values())


def _list_totals(table: Table, dice: Dice, report: Report) -> None:
    """Open-ended dice are followed a little past the last number that a row names."""
    ends = (abs(end) for row in table.rows for end in (row.covers[0], row.covers[-1]))
    furthest = max((end for end in ends if end < limits.INTEGER), default=0)
    try:
        totals = dice.possible(dice.scale + furthest * dice.open_ended)
    except TooManyTotals as error:
        report.count(limits.TOTALS // _TOTALS_IN_A_ROW)
        report.refuse(table, None, f"{error}, so the table is not rolled")
        return
    report.count(0 if isinstance(totals, range) else len(totals) // _TOTALS_IN_A_ROW)
    if any(totals_between(totals, row.covers.start, row.covers.stop) for row in table.rows):
        table.totals = totals
    else:
        report.refuse(table, None, f"{dice.notation} cannot roll any row; {OTHER_DICE}")


def _vet_ranges(table: Table, report: Report) -> None:
    rows = sorted(table.rows, key=lambda row: row.covers.start)
    totals = table.totals or range(rows[0].covers.start, max(row.covers.stop for row in rows))
    following = min(totals[0], rows[0].covers.start)
    for row in rows:
        start, stop = row.covers.start, row.covers.stop
        if start < following:
            shared = _span(range(start, min(stop, following)))
            report.warn(table, row, f"this row overlaps another at {shared}", "overlap")
        elif gap := totals_between(totals, following, start):
            report.warn(table, row, f"there is a gap: no row covers {_span(gap)}", "gap")
        if table.dice and not totals_between(totals, start, stop):
            never = f"{table.dice.notation} cannot roll {_span(row.covers)}"
            report.warn(table, row, f"{never}, so this row never comes up", "unreachable")
        following = max(following, stop)
    if gap := totals_between(totals, following, totals[-1] + 1):
        report.warn(table, rows[-1], f"there is a gap: no row covers {_span(gap)}", "gap")


def _span(numbers: Sequence[int]) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"


def _vet_references(table: Table, row: Row, tables: dict[str, Table], report: Report) -> None:
    broken = [each for each in row.references() if each.table not in tables]
    for name in dict.fromkeys(each.text or each.table for each in broken):
        message = f"{quoted(name)} leads nowhere: no such table was found"
        report.warn(table, row, message, "reference")
    for piece in (piece for cell in row.cells for piece in cell if isinstance(piece, Unrollable)):
        message = f"the dice {quoted(piece.text)} cannot be rolled, so the row gives them as text"
        report.warn(table, row, message, "dice")
    if broken and row.otherwise is not None:
        row.cells, row.then = row.otherwise, []


def _vet_cycles(tables: dict[str, Table], report: Report) -> None:
    """A table can end if one of its rows rolls only on tables that can."""
    needs: dict[Row, set[str]] = {}
    waiting: dict[str, list[tuple[str, Row]]] = {}
    for table in tables.values():
        for row in table.rows:
            needs[row] = {each.table for each in row.references() if each.table in tables}
            for id in needs[row]:
                waiting.setdefault(id, []).append((table.id, row))
    ending = [id for id, table in tables.items() if not all(needs[row] for row in table.rows)]
    ends = set(ending)
    while ending:
        id = ending.pop()
        for owner, row in waiting.get(id, ()):
            needs[row].discard(id)
            if not needs[row] and owner not in ends:
                ends.add(owner)
                ending.append(owner)
    for id, table in tables.items():
        if id not in ends:
            message = "its nested rolls go round in a cycle, so they are cut short"
            report.warn(table, table.rows[0], message, "cycle")
