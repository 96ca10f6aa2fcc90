"""Exact odds for the `odds` command."""

from typing import Annotated

from engine.kit import counted
from engine.rules.fathach.checks import chance_of
from engine.story.contract.odds import Argument, OddsTable, OddsTables, Spread, unsure


def pool(
    dice: Annotated[int, Argument("how many are rolled", 0, 100)],
    target: Annotated[int | None, Argument("the successes needed", 0, 1000)] = None,
) -> OddsTables:
    """a Fathach pool, alone or against a target"""
    title = f"A Fathach pool of {counted(dice, 'die', 'dice')}"
    exactly = [chance_of(n, dice) - chance_of(n + 1, dice) for n in range(dice + 1)]
    spread = Spread(title, "Successes", exactly)
    if target is None:
        return [spread]
    rows = [("Pass", unsure(chance_of(target, dice)) if target else 1.0)]
    against = f"Against a target or a cost of {target}"
    return [spread, OddsTable(against, ("Result", "Chance"), rows, 1)]


ROLLS = {"fathach": pool}
