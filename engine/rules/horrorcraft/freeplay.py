"""Free play under Horrorcraft, which has opposed rolls and XP of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.kit import Graded, Member, SystemTerms
from engine.rules.horrorcraft.sheet import Investigator, sheet_of
from engine.rules.horrorcraft.skills import advance

_COMMON = ("athletics", "brawling", "medicine", "notice", "occult", "persuasion", "stealth")


def _skills(member: Member) -> list[str]:
    return list(dict.fromkeys([*sheet_of(member).skills, *map(member.skill_for, _COMMON)]))


def _check(skill: str, tags: Sequence[str]) -> dict[str, Any]:
    return {"skill": skill, "tags": list(tags), "mythos": "mythos" in tags}


TERMS = SystemTerms(
    characters=Path(__file__).with_name("freeplay.toml"),
    skills=_skills,
    any_skill=True,
    check=_check,
    targets={"easy": 1, "fair": 2, "hard": 3, "daunting": 4, "desperate": 5},
    opponents={"feeble": 2, "ordinary": 3, "skilled": 4, "expert": 5, "inhuman": 7},
    effects={
        "fright": Graded("fear({})", ("2", "4", "6"), "dice of fear"),
        "wound": Graded("injure({})", ("2", "4", "6"), "ticks, less Toughness"),
        "heal": Graded("heal({})", ("2", "3", "5"), "points or ticks"),
        "calm": Graded("calm({})", ("2", "3", "5"), "ticks"),
    },
    rest=("rest()", "calm({})"),
    advance=lambda member, skill: advance(sheet_of(member).skills, skill) if skill else None,
    xp_sheet=Investigator,
    monster="lodger",
)
