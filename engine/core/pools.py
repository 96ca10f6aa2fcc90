"""Exact odds for pools of dice, by convolution of whole numbers."""

from functools import lru_cache

from engine.core import limits
from engine.core.faults import StoryFault


def within_limit(dice: int) -> int:
    if dice > limits.POOL:
        raise StoryFault(f"{dice:,} dice is over the limit of {limits.POOL:,} in a pool", "limit")
    return dice


@lru_cache(maxsize=512)
def ways(scores: tuple[int, ...], dice: int) -> tuple[int, ...]:
    """How many throws give each total, when a die's faces are worth `scores`."""
    weights = {score: scores.count(score) for score in scores}
    counts = [1]
    for _ in range(dice):
        grown = [0] * (len(counts) + max(scores))
        for total, count in enumerate(counts):
            for score, weight in weights.items():
                grown[total + score] += count * weight
        counts = grown
    return tuple(counts)


def at_least(scores: tuple[int, ...], dice: int, target: int) -> float:
    counts = ways(scores, dice)
    return sum(counts[max(target, 0) :]) / sum(counts)


@lru_cache(maxsize=512)
def opposed(scores: tuple[int, ...], dice: int, against: int) -> tuple[float, float]:
    """The chances that the first pool wins, and that the two tie."""
    ours, theirs = ways(scores, dice), ways(scores, against)
    wins = ties = lower = 0
    for total, count in enumerate(ours):
        equal = theirs[total] if total < len(theirs) else 0
        wins += count * lower
        ties += count * equal
        lower += equal
    throws = sum(ours) * sum(theirs)
    return wins / throws, ties / throws
