"""What the deep check may assume about Horrorcraft."""

from collections.abc import Callable
from math import inf

from engine.adventure.entities import Character
from engine.adventure.steps import Check
from engine.rules.horrorcraft.checks import make_check
from engine.rules.horrorcraft.keys import CharacterKeys, CheckKeys
from engine.rules.horrorcraft.poison import poison_works
from engine.rules.horrorcraft.pools import UNTRAINED
from engine.script.scope import Code
from engine.story.outlook import Outlook, Range


def _starting_dice(character: Character, skill: str) -> int:
    """XP raises a skill, and nothing lowers one."""
    return character.part(CharacterKeys).skills.get(skill, UNTRAINED)


def _implied(
    check: Check, outcome: str, range_of: Callable[[Code], Range]
) -> dict[str, Range] | None:
    target = check.part(CheckKeys).target
    sixes: dict[str, Range] = {"criticals": (1, inf)} if outcome == "critical" else {}
    if target is None:
        return sixes
    least, most = range_of(target)
    if outcome == "failure":
        return {"successes": (0, most - 1)} if most > 0 else None
    return None if outcome == "tie" else {"successes": (max(least, 0), inf), **sixes}


OUTLOOK = Outlook(
    least={
        **dict.fromkeys(("injury", "madness", "skill"), 1),
        **dict.fromkeys(("injury_ticks", "madness_ticks", "successes", "criticals"), 0),
    },
    least_for={"skill": _starting_dice},
    changed_with={
        # A level that rises may be the one that puts the character out.
        **dict.fromkeys(("injury", "madness"), "take_out"),
        **dict.fromkeys(("successes", "criticals"), "LastCheck"),
    },
    implies={make_check: _implied},
    dormant={poison_works: "poison"},
)
