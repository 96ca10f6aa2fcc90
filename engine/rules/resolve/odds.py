"""Exact odds for the `odds` command."""

from typing import Annotated

from engine.core.faults import WrongCall
from engine.core.text import listed
from engine.rules.resolve import rolls, tables
from engine.story.contract.odds import Argument, OddsTable, OddsTables


def d20(
    modifier: Annotated[int, Argument("what is added to the die", -100, 100)],
    target: Annotated[str | None, Argument("a number, or a word such as difficult")] = None,
) -> OddsTables:
    """a Resolve check"""
    targets = tables.TARGETS if target is None else {target: _number(target)}
    words = {number: word for word, number in tables.TARGETS.items()}
    rows = [(words.get(n, ""), n, rolls.chance_of(modifier, n)) for n in targets.values()]
    totals = range(modifier + 1, modifier + 21)
    every = [(total, rolls.chance_of(modifier, total)) for total in totals]
    return [
        OddsTable(f"d20{modifier:+}", ("Total", "At least"), every, 1),
        OddsTable("Meeting the target passes", ("", "Target", "Pass"), rows, 2),
    ]


def _number(target: str) -> int:
    try:
        return tables.TARGETS.get(target.lower()) or int(target)
    except ValueError:
        known = listed(tables.TARGETS, "or")
        raise WrongCall(f"'{target}' is not a target; give a number, {known}") from None


ROLLS = {"d20": d20}
