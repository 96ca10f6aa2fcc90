"""Pools of d6: how big one is, and rolling it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.adventure.skills import skill_name
from engine.core.dice.pools import within_limit
from engine.core.events import DiceRolled
from engine.core.state import Member
from engine.core.text import counted
from engine.rules.horrorcraft.sheet import Roll, sheet_of
from engine.story.contract.body import Hindrances
from engine.story.play import Play

# What each face is worth. A 6 is a critical.
SCORES = (0, 0, 0, 1, 1, 3)
UNTRAINED = 3
# Each is a reason, and a number of dice.
Reasons = Sequence[tuple[str, int]]


class Pool(NamedTuple):
    dice: int
    why: str = ""


def pool_for(
    play: Play,
    member: Member,
    skill: str,
    tags: Collection[str] = (),
    bonuses: Reasons = (),
    mythos: bool = False,
) -> Pool:
    sheet = sheet_of(member)
    tags = (skill, *tags)
    if member.matches:
        # A flaw or a condition may have any of a matched skill's names.
        own = list(map(member.skill_for, tags))
        others = [theirs for theirs, ours in member.matches.items() if ours in own]
        skill, tags = own[0], tuple(dict.fromkeys([*own, *others]))
    rolled = set(tags)
    for flaw, situations in sheet.flaws.items():
        if not rolled.isdisjoint(situations):
            return Pool(1, f"flaw: {flaw}")
    losses: list[tuple[str, int]] = []
    play.emit(Hindrances(member, tags, losses))
    madness = sheet.madness.level if mythos else None
    return _added_up(sheet.skills.get(skill), madness, tuple(bonuses), tuple(losses))


@lru_cache(maxsize=4096)
def _added_up(skill: int | None, madness: int | None, bonuses: Reasons, losses: Reasons) -> Pool:
    dice = UNTRAINED if skill is None else skill
    reasons = [f"untrained {dice}" if skill is None else f"skill {dice}"]
    if madness is not None and madness > dice:
        dice, reasons = madness, [f"Madness {madness} in place of the skill"]
    for reason, change in (*bonuses, *((why, -lost) for why, lost in losses)):
        if change:
            dice += change
            reasons.append(f"{change:+} {reason}")
    if dice < 1:
        reasons.append("never below 1")
    return Pool(within_limit(max(dice, 1)), ", ".join(reasons))


def roll_pool(play: Play, pool: Pool, purpose: str) -> Roll:
    """A pool of no dice is not rolled."""
    if pool.dice <= 0:
        return Roll(0, 0)
    faces = play.throw(pool.dice, 6, purpose)
    criticals = faces.count(6)
    successes = faces.count(4) + faces.count(5) + 3 * criticals
    if play.heard(DiceRolled):
        result = counted(successes, "success", "successes")
        play.emit(DiceRolled(faces, purpose, 6, result, pool.why, success_on=4, critical_on=6))
    return Roll(successes, criticals)


def roll_skill(play: Play, member: Member, skill: str, pool: Pool | None = None) -> Roll:
    pool = pool or pool_for(play, member, skill)
    return roll_pool(play, pool, f"{member.name}'s {skill_name(skill)}")


@lru_cache(maxsize=4096)
def pool_text(skill: str, pool: Pool) -> str:
    """The pool before it is rolled. Its reasons are given only when something has changed it."""
    why = "" if pool.why in (f"skill {pool.dice}", f"untrained {pool.dice}") else f" ({pool.why})"
    return f"{skill_name(skill)}, {counted(pool.dice, 'die', 'dice')}{why}"
