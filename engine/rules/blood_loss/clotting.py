"""The arithmetic of a wound left alone: each turn costs the bleed points, and then removes one."""

from math import isqrt


def cost_of(bleed: int) -> int:
    """The stamina lost before the bleeding stops."""
    return bleed * (bleed + 1) // 2


def most_survivable(stamina: int) -> int:
    """The most bleed points that would leave any stamina."""
    return _most_costing(max(stamina - 1, 0))


def turns_to_live(stamina: int, bleed: int) -> int:
    """The turn on which the stamina runs out, or 0 if the bleeding stops first."""
    beyond = cost_of(bleed) - stamina
    # Death comes when all that is still to be lost is no more than the excess.
    return bleed - _most_costing(beyond) if beyond >= 0 else 0


def _most_costing(cost: int) -> int:
    return (isqrt(8 * cost + 1) - 1) // 2
