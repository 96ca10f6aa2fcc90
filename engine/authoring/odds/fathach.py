"""A Fathach pool."""

from engine.authoring.odds.tables import Table, spread, unsure
from engine.core.text import counted
from engine.rules.fathach.checks import chance_of


def pool(dice: int, target: int | None) -> list[Table]:
    title = f"A Fathach pool of {counted(dice, 'die', 'dice')}"
    exactly = [chance_of(n, dice) - chance_of(n + 1, dice) for n in range(dice + 1)]
    tables = [spread(title, "Successes", exactly)]
    if target is not None:
        row = ("Pass", unsure(chance_of(target, dice)) if target else 1.0)
        tables.append(
            Table(f"Against a target or a cost of {target}", ("Result", "Chance"), [row], 1)
        )
    return tables
