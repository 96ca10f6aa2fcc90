"""What a module gives the `odds` command: functions whose arguments it fills, and their tables."""

from collections.abc import Sequence
from typing import NamedTuple


class Argument(NamedTuple):
    """The annotation of a parameter. Without `high` it takes text, and otherwise a whole number."""

    help: str
    low: int = 0
    high: int | None = None
    metavar: str = ""


class OddsTable(NamedTuple):
    title: str
    headings: Sequence[str]
    # A float is a chance, from 0 to 1.
    rows: Sequence[Sequence[str | int | float]]
    # The column to draw as a histogram, if any.
    drawn: int | None = None
    note: str = ""


class Spread(NamedTuple):
    """The chance of each total, from `first` up."""

    title: str
    what: str
    exactly: Sequence[float]
    first: int = 0

    @property
    def mean(self) -> float:
        return self.first + sum(total * chance for total, chance in enumerate(self.exactly))


OddsTables = list[OddsTable | Spread]


def unsure(chance: float) -> float:
    """For what can fail. With many dice a float would round it up to a certainty."""
    return min(chance, 1 - 1e-12)


def share(count: int, of: int) -> float:
    return 1.0 if count == of else unsure(count / of)
