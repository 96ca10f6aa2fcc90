"""CSV and TSV as spreadsheets save them."""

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
from engine.solo.tables.grids import (
    CELLS_IN_A_ROW,
    Line,
    grid_table,
    has_cards,
    plain_cell,
    roll_column,
)
from engine.solo.tables.model import Table
from engine.solo.tables.ranges import dice_in, is_date, names_roll, read_dice, read_range
from engine.solo.tables.vetting import Report, quoted
from engine.solo.tables.weights import names_weight, read_amount

_HEADINGS = re.compile(r"(?:result|name|text|item|outcome|description|value|weight)s?|entry|date")
# How spreadsheets count the days from 2000 to 2060.
_DAY_NUMBERS = range(36_526, 58_440)
_SAMPLE = 200
# How many rows may stand above the first entry.
_TITLES = 10
_Section = tuple[str, list[str], list[Line]]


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


def sheet_tables(stem: str, text: str, report: Report) -> list[Table]:
    report.count(text.count("\n"))
    if named := re.match(r'"?sep=([^\n"])"?\n', text):
        delimiter, text = named[1], text[named.end() - 1 :]
    else:
        delimiter = max("\t;,|", key=lambda delimiter: _fitness(text, delimiter))
    lines = _lines(text, delimiter, report)
    ranged = _has_ranges(lines)
    if ranged and report.overrides.header and _is_data(lines[0]):
        lines = lines[1:]
    sections = _sections(lines) if ranged else _list_section(lines, stem, report)
    tables = []
    for title, header, body in sections:
        _refuse_dates(header, body, report)
        id = slug(title) or slug(" ".join(header[1:2])) if len(sections) > 1 else ""
        table = Table(id or stem, [], line=body[0].number)
        tables.append(grid_table(table, header, body, plain_cell, report))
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


def _lines(text: str, delimiter: str, report: Report) -> list[Line]:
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
            if (
                reader.line_num > start
                and "".join(source[start - 1 : reader.line_num]).count('"') % 2
            ):
                raise report.refusal("a quotation mark in this row is never closed", start)
            report.count(len(cells) // CELLS_IN_A_ROW)
            if any(tidy := [one_line(cell).strip() for cell in cells]) and tidy[0][:3] != "```":
                while not tidy[-1]:
                    tidy.pop()
                lines.append(Line(start, tidy))
            start = reader.line_num + 1
    except csv.Error as error:
        raise report.refusal(f"this row cannot be read: {error}", start) from None
    # A table need not start in the first column, though its title may.
    wide = [line for line in lines if len(line.cells) > 1] or lines
    margin = min((next(at for at, c in enumerate(line.cells) if c) for line in wide), default=0)
    return [Line(line.number, line.cells[margin:] or line.cells) for line in lines]


def _is_data(line: Line) -> bool:
    return len(line.cells) > 1 and _is_number(line.cells[0])


def _is_header(line: Line, stem: str) -> bool:
    if _is_data(line) or any(map(read_range, line.cells[:3])):
        return False
    return any(
        _HEADINGS.fullmatch(cell.lower())
        or names_roll(cell)
        or names_weight(cell)
        or stem in (slug(cell), slug(cell) + "s")
        for cell in line.cells[:10]
    )


def _has_ranges(lines: list[Line]) -> bool:
    """One entry that starts "1,000" does not make a list into a table of ranges."""
    if any(has_cards(lines[at:]) for at in range(_TITLES) if len(lines) > 2 * at):
        return False
    data = sum(map(_is_data, lines))
    headed = any(names_roll(line.cells[0]) for line in lines[:10])
    return bool(data) and (headed or data * 2 >= len(lines))


def _list_section(lines: list[Line], stem: str, report: Report) -> list[_Section]:
    """With no ranges to go by, the first row could be a header or an entry."""
    wide = sum(len(line.cells) > 1 for line in lines) * 2 > len(lines)
    # What is above a header is a title only if it is narrower.
    tops = [
        at
        for at, line in enumerate(lines[:_TITLES])
        if all(len(x.cells) < len(line.cells) for x in lines[:at])
    ]
    # Over several columns, a lone word is a title, unless it names the dice.
    tops = [at for at in tops if not wide or lines[at].cells[1:] or dice_in(lines[at].cell(0))]
    known = [at for at in tops if _is_header(lines[at], stem)]
    top = known[-1] if known else next((at for at in tops if len(lines[at].cells) > 1), 0) * wide
    headed = report.overrides.header
    if headed is None and len(lines) > 1:
        first = lines[top]
        numbered = any(map(_is_number, first.cells)) or has_cards(lines[top:])
        headed = bool(known) or (wide and not numbered)
        # A lone "Name" may head the column, or be an entry.
        sure = len(first.cells) > 1 if known else has_cards(lines[top:])
        if not sure and not has_cards(lines[top + 1 :]) and not names_roll(first.cells[0]):
            message = f"the first row, {quoted(', '.join(first.cells))}, was read as " + (
                "a header; give --no-header if it is an entry"
                if headed
                else "an entry; give --header if it is a header"
            )
            report.note(Table(stem, []), first.number, message)
    elif headed is None:
        headed = bool(known)
    elif not headed:
        top = 0
    body = lines[top + bool(headed) :]
    return [("", lines[top].cells if headed else [], body)] if body else []


def _sections(lines: list[Line]) -> list[_Section]:
    """Each table's title, header and rows. Several may be stacked on one sheet."""
    sections: list[_Section] = []
    above: list[Line] = []
    for line in lines:
        if not _is_data(line):
            above.append(line)
            continue
        headers = [x for x in above if len(x.cells) > 1 and names_roll(x.cells[0])]
        if not sections or (headers and (len(above) > 1 or headers[-1].cells != sections[-1][1])):
            likely = headers or [x for x in above if len(x.cells) > 1] or above
            top = likely[-1] if likely else None
            at = above.index(top) if top else 0
            title = above[at - 1].cells[0] if at else ""
            if sections:
                sections[-1][2].extend(above[: max(at - 1, 0)])
            sections.append((title, _headings(top), above[at + 1 :]))
        else:
            sections[-1][2].extend(x for x in above if x.cells != sections[-1][1])
        sections[-1][2].append(line)
        above = []
    if sections:
        sections[-1][2].extend(above)
    return sections


def _headings(header: Line | None) -> list[str]:
    """A lone title heads nothing, unless it names the dice."""
    return header.cells if header and (len(header.cells) > 1 or dice_in(header.cells[0])) else []


def _refuse_dates(header: list[str], lines: list[Line], report: Report) -> None:
    """Which range a date once was depends on the spreadsheet's language, so it is not guessed."""
    at = roll_column(header, lines)
    if at is None:
        return
    starts = [covers.start if (covers := read_range(x.cell(at))) else 0 for x in lines]
    small = len(lines) < 1000 and 0 < min(starts) < 1000
    with suppress(BadDice):
        if dice := read_dice(Line(0, header).cell(at)):
            small = dice.bounds()[1] <= 1000
    small = small and not any(1000 < start < _DAY_NUMBERS.start for start in starts)
    faults = [
        Fault(
            f"{quoted(line.cell(at))} is a date: a spreadsheet has turned this row's range into "
            "one. Format the column as text, and type the range again",
            report.file,
            line.number,
            1,
            "date",
        )
        for line, start in zip(lines, starts, strict=True)
        if is_date(line.cell(at)) or (small and start in _DAY_NUMBERS)
    ]
    if faults:
        raise FileFault(*faults[: limits.REPORTED_FAULTS])
