"""Checks against a target, and opposed rolls."""

from functools import lru_cache

from engine.adventure.steps import Check
from engine.core.bus import Handlers
from engine.core.dice.pools import at_least, opposed, within_limit
from engine.core.questions import Odds
from engine.core.state import Member
from engine.rules.horrorcraft.keys import CheckKeys
from engine.rules.horrorcraft.pools import SCORES, Pool, pool_for, pool_text, roll_pool, roll_skill
from engine.story.contract.events import CheckMade
from engine.story.contract.requests import CheckOdds, MakeCheck
from engine.story.play import Play

handlers = Handlers()


def _terms(play: Play, check: Check, member: Member) -> tuple[CheckKeys, Pool]:
    keys = check.part(CheckKeys)
    bonuses = (("circumstances", keys.bonus.run(play)),) if keys.bonus else ()
    return keys, pool_for(play, member, keys.skill, keys.tags, bonuses, keys.mythos)


@handlers.resolves(CheckOdds)
def check_odds(play: Play, request: CheckOdds) -> Odds:
    keys, pool = _terms(play, request.check, request.member)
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


@handlers.resolves(MakeCheck)
def make_check(play: Play, request: MakeCheck) -> str:
    member = request.member
    keys, pool = _terms(play, request.check, member)
    if keys.against:
        against = keys.against.run(play)
        return contest(play, member, keys.skill, pool, against, "The opposition", request.can_tie)
    assert keys.target is not None
    target = keys.target.run(play)
    roll = roll_skill(play, member, keys.skill, pool)
    play.state.add(roll)
    outcome = _pass(roll.criticals) if roll.successes >= target else "failure"
    if play.heard(CheckMade):
        play.emit(CheckMade(member.id, outcome, f"needed {target}, got {roll.successes}"))
    return outcome


def contest(
    play: Play, member: Member, skill: str, pool: Pool, against: int, rival: str, can_tie: bool
) -> str:
    """The character rolls, then the opponent. Where a tie makes no sense, chance settles it."""
    ours = roll_skill(play, member, skill, pool)
    theirs = roll_pool(play, Pool(against), rival)
    play.state.add(ours)
    score = f"{ours.successes} against {theirs.successes}"
    if ours.successes != theirs.successes:
        outcome = _pass(ours.criticals) if ours.successes > theirs.successes else "failure"
    elif can_tie:
        outcome = "tie"
    else:
        outcome = play.pick((_pass(ours.criticals), "failure"))
        score += ", settled at even odds"
    play.emit(CheckMade(member.id, outcome, score))
    return outcome


def _pass(criticals: int) -> str:
    return "critical" if criticals else "success"
