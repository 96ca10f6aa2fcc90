"""Exact odds for pools of dice, counted in whole numbers."""

from functools import lru_cache

from engine.core import limits
from engine.core.faults import StoryFault


def within_limit(dice: int) -> int:
    if dice > limits.POOL:
        raise StoryFault(f"{dice:,} dice is over the limit of {limits.POOL:,} in a pool", "limit")
    return dice


@lru_cache(maxsize=128)
def ways(scores: tuple[int, ...], dice: int) -> tuple[int, ...]:
    """How many throws give each total, when a die's faces are worth `scores`."""
    dice, least = max(dice, 0), min(scores)
    blanks = scores.count(least)
    gains = [score - least for score in scores if score > least]
    counts = [blanks**dice]
    # Miller's recurrence for a power of a polynomial, which takes one pass however many dice.
    for total in range(1, dice * max(gains, default=0) + 1):
        weighed = sum((g * (dice + 1) - total) * counts[total - g] for g in gains if g <= total)
        counts.append(weighed // (total * blanks))
    return (0,) * (dice * least) + tuple(counts)


@lru_cache(maxsize=512)
def at_least(scores: tuple[int, ...], dice: int, target: int) -> float:
    counts = ways(scores, within_limit(dice))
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
