"""Free play under Resolve. Opposed rolls, rest and XP are free play's own rulings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.core.faults import did_you_mean
from engine.core.text import listed
from engine.kit import Advance, Graded, Member, Refused, Rival, SystemTerms
from engine.rules.resolve import rolls, tables
from engine.rules.resolve.sheet import sheet_of

_BEST_SCORE = 6


def _check(skill: str, tags: Sequence[str]) -> dict[str, Any]:
    if skill not in tables.ATTRIBUTES and skill.partition(":")[0] not in tables.SKILLS:
        known = [*tables.SKILLS, *tables.ATTRIBUTES]
        hint = did_you_mean(skill, known) or f"; try {listed(known, 'or')}."
        raise Refused(f"Resolve has no skill or attribute '{skill}'{hint}")
    return {"attribute" if skill in tables.ATTRIBUTES else "skill": skill, "tags": list(tags)}


def _advance(member: Member, attribute: str) -> Advance | None:
    """A point of an attribute costs twice the new score."""
    sheet = sheet_of(member)
    if attribute not in tables.ATTRIBUTES or (score := sheet.score(attribute) + 1) > _BEST_SCORE:
        return None
    text = f"{tables.title(attribute)} to {score}"
    return Advance(text, 2 * score, lambda: setattr(sheet, attribute, score))


TERMS = SystemTerms(
    characters=Path(__file__).with_name("freeplay.toml"),
    skills=lambda member: [*tables.ATTRIBUTES, *sheet_of(member).skills, *tables.SKILLS],
    check=_check,
    targets=tables.TARGETS,
    opponents={"feeble": 0, "ordinary": 2, "skilled": 4, "expert": 6, "inhuman": 9},
    # Meeting the opponent's total wins, as it does for initiative.
    rival=Rival(
        dice=lambda bonus: f"d20{bonus:+}",
        targets=lambda bonus: {face + bonus: 1 / 20 for face in range(1, 21)},
        roll=lambda play, bonus: rolls.d20(play, bonus, "The opposition"),
    ),
    effects={
        "fright": Graded("stress({})", ("1", "1d4", "1d8"), "Resolve"),
        "wound": Graded("injure({})", ("1d4", "1d8", "2d8"), "damage, less armour"),
        "heal": Graded("heal({})", ("1", "1d4", "1d8"), "restored"),
        "calm": Graded("calm({})", ("1", "1d4", "1d8"), "Resolve"),
    },
    rest=("calm({})",),
    advance=_advance,
    monster="footpad",
    # With no scene to run back to, the player says where the character runs.
    scene={"panic": {}},
    edge=2,
)
