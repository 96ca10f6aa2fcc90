"""Sets of totals, kept as runs of numbers so that a million sides cost no more than six."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from engine.core import limits
from engine.core.faults import HorrorcraftError

# The first and last of each run. They are in order, and no two touch.
Runs = list[tuple[int, int]]


class BadDice(HorrorcraftError):
    """The notation cannot be rolled."""


class TooManyTotals(BadDice):
    """The dice can be rolled, but their totals cannot be listed."""


def totals_between(totals: Sequence[int], start: int, stop: int) -> Sequence[int]:
    """Those of some dice's totals that are at least `start` and under `stop`."""
    return totals[bisect_left(totals, start) : bisect_left(totals, stop)]


def merged(runs: Iterable[tuple[int, int]]) -> Runs:
    found: Runs = []
    for first, last in sorted(runs):
        if found and first <= found[-1][1] + 1:
            found[-1] = found[-1][0], max(last, found[-1][1])
        elif first <= last:
            found.append((first, last))
    return found


def clipped(runs: Runs, low: int, high: int) -> Runs:
    return merged((max(first, low), min(last, high)) for first, last in runs)


def size(runs: Runs) -> int:
    return sum(last - first + 1 for first, last in runs)


class Reckoner:
    """Arithmetic on runs. It gives up once it has taken too many steps."""

    def __init__(self, notation: str) -> None:
        self._notation = notation
        self._steps = 0

    def refusal(self) -> TooManyTotals:
        return TooManyTotals(f"'{self._notation}' has too many different totals to list")

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.TOTALS:
            raise self.refusal()

    def each(self, runs: Runs) -> list[int]:
        self._spend(size(runs))
        return [number for first, last in runs for number in range(first, last + 1)]

    def added(self, ours: Runs, theirs: Runs) -> Runs:
        self._spend(len(ours) * len(theirs))
        return merged((a + c, b + d) for a, b in ours for c, d in theirs)

    def repeated(self, runs: Runs, times: int) -> Runs:
        """The sums of that many of the numbers."""
        if times <= 1:
            return runs if times else [(0, 0)]
        half = self.repeated(runs, times // 2)
        whole = self.added(half, half)
        return self.added(whole, runs) if times % 2 else whole

    def multiplied(self, ours: Runs, theirs: Runs) -> Runs:
        few, many = sorted((ours, theirs), key=size)
        products: Runs = []
        for factor in self.each(few):
            if abs(factor) > 1:
                products += ((factor * number,) * 2 for number in self.each(many))
            else:
                products += (
                    (min(a * factor, b * factor), max(a * factor, b * factor)) for a, b in many
                )
        return merged(products)


class EndsReckoner(Reckoner):
    """Adds only the lowest and the highest, so it never runs out of steps."""

    def added(self, ours: Runs, theirs: Runs) -> Runs:
        return [(ours[0][0] + theirs[0][0], ours[-1][1] + theirs[-1][1])]
