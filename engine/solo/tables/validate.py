"""Finding what is wrong with a file's tables. Whatever can still be rolled is kept."""

from collections import defaultdict
from collections.abc import Sequence

from engine.core import limits
from engine.core.dice.notation import Dice
from engine.core.dice.totals import TooManyTotals, totals_between
from engine.solo.tables.model import (
    OTHER_DICE,
    RandomTable,
    TableFile,
    TableRow,
    Unrollable,
    quoted,
)

# Listing this many totals is about as much work as reading a row, and counts as one.
_TOTALS_IN_A_ROW = 20


def validated(tables: list[RandomTable], file: TableFile) -> list[RandomTable]:
    kept: dict[str, RandomTable] = {}
    repeats: dict[str, int] = defaultdict(lambda: 1)
    for table in tables:
        if not table.rows:
            file.warn(table, None, "it has no row that can be rolled", "empty")
            continue
        if (id := table.id) in kept:
            while table.id in kept:
                repeats[id] += 1
                table.id = f"{id}-{repeats[id]}"
            file.warn(table, None, f"an earlier table has the id '{id}'", "duplicate")
        kept[table.id] = table
    needs: list[tuple[str, set[str]]] = []
    for table in kept.values():
        if table.dice and not table.refusal:
            _list_totals(table, table.dice, file)
        if not table.refusal:
            _check_ranges(table, file)
        needs += ((table.id, _check_references(table, row, kept, file)) for row in table.rows)
    for id in _endless(needs):
        message = "its nested rolls go round in a cycle, so they are cut short"
        file.warn(kept[id], kept[id].rows[0], message, "cycle")
    return list(kept.values())


def _list_totals(table: RandomTable, dice: Dice, file: TableFile) -> None:
    """Open-ended dice are followed a little past the last number that a row names."""
    ends = (abs(end) for row in table.rows for end in (row.covers[0], row.covers[-1]))
    furthest = max((end for end in ends if end < limits.INTEGER), default=0)
    try:
        totals = dice.possible(dice.scale + furthest * dice.open_ended)
    except TooManyTotals as error:
        file.count(limits.TOTALS // _TOTALS_IN_A_ROW)
        file.disable(table, None, f"{error}, so the table is not rolled")
        return
    file.count(0 if isinstance(totals, range) else len(totals) // _TOTALS_IN_A_ROW)
    if any(totals_between(totals, row.covers.start, row.covers.stop) for row in table.rows):
        table.totals = totals
    else:
        file.disable(table, None, f"{dice.notation} cannot roll any row; {OTHER_DICE}")


def _check_ranges(table: RandomTable, file: TableFile) -> None:
    rows = sorted(table.rows, key=lambda row: row.covers.start)
    totals = table.totals or range(rows[0].covers.start, max(row.covers.stop for row in rows))
    following = min(totals[0], rows[0].covers.start)
    for row in rows:
        start, stop = row.covers.start, row.covers.stop
        if start < following:
            shared = _span(range(start, min(stop, following)))
            file.warn(table, row, f"this row overlaps another at {shared}", "overlap")
        elif gap := totals_between(totals, following, start):
            file.warn(table, row, f"there is a gap: no row covers {_span(gap)}", "gap")
        if table.dice and not totals_between(totals, start, stop):
            never = f"{table.dice.notation} cannot roll {_span(row.covers)}"
            file.warn(table, row, f"{never}, so this row never comes up", "unreachable")
        following = max(following, stop)
    if gap := totals_between(totals, following, totals[-1] + 1):
        file.warn(table, rows[-1], f"there is a gap: no row covers {_span(gap)}", "gap")


def _span(numbers: Sequence[int]) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"


def _check_references(
    table: RandomTable, row: TableRow, tables: dict[str, RandomTable], file: TableFile
) -> set[str]:
    """Gives the tables that the row is left rolling on."""
    references = row.references()
    broken = [each for each in references if each.table not in tables]
    for name in dict.fromkeys(each.text or each.table for each in broken):
        message = f"{quoted(name)} leads nowhere: no such table was found"
        file.warn(table, row, message, "reference")
    for piece in (piece for cell in row.cells for piece in cell if isinstance(piece, Unrollable)):
        message = f"the dice {quoted(piece.text)} cannot be rolled, so the row gives them as text"
        file.warn(table, row, message, "dice")
    if broken and row.otherwise is not None:
        row.cells, row.then, references = row.otherwise, [], []
    return {each.table for each in references if each.table in tables}


def _endless(needs: list[tuple[str, set[str]]]) -> list[str]:
    """A table can end if one of its rows rolls only on tables that can."""
    waiting = defaultdict(list)
    for owner, needed in needs:
        for id in needed:
            waiting[id].append((owner, needed))
    ending = [owner for owner, needed in needs if not needed]
    for id in ending:
        for owner, needed in waiting.pop(id, ()):
            needed.remove(id)
            ending += [] if needed else [owner]
    can_end = set(ending)
    return list(dict.fromkeys(owner for owner, _ in needs if owner not in can_end))
