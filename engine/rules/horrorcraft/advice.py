"""Warnings that only Horrorcraft can give: skills, XP and ties."""

from ast import Constant, walk
from difflib import SequenceMatcher

from engine.adventure.skills import meant_skill
from engine.adventure.steps import Step
from engine.core.faults import KeyPath
from engine.kit import Handlers, Play
from engine.rules.horrorcraft import pools, skills
from engine.rules.horrorcraft.keys import CharacterKeys, CheckKeys
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.advice import Advising, AtBest

handlers = Handlers()
# Past this level, a threshold roll is more likely than not to put a character out.
_HIGHEST_MADNESS = 10
_ALIKE = 0.8
# Comparing every pair is slow in a file with thousands, which nobody typed.
_MOST_SKILLS = 300


@handlers.hears(Advising)
def overspent_characters(play: Play, advice: Advising) -> None:
    for character in play.adventure.book.characters.values():
        keys = character.part(CharacterKeys)
        cost = sum(map(skills.skill_cost, keys.skills.values()))
        allowed = skills.allowance(len(keys.flaws))
        if cost > allowed and character.playable:
            message = f"{character.name}'s skills cost {cost} XP, and {allowed} are allowed"
            cure = " or add a flaw" if allowed < skills.allowance(len(keys.flaws) + 1) else ""
            message += f"; lower a skill{cure}"
            advice.warn((*character.path, "skills"), "over-budget", message, at_key=True)


@handlers.hears(Advising)
def ties_that_cannot_happen(play: Play, advice: Advising) -> None:
    for step in play.adventure.every(Step):
        if step.tie and step.check and not step.check.part(CheckKeys).against:
            message = "'tie' can never run: only a check with 'against' can be tied"
            advice.warn(step.tie.path, "unreachable", message, at_key=True)


@handlers.hears(Advising)
def skills_spelt_alike(play: Play, advice: Advising) -> None:
    """A skill that is both known by someone and rolled somewhere is taken to be meant."""
    known: dict[str, list[KeyPath]] = {}
    rolled: dict[str, list[KeyPath]] = {}
    for character in play.adventure.book.characters.values():
        for skill in character.part(CharacterKeys).skills:
            known.setdefault(skill, []).append((*character.path, "skills"))
    for skill, path in skills.rolls(play.adventure):
        rolled.setdefault(skill, []).append(path)

    def standing(skill: str) -> tuple[bool, int, bool]:
        meant = skill in skills.BASIC_SKILLS or (skill in known and skill in rolled)
        return meant, len(known.get(skill, ())) + len(rolled.get(skill, ())), skill in known

    named = {*known, *rolled, *skills.BASIC_SKILLS}
    ranked = sorted(named, key=lambda skill: (standing(skill), skill), reverse=True)
    for at, skill in enumerate(ranked[:_MOST_SKILLS]):
        alike = (other for other in ranked[:at] if _alike(skill, other))
        if not standing(skill)[0] and (other := next(alike, None)):
            message = (
                f"the skill '{skill}' is spelt almost like '{other}', and counts as a different "
                f"one; did you mean '{other}'?"
            )
            for path in known.get(skill) or rolled[skill]:
                place = (*path, skill) if skill in known else path
                advice.warn(place, "similar-skill", message, at_key=skill in known, near=skill)


@handlers.hears(Advising)
def skills_rolled_by_another_name(play: Play, advice: Advising) -> None:
    rolled = dict.fromkeys(skills.BASIC_SKILLS) | dict(skills.rolls(play.adventure))
    for character in play.adventure.book.characters.values():
        for skill in character.part(CharacterKeys).skills:
            other = meant_skill(skill, rolled, skills.SKILLS)
            if other != skill and other in rolled and not _alike(skill, other):
                message = f"the skill '{skill}' is never rolled; did you mean '{other}'?"
                place = (*character.path, "skills", skill)
                advice.warn(place, "similar-skill", message, at_key=True, near=skill)


def _alike(one: str, other: str) -> bool:
    if one[0] != other[0] and min(len(one), len(other)) < 7:
        # Riding is not a slip for hiding.
        return False
    matcher = SequenceMatcher(None, one[:40], other[:40])
    return matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE


@handlers.hears(AtBest)
def madder_and_better_trained(play: Play, best: AtBest) -> None:
    sheet = sheet_of(best.member)
    sheet.madness.level = _HIGHEST_MADNESS
    xp = sheet.xp + sum(
        node.value * len(code.sites)
        for code in play.adventure.codes
        if ("verb", "xp", "") in code.mentions
        for node in walk(code.tree)
        if isinstance(node, Constant) and type(node.value) is int
    )
    for skill in skills.skills_in(play.adventure) if xp else ():
        dice, left = sheet.skills.get(skill, pools.UNTRAINED), min(xp, 10_000)
        while skills.next_die_cost(dice) <= left:
            dice, left = dice + 1, left - skills.next_die_cost(dice)
        sheet.skills[skill] = dice
