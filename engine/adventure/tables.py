"""The model of an adventure's random tables."""

import re
from typing import Annotated, Any

from engine.adventure.schema import values
from engine.adventure.schema.forms import DiceRoll, template
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import read_table
from engine.core.dice.totals import TooManyTotals, totals_between
from engine.core.faults import KeyPath
from engine.script.templates import Template

_RANGE = re.compile(r"(-?[0-9]{1,9})(?: *[-–—] *(-?[0-9]{1,9}))?")


def _text(reader: Reader, value: object, path: KeyPath) -> Any:
    source = values.line(reader, value, path)
    return None if source is None else template(reader, source, path, rolls=True)


def _range(reader: Reader, value: object, path: KeyPath) -> Any:
    match = _RANGE.fullmatch(str(value).strip()) if type(value) in (int, str) else None
    if match:
        low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
        if low <= high:
            return range(low, high + 1)
    return reader.fault(path, 'a range is a number, or the lowest and highest, as in "2-5"')


def _row(reader: Reader, value: object, path: KeyPath) -> Any:
    if isinstance(value, str):
        return Row(path=path, text=_text(reader, value, path))
    return read_table(reader, Row, value, path)


@content
class Row(Content):
    """One result of a table."""

    text: Annotated[Template, Form("line of text", _text)] = key(
        "The result. It may hold {table('id')} and {roll('1d6')}."
    )
    weight: int = key("How likely it is, beside the other rows.", default=1, low=1, high=10**9)
    covers: Annotated[range, Form("range", _range)] | None = key(
        'The totals that give it, such as 7 or "2-5".', default=None, spelt="range"
    )

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if "weight" in written and "range" in written:
            reader.fault(self.path, "a row has a 'weight' or a 'range', not both", "conflict")


@content
class Table(Content):
    """Results to pick from at random, with table('id')."""

    name: str = key("The name that the player sees.", default="")
    description: str = key("What it is for.", default="")
    public: bool = key("Whether the player may list and roll it with `table`.", default=False)
    dice: DiceRoll | None = key("What is rolled to pick a row by its range.", default=None)
    rows: tuple[Annotated[Row, Form("row", _row, Row, lambda: (Template, Row))], ...] = key(
        "Strings, or tables with `text`."
    )

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if reader.faulted_within(self.path):
            return
        ranged = sorted(
            (r.covers.start, at, r.covers) for at, r in enumerate(self.rows) if r.covers
        )
        if not self.rows:
            reader.fault((*self.path, "rows"), "a table needs at least one row")
        elif (ranged or self.dice) and len(ranged) < len(self.rows):
            bare = next(row for row in self.rows if not row.covers)
            reader.fault(bare.path, "with 'dice' or any 'range', every row needs a 'range'")
        elif ranged:
            self._vet_ranges([(self.rows[at].path, covers) for _, at, covers in ranged], reader)

    def _vet_ranges(self, ranged: list[tuple[KeyPath, range]], reader: Reader) -> None:
        try:
            totals = self.dice.totals() if self.dice else range(ranged[0][1][0], ranged[-1][1].stop)
        except TooManyTotals as error:
            reader.fault((*self.path, "dice"), str(error), "limit")
            return
        if totals is None:
            reader.fault((*self.path, "dice"), "a table's dice cannot explode")
            return
        following = min(totals[0], ranged[0][1].start)
        for path, covers in [*ranged, (ranged[-1][0], range(totals[-1] + 1, totals[-1] + 1))]:
            if covers and covers.start < following:
                reader.fault(path, f"two rows cover {covers.start}", "overlap")
            elif gap := totals_between(totals, following, covers.start):
                reader.fault(path, f"no row covers {gap[0]}", "gap")
            following = max(following, covers.stop)
