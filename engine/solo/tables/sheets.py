"""CSV and TSV as spreadsheets save them.

The delimiter is the one that best cuts the first rows, and Python's `csv` does the cutting. If
most rows then start with a figure, the sheet has ranges: a row without one is a title or a header,
and a new header starts another table. If not, the sheet is one list, and whether its first row is
a header has to be guessed, which a note says. Each table goes on as a `Grid`.
"""

import csv
import io
import re
from collections import deque
from contextlib import suppress
from itertools import islice, pairwise

from engine.core import limits
from engine.core.dice.notation import BadDice
from engine.core.faults import Fault, FileFault
from engine.core.text import one_line, slug
from engine.solo.tables.dice import dice_in, names_roll, read_dice
from engine.solo.tables.grid import Grid, GridReader, SourceLine
from engine.solo.tables.markup import plain_cell
from engine.solo.tables.model import CELLS_IN_A_ROW, RandomTable, TableFile, quoted
from engine.solo.tables.numbers import is_date, names_weight, read_amount, read_range

_HEADINGS = re.compile(r"(?:result|name|text|item|outcome|description|value|weight)s?|entry|date")
# How spreadsheets count the days from 2000 to 2060.
_DAY_NUMBERS = range(36_526, 58_440)
_SAMPLE = 200
# How many rows may stand above the first entry.
_TITLES = 10


def is_sheet(text: str) -> bool:
    """Whether a file of no known kind has a column of ranges."""
    rows = [line for line in text.split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]
    tabbed = sum("\t" in row and bool(read_range(row.partition("\t")[0])) for row in rows)
    headed = any(re.match(r'"?\d*[dD](\d+|%)"?[,;\t]', row[:30]) for row in rows[:5])
    # Two columns pasted from a book may have rows that run on over several lines.
    wrapped = any("\t" in row and "\t" not in after for row, after in pairwise(rows))
    if wrapped and '"' not in text and all(row.count("\t") < 2 for row in rows):
        return False
    return headed or tabbed * 2 > len(rows)


def sheet_tables(text: str, file: TableFile) -> list[RandomTable]:
    file.count(text.count("\n"))
    if named := re.match(r'"?sep=([^\n"])"?\n', text):
        delimiter, text = named[1], text[named.end() - 1 :]
    else:
        delimiter = max("\t;,|", key=lambda delimiter: _fitness(text, delimiter))
    lines = _lines(text, delimiter, file)
    ranged = _has_ranges(lines)
    if ranged and file.overrides.header and _is_data(lines[0]):
        lines = lines[1:]
    stacked = _stacked(lines) if ranged else [("", _list(lines, file))] if lines else []
    tables = []
    for title, grid in stacked:
        if grid.lines:
            _refuse_dates(grid, file)
            id = slug(title) or slug(grid.heading(1)) if len(stacked) > 1 else ""
            table = RandomTable(id or file.stem, grid.lines[0].number)
            tables.append(GridReader(table, file, plain_cell).read(grid))
    return tables


def _is_number(cell: str) -> bool:
    return bool(read_range(cell) or is_date(cell) or read_amount(cell))


def _fitness(text: str, delimiter: str) -> tuple[int, int, bool]:
    """The right delimiter cuts off the most ranges, or else cuts the most rows alike."""
    reader = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [row for row in islice(reader, _SAMPLE) if "".join(row).strip()]
    except csv.Error:
        rows = []
    cut = [row for row in rows if len(row) > 1]
    ranges = sum(any(map(_is_number, row[:3])) for row in cut)
    widths = [len(row) for row in cut]
    alike = max(map(widths.count, widths), default=0)
    most = len(rows) / 2
    return ranges * (ranges >= most), alike * (alike > most), delimiter == ","


def _has_bare_quotes(text: str, delimiter: str) -> bool:
    """A TSV that was typed or pasted has quotation marks that are just part of its words."""
    if delimiter != "\t" or '"' not in text:
        return False
    try:
        deque(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True), maxlen=0)
    except csv.Error:
        return True
    return False


def _lines(text: str, delimiter: str, file: TableFile) -> list[SourceLine]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=delimiter != " ",
        quoting=csv.QUOTE_NONE if _has_bare_quotes(text, delimiter) else csv.QUOTE_MINIMAL,
    )
    lines, start = [], 1
    source = text.split("\n")
    try:
        for cells in reader:
            spanned = source[start - 1 : reader.line_num]
            if len(spanned) > 1 and "".join(spanned).count('"') % 2:
                raise file.refusal("a quotation mark in this row is never closed", start)
            file.count(len(cells) // CELLS_IN_A_ROW)
            if any(tidy := [one_line(cell).strip() for cell in cells]) and tidy[0][:3] != "```":
                while not tidy[-1]:
                    tidy.pop()
                lines.append(SourceLine(start, tidy))
            start = reader.line_num + 1
    except csv.Error as error:
        raise file.refusal(f"this row cannot be read: {error}", start) from None
    # A table need not start in the first column, though its title may.
    wide = [line for line in lines if len(line.cells) > 1] or lines
    margin = min((next(at for at, c in enumerate(line.cells) if c) for line in wide), default=0)
    return [SourceLine(line.number, line.cells[margin:] or line.cells) for line in lines]


def _is_data(line: SourceLine) -> bool:
    return len(line.cells) > 1 and _is_number(line.text)


def _is_header(line: SourceLine, stem: str) -> bool:
    if _is_data(line) or any(map(read_range, line.cells[:3])):
        return False
    return any(
        _HEADINGS.fullmatch(cell.lower())
        or names_roll(cell)
        or names_weight(cell)
        or stem in (slug(cell), slug(cell) + "s")
        for cell in line.cells[:10]
    )


def _has_ranges(lines: list[SourceLine]) -> bool:
    """One entry that starts "1,000" does not make a list into a table of ranges."""
    if any(Grid([], lines[at:]).has_cards for at in range(_TITLES) if len(lines) > 2 * at):
        return False
    if any(names_roll(line.text) for line in lines[:_TITLES]):
        return any(map(_is_data, lines))
    return bool(lines) and sum(map(_is_data, lines)) * 2 >= len(lines)


def _list(lines: list[SourceLine], file: TableFile) -> Grid:
    """With no ranges to go by, the first row could be a header or an entry."""
    wide = sum(len(line.cells) > 1 for line in lines) * 2 > len(lines)
    # What is above a header is a title only if it is narrower.
    tops = [
        at
        for at, line in enumerate(lines[:_TITLES])
        if all(len(x.cells) < len(line.cells) for x in lines[:at])
    ]
    # Over several columns, a lone word is a title, unless it names the dice.
    tops = [at for at in tops if not wide or _headings(lines[at])]
    known = [at for at in tops if _is_header(lines[at], file.stem)]
    known += [at for at in range(1, min(_TITLES, len(lines))) if _heads_weights(lines, at)]
    top = known[-1] if known else next((at for at in tops if len(lines[at].cells) > 1), 0) * wide
    headed = file.overrides.header
    if headed is None:
        headed = _guess_header(lines[top:], bool(known), wide, file) if lines[1:] else bool(known)
    elif not headed:
        top = 0
    return Grid(lines[top].cells, lines[top + 1 :]) if headed else Grid([], lines[top:])


def _heads_weights(lines: list[SourceLine], at: int) -> bool:
    """A row that names a column of weights, with none above it, is the header under any title."""
    if not any(map(names_weight, lines[at].cells)):
        return False
    column = Grid(lines[at].cells, lines[at + 1 :]).weight_column
    if column is None or not names_weight(lines[at].cell(column)):
        return False
    return not any(_is_number(line.cell(column)) for line in lines[:at])


def _guess_header(lines: list[SourceLine], known: bool, wide: bool, file: TableFile) -> bool:
    """`known` says that the first line has a word such as "Name", which could also be an entry."""
    first, cards = lines[0], Grid([], lines).has_cards
    headed = known or (wide and not cards and not any(map(_is_number, first.cells)))
    sure = len(first.cells) > 1 if known else cards
    if not sure and not Grid([], lines[1:]).has_cards and not names_roll(first.text):
        read = f"the first row, {quoted(', '.join(first.cells))}, was read as"
        if headed:
            file.note(first.number, f"{read} a header; give --no-header if it is an entry")
        else:
            file.note(first.number, f"{read} an entry; give --header if it is a header")
    return headed


def _stacked(lines: list[SourceLine]) -> list[tuple[str, Grid]]:
    """Each table of a sheet with ranges, and its title."""
    tables: list[tuple[str, Grid]] = []
    # The table being read, and the lines with no figure since its last row.
    grid = Grid([], [])
    above: list[SourceLine] = []
    for line in lines:
        if not _is_data(line):
            above.append(line)
            continue
        headers = [x for x in above if len(x.cells) > 1 and names_roll(x.text)]
        if not tables or (headers and (len(above) > 1 or headers[-1].cells != grid.header)):
            likely = headers or [x for x in above if len(x.cells) > 1] or above
            at = above.index(likely[-1]) if likely else 0
            grid.lines += above[: max(at - 1, 0)]
            grid = Grid(_headings(above[at]) if above else [], above[at + 1 :])
            tables.append((above[at - 1].text if at else "", grid))
        else:
            # A header that is only repeated, at the top of a page, is not a row.
            grid.lines += (x for x in above if x.cells != grid.header)
        grid.lines.append(line)
        above = []
    grid.lines += above
    return tables


def _headings(header: SourceLine) -> list[str]:
    """A lone title heads nothing, unless it names the dice."""
    return header.cells if len(header.cells) > 1 or dice_in(header.text) else []


def _refuse_dates(grid: Grid, file: TableFile) -> None:
    """Which range a date once was depends on the spreadsheet's language, so it is not guessed."""
    at, lines = grid.roll_column, grid.lines
    if at is None:
        return
    starts = [covers.start if (covers := read_range(x.cell(at))) else 0 for x in lines]
    # A date may also be saved as its day number, which stands out only among small numbers.
    small = len(lines) < 1000 and 0 < min(starts) < 1000
    with suppress(BadDice):
        if dice := read_dice(grid.heading(at)):
            small = dice.bounds()[1] <= 1000
    small = small and not any(1000 < start < _DAY_NUMBERS.start for start in starts)
    cause = (
        "is a date: a spreadsheet has turned this row's range into one. "
        "Format the column as text, and type the range again"
    )
    faults = [
        Fault(f"{quoted(line.cell(at))} {cause}", file.name, line.number, 1, "date")
        for line, start in zip(lines, starts, strict=True)
        if is_date(line.cell(at)) or (small and start in _DAY_NUMBERS)
    ]
    if faults:
        raise FileFault(*faults[: limits.REPORTED_FAULTS])
