"""Tables pasted from a book: a title, the dice, and numbered rows that may run on.

A line that starts with a number may be a row, or may be the middle of one ("12 half-eaten figs").
So the page is read once from the top, keeping the number that the rows have reached and looking a
few lines ahead. A line starts a row if its number follows on, and a new table if the count starts
again. Every other line is held back, until it proves to be the end of a row or the next title.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define

from engine.core.text import slug
from engine.solo.tables.dice import could_head, dice_in
from engine.solo.tables.grid import Grid, GridReader, SourceLine
from engine.solo.tables.model import RandomTable, ReadCell, TableFile, quoted
from engine.solo.tables.numbers import follows, open_side, read_range

# How many of a line's words may be its range, as in "6 or less".
_WORDS = 3
GUESSED = (
    "the figures were read as rolls or chances, and any line without one as a title or "
    "as part of a row; give --lines if each line is an entry"
)


class Numbered(NamedTuple):
    """A line, taken as a range and the words after it."""

    covers: range
    label: str
    words: str


@define
class _Pasted:
    """One table of a page."""

    above: list[SourceLine]
    rows: list[SourceLine] = Factory(list)
    # The lines that were taken to go on from the one before.
    wrapped: list[SourceLine] = Factory(list)

    @property
    def heading(self) -> str:
        return next((x.text for x in reversed(self.above) if could_head(x.text)), "")


def unwrapped(lines: Sequence[str]) -> str:
    return re.sub(r"\u00ad\n|(?<=\w-)\n", "", "\n".join(lines)).replace("\n", " ").strip()


def numberings(text: str) -> list[Numbered]:
    """Each way to take a range off the front of a line, the longest first."""
    if text[0].isalpha():
        return []
    words = text.split(" ", _WORDS)
    cuts = (
        (" ".join(words[:count]), " ".join(words[count:]))
        for count in range(min(len(words), _WORDS), 0, -1)
    )
    found = [
        Numbered(covers, label, re.sub("^[-–—:|] ", "", rest))
        for label, rest in cuts
        # Neither "6 - Frogs" nor "6 Under the bed" means "6 or less".
        if not re.fullmatch(r"\d+ \D\S*", label) and (covers := read_range(label.rstrip(",;")))
    ]
    return found or [
        Numbered(covers, tight[1], tight[2])
        for tight in re.finditer(r"^([0-9–—-]{1,19})[.):,;]([^\W\d].*)", text)
        if (covers := read_range(tight[1]))
    ]


def pasted_tables(lines: list[SourceLine], read: ReadCell, file: TableFile) -> list[RandomTable]:
    """It finds none if the lines are only a list."""
    numbered = [numberings(line.text) for line in lines]
    tables: list[_Pasted] = []
    loose: list[SourceLine] = []
    reached = 0
    for at, (line, options) in enumerate(zip(lines, numbered, strict=True)):
        headed = bool(options) and any(could_head(x.text) for x in loose[-3:])
        ahead = [later[0].covers.start for later in numbered[at + 1 : at + 12] if later]
        options = options if tables else [w for w in options if headed or _opens(w, ahead)]
        fitting = [row for row in options if tables and _follows(row, reached, ahead)]
        again = (
            options
            and loose
            and options[0].covers.start < reached
            and _restarts(options[0], headed, ahead)
        )
        if options and (again or not tables):
            kept = _title_lines(loose) if tables else len(loose)
            _wrap(tables, loose[: len(loose) - kept])
            tables.append(_Pasted(loose[len(loose) - kept :]))
        elif fitting:
            _wrap(tables, loose)
        else:
            loose.append(line)
            continue
        covers, label, words = (options if again else fitting or options)[0]
        tables[-1].rows.append(SourceLine(line.number, [label.rstrip(",;"), words]))
        reached, loose = covers.stop, []
    _wrap(tables, loose)
    if not (tables and _is_table(tables, len(lines))):
        return []
    return [_table(each, len(tables) > 1, read, file) for each in tables]


def _is_table(tables: list[_Pasted], lines: int) -> bool:
    """A few entries that start with numbers, as "2 bats" does, do not make one."""
    rows, first = sum(len(table.rows) for table in tables), tables[0]
    from_one = first.rows[0].text.lstrip("0")[:1] == "1"
    if first.heading:
        return rows > 3 or (rows > 1 and from_one) or _dotted(first)
    if _dotted(first):
        return rows > 1 and rows * 3 > lines
    return rows >= (3 if from_one else 6) and rows * 2 > lines


def _opens(row: Numbered, ahead: list[int]) -> bool:
    """Whether a table that names no dice could start here."""
    covers = row.covers
    low = covers.start <= 3 or covers.start == 11 or open_side(row.label) < 0
    return low and covers.stop in ahead and (covers.start < 2 or ahead == sorted(ahead))


def _restarts(row: Numbered, headed: bool, ahead: list[int]) -> bool:
    return (headed or row.covers.start == 1) and row.covers.stop in ahead[:2]


def _follows(row: Numbered, reached: int, ahead: list[int]) -> bool:
    """A row may also overlap the last or leave a gap, if no line soon after fits better."""
    covers, label, words = row
    if ahead[:1] == [covers.start] and words[:1].islower():
        return False
    if follows(reached, covers.start):
        return True
    if reached in ahead[:3] or covers.start < reached - 1:
        return False
    near = covers.start - reached < 3 and words[:1].isupper()
    return near or covers.stop in ahead[:2] or not label.isdigit()


def _title_lines(loose: list[SourceLine]) -> int:
    """How many of the lines between two tables head the second."""
    if len(loose) > 1 and could_head(loose[-1].text):
        title = loose[-2].text
        return 1 + (not title[0].islower() and not title.endswith((".", "!", "?")))
    return 1


def _wrap(tables: list[_Pasted], lines: Sequence[SourceLine]) -> None:
    lines = [line for line in lines if not re.match("#+ ", line.text)]
    if tables and lines:
        cells = tables[-1].rows[-1].cells
        cells[1] = unwrapped([cells[1], *(line.text for line in lines)])
        tables[-1].wrapped += lines


def _table(pasted: _Pasted, several: bool, read: ReadCell, file: TableFile) -> RandomTable:
    heading = pasted.heading
    # In "1- Rats" and "2- Bats", the dash is only punctuation.
    if pasted.rows[-1].text.endswith(("-", "–")):
        for row in pasted.rows:
            row.cells[0] = row.text.rstrip("-–")
    titles = [x.text for x in pasted.above if x.text != heading]
    title = titles[-1] if titles else heading.lower().replace(dice_in(heading), "")
    table = RandomTable((slug(title) if several else "") or file.stem, pasted.rows[0].number)
    titles = [title for title in titles if not title.startswith("#")]
    if heading and pasted.wrapped:
        first = pasted.wrapped[0]
        message = f"lines with no number, such as {quoted(first.text)}, were joined to the row"
        file.note(first.number, f"{message} above; give --lines if each is an entry")
    elif not heading and (titles or pasted.wrapped or not _dotted(pasted)):
        file.note(table.line, GUESSED)
    return GridReader(table, file, read).read(Grid([dice_in(heading)], pasted.rows))


def _dotted(pasted: _Pasted) -> bool:
    """Whether the numbers are plainly not amounts, as those of "1 rat" and "2 bats" could be."""
    return not all(row.text.isdigit() for row in pasted.rows)
