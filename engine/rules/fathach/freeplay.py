"""Free play under Fathach. Opposed rolls, rest and XP are free play's own rulings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.core.text import capital, listed
from engine.kit import Advance, Graded, Member, Refused, Rival, SystemTerms, counted
from engine.rules.fathach.checks import chance_of, roll_pool
from engine.rules.fathach.keys import APPROACHES
from engine.rules.fathach.sheet import Delver

_MOST_DICE = 6


def _check(approach: str, tags: Sequence[str]) -> dict[str, Any]:
    if approach not in APPROACHES:
        raise Refused(f"Fathach has approaches in place of skills: try {listed(APPROACHES, 'or')}.")
    return {"approach": approach}


def _targets(dice: int) -> dict[int, float]:
    """As many successes as the opponent rolls, and at least one."""
    shares = {n: chance_of(n, dice) - chance_of(n + 1, dice) for n in range(2, dice + 1)}
    return {1: 1 - chance_of(2, dice), **shares}


def _advance(member: Member, approach: str) -> Advance | None:
    """A die costs twice the new number of dice."""
    sheet = member.sheet(Delver)
    if approach not in APPROACHES or (dice := sheet.dice(approach) + 1) > _MOST_DICE:
        return None
    text = f"{capital(approach)} to {counted(dice, 'die', 'dice')}"
    return Advance(text, 2 * dice, lambda: setattr(sheet, approach, dice))


TERMS = SystemTerms(
    characters=Path(__file__).with_name("freeplay.toml"),
    skills=lambda member: APPROACHES,
    check=_check,
    targets={"fair": 1, "hard": 2, "desperate": 3},
    opponents={"feeble": 1, "ordinary": 2, "skilled": 3, "expert": 4, "inhuman": 6},
    rival=Rival(
        dice=lambda dice: counted(dice, "die", "dice"),
        targets=_targets,
        roll=lambda play, dice: max(1, roll_pool(play, dice, "The opposition", "", hostile=True)),
    ),
    # Being hurt and being frightened both leave a character Scared.
    effects={
        "fright": Graded("scare()"),
        "wound": Graded("scare()"),
        "heal": Graded("calm()"),
        "calm": Graded("calm()"),
    },
    rest=("calm()",),
    advance=_advance,
    monster="goblin",
    outcomes=("victory", "talk", "avoided"),
)
