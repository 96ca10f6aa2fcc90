"""The shape of an answer, and the table that every pool has."""

from collections.abc import Sequence

from attrs import frozen

# A float is a chance, from 0 to 1.
Cell = str | int | float
# Rows rarer than this, at either end of a long table, are gathered into one.
_RARE = 0.00005
_LONG = 20


@frozen
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    # The column to draw as a histogram, if any.
    drawn: int | None = None
    note: str = ""


def unsure(chance: float) -> float:
    """For what can fail. With many dice a float would round it up to a certainty."""
    return min(chance, 1 - 1e-12)


def part(count: int, of: int) -> float:
    return 1.0 if count == of else unsure(count / of)


def chances(counts: Sequence[int]) -> list[float]:
    throws = sum(counts)
    return [part(count, throws) for count in counts]


def mean(exactly: Sequence[float]) -> float:
    return sum(total * chance for total, chance in enumerate(exactly))


def spread(title: str, what: str, exactly: Sequence[float], first: int = 0) -> Table:
    """The chance of each total from `first` up, and of at least that total."""
    low, high = 0, len(exactly) - 1
    if len(exactly) > _LONG:
        while sum(exactly[: low + 2]) < _RARE:
            low += 1
        while sum(exactly[high - 1 :]) < _RARE:
            high -= 1
    rows: list[Sequence[Cell]] = []
    for at in range(low, high + 1):
        name, chance = str(first + at), exactly[at]
        if at == high and exactly[at + 1 :]:
            name, chance = f"{name} or more", sum(exactly[at:])
        if at == low and low:
            name, chance = f"{name} or less", sum(exactly[: at + 1])
        certain = at == low or not any(exactly[:at])
        rows.append((name, chance, 1.0 if certain else unsure(sum(exactly[at:]))))
    average = round(first + mean(exactly), 2) or 0.0
    return Table(title, (what, "Exactly", "At least"), rows, drawn=1, note=f"Mean {average:.2f}.")
