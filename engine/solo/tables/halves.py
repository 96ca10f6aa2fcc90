"""Tables that a book prints in two or more parts side by side, as in "1 Rain   4 Fog".

Each line is cut wherever a further row might start. An entry may have a number in it, as "Gain 4
gold" does, so the cuts are believed only if the new numbers carry on the count. If they do, and
yet the pieces do not make one whole table, the file is refused instead of guessed at.
"""

import re

from engine.core import limits
from engine.core.text import one_line
from engine.solo.tables.dice import could_head, totals_under
from engine.solo.tables.grid import SourceLine
from engine.solo.tables.model import TableFile
from engine.solo.tables.numbers import count_up
from engine.solo.tables.pasted import numberings

_LABEL = r"[0-9]{1,9}+(?: ?(?:[-–—,]|to) ?[0-9]{1,9}+)?[+.):]?\s++(?:[-–—:|]\s++)?"
# Where a row might start, the surest first: after a wide gap, before a capital, or at any number.
_WIDE, _CAPITAL, _ANY = (
    re.compile(rf"((?:{_LABEL})?+\S.*?)(?<=\S)(?:{gap}\s*+(?={_LABEL}{first})|\s*+$)")
    for gap, first in ((r"(?:\t|\s\s)", r"\S"), (r"\s", r"[^\W\da-z]"), (r"\s", r"\S"))
)
_CURE = "give --lines if each line is one entry"
_TANGLED = (
    "these rows are printed side by side, and they run on or do not count up as one table; "
    f"put each row on a line of its own, or {_CURE}"
)


def unfolded(lines: list[SourceLine], source: list[str], file: TableFile) -> list[SourceLine]:
    """The lines with one row on each. `source` still has their spacing."""
    numbered = any(line.text[0].isdigit() for line in lines)
    pieces = sum(len(_ANY.findall(line.text)) for line in lines) if numbered else 0
    if not len(lines) < pieces <= limits.TABLE_ROWS:
        return lines
    # Where each table's rows start and stop. A new one begins when the count starts again.
    spans: list[list[int]] = []
    first = 0
    for at, line in enumerate(lines):
        if (covers := _covers(line)) and (not spans or covers.start <= first):
            first = covers.start
            spans.append([at, at + 1])
        elif covers or (spans and line.text[0].islower() and not could_head(line.text)):
            spans[-1][1] = at + 1
    whole = list(lines)
    for start, stop in reversed(spans):
        above = reversed(lines[max(start - 3, 0) : start])
        heading = next((x.text for x in above if could_head(x.text) and not _covers(x)), "")
        whole[start:stop] = _rows(lines[start:stop], heading, source, file)
    return whole


def _covers(line: SourceLine) -> range:
    return next((each.covers for each in numberings(line.text)), range(0))


def _rows(
    lines: list[SourceLine], heading: str, source: list[str], file: TableFile
) -> list[SourceLine]:
    left = {covers.start for covers in map(_covers, lines) if covers}
    totals = totals_under(heading, file.overrides.dice)
    tangled = False
    # A bare number among small letters starts a row only if the dice call for more rows.
    for cut in (_WIDE, _CAPITAL, _ANY) if totals else (_WIDE, _CAPITAL):
        parts = [
            SourceLine(line.number, [" ".join(part.split())])
            for line in lines
            for part in map(one_line, cut.findall(source[line.number - 1].strip()))
            if part.strip()
        ]
        ranges = [_covers(part) for part in parts]
        added = {r.start for r in ranges if r and (not totals or r.start <= totals[-1])} - left
        carried_on = added & {each.stop for each in ranges}
        if len(carried_on) * 2 > len(added) >= len(left) / 2:
            if count_up(ranges) and len(left | added) == len(parts):
                file.note(lines[0].number, f"the rows were read as printed side by side; {_CURE}")
                return sorted(parts, key=lambda part: _covers(part).start)
            tangled |= len(carried_on) > 1
        # Two different tables, each under its own dice.
        twice = cut is _WIDE and len(re.findall(r"\b\d*[dD]\d", heading)) > 1
        tangled |= twice and len(parts) > len(lines) + 1
    if tangled:
        raise file.refusal(_TANGLED, lines[0].number)
    return lines
