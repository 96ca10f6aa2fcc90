"""What `horrorcraft odds tuppence` works out."""

from typing import Annotated

from engine.kit import Argument, OddsTable, OddsTables, Spread
from tuppence.rolls import chance_of


def roll(
    pluck: Annotated[int, Argument("what is added to the dice", 0, 3)],
    *,
    target: Annotated[int, Argument("the total needed (7)", 2, 20)] = 7,
) -> OddsTables:
    """a Tuppence roll"""
    exactly = [chance_of(0, total) - chance_of(0, total + 1) for total in range(2, 13)]
    passing = [("Pass", chance_of(pluck, target))]
    return [
        Spread(f"2d6{pluck:+}", "Total", exactly, first=2 + pluck),
        OddsTable(f"Against a target of {target}", ("Result", "Chance"), passing, drawn=1),
    ]


ROLLS = {"tuppence": roll}
