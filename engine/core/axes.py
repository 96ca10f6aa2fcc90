"""Round numbers for the axis of a chart."""

from itertools import count


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is big enough."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
