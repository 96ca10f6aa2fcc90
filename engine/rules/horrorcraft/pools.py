"""Pools of d6: how big one is, and rolling it alone, against a target or against another."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine import kit
from engine.adventure.bonuses import reasons_in
from engine.adventure.skills import skill_name
from engine.core.dice.pools import at_least, opposed, within_limit
from engine.core.events import AGAINST
from engine.kit import Brief, DiceRolled, Handlers, Member, Odds, Play, counted
from engine.rules.horrorcraft.keys import CheckKeys
from engine.rules.horrorcraft.sheet import Roll, sheet_of

handlers = Handlers()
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
    play.emit(kit.Hindrances(member, tags, losses))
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


def roll_pool(
    play: Play, pool: Pool, purpose: str, brief: Brief | None = None, threat: str = ""
) -> Roll:
    """A pool of no dice is not rolled.

    Bad news is never told as successes: `threat` is what each is called if it counts against
    the party.
    """
    if pool.dice <= 0:
        return Roll(0, 0)
    faces = play.throw(pool.dice, 6, purpose)
    criticals = faces.count(6)
    successes = faces.count(4) + faces.count(5) + 3 * criticals
    if play.heard(DiceRolled):
        result = (
            counted(successes, threat) if threat else counted(successes, "success", "successes")
        )
        hostile = bool(threat) or None
        play.emit(DiceRolled(faces, purpose, 6, result, pool.why, 4, 6, hostile, brief))
    return Roll(successes, criticals)


def roll_skill(
    play: Play, member: Member, skill: str, pool: Pool | None = None, brief: Brief | None = None
) -> Roll:
    pool = pool or pool_for(play, member, skill)
    purpose = f"{member.name}'s {skill_name(skill)}"
    return roll_pool(play, pool, purpose, brief or Brief(member.name))


@lru_cache(maxsize=4096)
def pool_text(skill: str, pool: Pool) -> str:
    """The pool before it is rolled. Its reasons are given only when something has changed it."""
    why = "" if pool.why in (f"skill {pool.dice}", f"untrained {pool.dice}") else f" ({pool.why})"
    return f"{skill_name(skill)}, {counted(pool.dice, 'die', 'dice')}{why}"


def _terms(play: Play, request: kit.CheckOdds | kit.MakeCheck) -> tuple[CheckKeys, Pool]:
    keys = request.check.part(CheckKeys)
    bonuses = (*reasons_in(keys.bonus, play), ("advantage", request.advantage))
    return keys, pool_for(play, request.member, keys.skill, keys.tags, bonuses, keys.mythos)


@handlers.resolves(kit.CheckOdds)
def check_odds(play: Play, request: kit.CheckOdds) -> Odds:
    keys, pool = _terms(play, request)
    if keys.against:
        return opposed_odds(keys.skill, pool, keys.against.run(play), not request.can_tie)
    assert keys.target is not None
    return Odds(*_to_reach(keys.skill, pool, keys.target.run(play)))


@lru_cache(maxsize=4096)
def _to_reach(skill: str, pool: Pool, target: int) -> tuple[float, str]:
    return at_least(SCORES, pool.dice, target), f"{pool_text(skill, pool)}, needs {target}"


def opposed_odds(skill: str, pool: Pool, against: int, settles_ties: bool) -> Odds:
    wins, ties = opposed(SCORES, pool.dice, within_limit(max(against, 0)))
    return Odds(wins + ties / 2 * settles_ties, f"{pool_text(skill, pool)}, against {against}")


@handlers.resolves(kit.MakeCheck)
def make_check(play: Play, request: kit.MakeCheck) -> str:
    member = request.member
    keys, pool = _terms(play, request)
    if keys.against:
        against = keys.against.run(play)
        return contest(play, member, keys.skill, pool, against, "The opposition", request.can_tie)
    assert keys.target is not None
    target = keys.target.run(play)
    roll = roll_skill(play, member, keys.skill, pool)
    play.state.add(roll)
    outcome = _pass(roll.criticals) if roll.successes >= target else "failure"
    if play.heard(kit.CheckMade):
        play.emit(kit.CheckMade(member.id, outcome, f"needed {target}, got {roll.successes}"))
    return outcome


def contest(
    play: Play, member: Member, skill: str, pool: Pool, against: int, rival: str, can_tie: bool
) -> str:
    """The character rolls, then the opponent. Where a tie makes no sense, chance settles it."""
    ours = roll_skill(play, member, skill, pool)
    theirs = roll_pool(play, Pool(against), rival, Brief(link=AGAINST), "point")
    play.state.add(ours)
    score = f"{ours.successes} against {theirs.successes}"
    if ours.successes != theirs.successes:
        outcome = _pass(ours.criticals) if ours.successes > theirs.successes else "failure"
    elif can_tie:
        outcome = "tie"
    else:
        outcome = play.pick((_pass(ours.criticals), "failure"))
        score += ", settled at even odds"
    play.emit(kit.CheckMade(member.id, outcome, score))
    return outcome


def _pass(criticals: int) -> str:
    return "critical" if criticals else "success"
