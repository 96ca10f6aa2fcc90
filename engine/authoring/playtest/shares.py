"""Shares and counts of games, and how far they can be trusted."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import Any

from attrs import frozen

# 95% of a normal distribution lies within this many standard deviations.
_Z = 1.959964
_Z_ONE_SIDED = 1.644854


@frozen
class Share:
    count: int
    of: int

    @property
    def rate(self) -> float:
        return self.count / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near none and all."""
        count, of = self.count, self.of
        middle = (count + _Z**2 / 2) / (of + _Z**2)
        reach = _Z * sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
        return middle - reach if count else 0.0, middle + reach if count < of else 1.0

    def record(self) -> dict[str, Any]:
        low, high = self.interval
        return {"runs": self.count, "low": round(low, 6), "high": round(high, 6)}


def quantile(counts: Counter[int], part: float) -> int:
    """The least value that this part of those counted do not exceed."""
    values = sorted(counts)
    within = list(accumulate(counts[value] for value in values))
    return values[bisect_left(within, round(part * within[-1], 6))]


def lead(ours: Counter[int], theirs: Counter[int]) -> tuple[float, float]:
    """How far one mean is above another, and the most that it may be, with 95% confidence.

    The values are from 0 to 100. One at each end is added to the spread, so that a few games that
    all went alike do not pass for certainty.
    """
    variance = 0.0
    for counts in (ours, theirs):
        padded = counts + Counter([0, 100])
        middle = mean(padded)
        variance += (
            sum(n * (x - middle) ** 2 for x, n in sorted(padded.items())) / padded.total() ** 2
        )
    gap = mean(ours) - mean(theirs)
    return gap, gap + _Z_ONE_SIDED * sqrt(variance)


def mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / max(counts.total(), 1)
