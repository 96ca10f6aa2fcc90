"""Plain lists, with one entry on each line."""

import re

from engine.core.text import one_line
from engine.solo.tables.grids import Line, grid_table, plain_cell
from engine.solo.tables.model import Table
from engine.solo.tables.ranges import read_range
from engine.solo.tables.vetting import Report

_MARKER = re.compile(r"^(?:[-*+•]|[0-9]{1,6}[.)])\s+")
_NUMBERED = re.compile(r"([0-9]{1,9}(?: ?[-–—] ?[0-9]{1,9})?)([.):]?)\s+(?:[-–—] )?(.+)")


def list_table(id: str, text: str, report: Report) -> Table:
    """Bullets and numbering are not part of an entry."""
    report.count(text.count("\n"))
    entries = [(at, one_line(line).strip()) for at, line in enumerate(text.split("\n"), 1)]
    entries = [(at, entry) for at, entry in entries if entry and not re.match("#+ ", entry)]
    numbered = [(at, found) for at, entry in entries if (found := _NUMBERED.fullmatch(entry))]
    ranged = [found for _, found in numbered if not found[1].isdigit()]
    # "1-3 rats" is an entry, unless the lines count up from the start as a table's do.
    if ranged and len(numbered) == len(entries) > 1 and _count_up([f[1] for _, f in numbered]):
        lines = [Line(at, [found[1], found[3]]) for at, found in numbered]
    else:
        lines = [Line(at, [_MARKER.sub("", entry)]) for at, entry in entries]
    return grid_table(Table(id, []), [], lines, plain_cell, report)


def _count_up(cells: list[str]) -> bool:
    first, second, *_ = ranges = [read_range(cell) for cell in cells]
    starts = [covers.start for covers in ranges if covers]
    from_the_start = first and second and first.start <= 2 and second.start == first.stop
    return bool(from_the_start) and starts == sorted(starts)
