"""A d20 check."""

from engine.authoring.odds.tables import Table
from engine.core.faults import WrongCall
from engine.core.text import listed
from engine.rules.resolve.rolls import chance_of
from engine.rules.resolve.tables import TARGETS


def d20(modifier: int, target: str | None) -> list[Table]:
    """`target` is a number or one of Resolve's words. With none, each of the words is shown."""
    targets = TARGETS if target is None else {target: _number(target)}
    words = {number: word for word, number in TARGETS.items()}
    rows = [(words.get(n, ""), n, chance_of(modifier, n)) for n in targets.values()]
    totals = range(modifier + 1, modifier + 21)
    every = [(total, chance_of(modifier, total)) for total in totals]
    return [
        Table(f"d20{modifier:+}", ("Total", "At least"), every, 1),
        Table("Meeting the target passes", ("", "Target", "Pass"), rows, 2),
    ]


def _number(target: str) -> int:
    try:
        return TARGETS.get(target.lower()) or int(target)
    except ValueError:
        known = listed(TARGETS, "or")
        raise WrongCall(f"'{target}' is not a target; give a number, {known}") from None
