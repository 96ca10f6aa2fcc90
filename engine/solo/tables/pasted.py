"""Tables pasted from a book: a title, the dice, and numbered rows that may run on."""

import re
from collections.abc import Sequence

from attrs import Factory, define

from engine.core.text import slug
from engine.solo.tables.grids import Line, ReadCell, grid_table
from engine.solo.tables.model import Table
from engine.solo.tables.ranges import dice_in, open_side, read_range
from engine.solo.tables.vetting import Report, quoted

# How many of a line's words may be its range, as in "6 or less".
_WORDS = 3
GUESSED = (
    "the figures were read as rolls or chances, and any line without one as a title or "
    "as part of a row; give --lines if each line is an entry"
)
# A line's range, and the line as two cells.
_Split = tuple[range, list[str]]


@define
class _Pasted:
    """One table of a page."""

    above: list[Line]
    rows: list[Line] = Factory(list)
    # The lines that were taken to go on from the one before.
    wrapped: list[Line] = Factory(list)

    @property
    def heading(self) -> str:
        return next((x.cell(0) for x in reversed(self.above) if could_head(x.cell(0))), "")


def unwrapped(lines: Sequence[str]) -> str:
    return re.sub(r"\u00ad\n|(?<=\w-)\n", "", "\n".join(lines)).replace("\n", " ").strip()


def could_head(text: str) -> bool:
    """Whether a line could head a table, as "d6 Weather" and "Weather (2d6)" could."""
    dice = dice_in(text)
    if not dice or len(text) > 80:
        return False
    return not text.endswith((".", "!", ",")) or text.lower().startswith("roll ")


def _splits(text: str) -> list[_Split]:
    """Each way to take a range off the front of a line, the longest first."""
    if text[0].isalpha():
        return []
    words = text.split(" ", _WORDS)
    cuts = (
        (" ".join(words[:count]), " ".join(words[count:]))
        for count in range(min(len(words), _WORDS), 0, -1)
    )
    found = [
        (covers, [label, re.sub("^[-–—:|] ", "", rest)])
        for label, rest in cuts
        # Neither "6 - Frogs" nor "6 Under the bed" means "6 or less".
        if not re.fullmatch(r"\d+ \D\S*", label) and (covers := read_range(label.rstrip(",;")))
    ]
    return found or [
        (covers, [tight[1], tight[2]])
        for tight in re.finditer(r"^([0-9–—-]{1,19})[.):,;]([^\W\d].*)", text)
        if (covers := read_range(tight[1]))
    ]


def pasted_tables(stem: str, lines: list[Line], read: ReadCell, report: Report) -> list[Table]:
    """It finds none if the lines are only a list."""
    found = _pasted(lines)
    return [_table(stem, each, len(found) > 1, read, report) for each in found]


def _pasted(lines: list[Line]) -> list[_Pasted]:
    """A line starts a row if its number is the next one. Any other goes on from the last."""
    splits = [_splits(line.cell(0)) for line in lines]
    tables: list[_Pasted] = []
    loose: list[Line] = []
    reached = 0
    for at, (line, ways) in enumerate(zip(lines, splits, strict=True)):
        headed = bool(ways) and any(could_head(x.cell(0)) for x in loose[-3:])
        ahead = [later[0][0].start for later in splits[at + 1 : at + 12] if later]
        ways = ways if tables else [w for w in ways if headed or _opens(w, ahead)]
        fitting = [way for way in ways if tables and _follows(way, reached, ahead)]
        again = ways and loose and ways[0][0].start < reached and _restarts(ways[0], headed, ahead)
        if ways and (again or not tables):
            kept = _title_lines(loose) if tables else len(loose)
            _wrap(tables, loose[: len(loose) - kept])
            tables.append(_Pasted(loose[len(loose) - kept :]))
        elif fitting:
            _wrap(tables, loose)
        else:
            loose.append(line)
            continue
        covers, cells = (ways if again else fitting or ways)[0]
        tables[-1].rows.append(Line(line.number, [cells[0].rstrip(",;"), cells[1]]))
        reached, loose = covers.stop, []
    _wrap(tables, loose)
    return tables if tables and _is_table(tables, len(lines)) else []


def _is_table(tables: list[_Pasted], lines: int) -> bool:
    """A few entries that start with numbers, as "2 bats" does, do not make one."""
    rows, first = sum(len(table.rows) for table in tables), tables[0]
    from_one = first.rows[0].cell(0).lstrip("0")[:1] == "1"
    if first.heading:
        return rows > 3 or (rows > 1 and from_one) or _dotted(first)
    if _dotted(first):
        return rows > 1 and rows * 3 > lines
    return rows >= (3 if from_one else 6) and rows * 2 > lines


def _opens(way: _Split, ahead: list[int]) -> bool:
    """Whether a table that names no dice could start here."""
    covers, cells = way
    low = covers.start <= 3 or covers.start == 11 or open_side(cells[0]) < 0
    return low and covers.stop in ahead and (covers.start < 2 or ahead == sorted(ahead))


def _restarts(way: _Split, headed: bool, ahead: list[int]) -> bool:
    return (headed or way[0].start == 1) and way[0].stop in ahead[:2]


def _follows(way: _Split, reached: int, ahead: list[int]) -> bool:
    """A row may also overlap the last or leave a gap, if no line soon after fits better."""
    covers, cells = way
    if ahead[:1] == [covers.start] and cells[1][:1].islower():
        return False
    if covers.start == reached or (reached % 10 == 7 and covers.start == reached + 4):
        return True
    if reached in ahead[:3] or covers.start < reached - 1:
        return False
    near = covers.start - reached < 3 and cells[1][:1].isupper()
    return near or covers.stop in ahead[:2] or not cells[0].isdigit()


def _title_lines(loose: list[Line]) -> int:
    """How many of the lines between two tables head the second."""
    if len(loose) > 1 and could_head(loose[-1].cell(0)):
        title = loose[-2].cell(0)
        return 1 + (not title[0].islower() and not title.endswith((".", "!", "?")))
    return 1


def _wrap(tables: list[_Pasted], lines: Sequence[Line]) -> None:
    lines = [line for line in lines if not re.match("#+ ", line.cell(0))]
    if tables and lines:
        cells = tables[-1].rows[-1].cells
        cells[1] = unwrapped([cells[1], *(line.cell(0) for line in lines)])
        tables[-1].wrapped += lines


def _table(stem: str, pasted: _Pasted, several: bool, read: ReadCell, report: Report) -> Table:
    heading = pasted.heading
    # In "1- Rats" and "2- Bats", the dash is only punctuation.
    if pasted.rows[-1].cell(0).endswith(("-", "–")):
        for row in pasted.rows:
            row.cells[0] = row.cell(0).rstrip("-–")
    titles = [x.cell(0) for x in pasted.above if x.cell(0) != heading]
    title = titles[-1] if titles else heading.lower().replace(dice_in(heading), "")
    table = Table((slug(title) if several else "") or stem, [], line=pasted.rows[0].number)
    titles = [title for title in titles if not title.startswith("#")]
    if heading and pasted.wrapped:
        first = pasted.wrapped[0]
        message = f"lines with no number, such as {quoted(first.cell(0))}, were joined to the row"
        report.note(table, first.number, f"{message} above; give --lines if each is an entry")
    elif not heading and (titles or pasted.wrapped or not _dotted(pasted)):
        report.note(table, table.line, GUESSED)
    return grid_table(table, [dice_in(heading)] if heading else [], pasted.rows, read, report)


def _dotted(pasted: _Pasted) -> bool:
    """Whether the numbers are plainly not amounts, as those of "1 rat" and "2 bats" could be."""
    return not all(row.cell(0).isdigit() for row in pasted.rows)
