"""Wounds, the bleeding that follows, and first aid.

In a fight, bleed points are lost from stamina every round. Afterwards each turn costs the points
and then removes one, so the whole loss is a triangular number and needs no loop.
"""

from math import isqrt

from engine import kit
from engine.kit import Handlers, Member, Play, limits
from engine.rules.blood_loss.events import BleedGained, BleedStopped
from engine.rules.blood_loss.stamina import MonsterKeys, blood_of, drain

handlers = Handlers()


def cost_of(bleed: int) -> int:
    """The stamina lost before the bleeding stops."""
    return bleed * (bleed + 1) // 2


def most_survivable(stamina: int) -> int:
    """The most bleed points that would leave any stamina."""
    return _most_costing(max(stamina - 1, 0))


def turns_to_live(stamina: int, bleed: int) -> int:
    """The turn on which the stamina runs out, or 0 if the bleeding stops first."""
    beyond = cost_of(bleed) - stamina
    # Death comes when all that is still to be lost is no more than the excess.
    return bleed - _most_costing(beyond) if beyond >= 0 else 0


def _most_costing(cost: int) -> int:
    return (isqrt(8 * cost + 1) - 1) // 2


@handlers.resolves(kit.HurtBody)
def wound(play: Play, hurt: kit.HurtBody) -> None:
    """What gets through comes off stamina, and the source adds its bleed points."""
    blow = hurt.blow
    drain(play, blow.victim, hurt.through)
    if blow.foe:
        points = play.adventure.book.monsters[blow.foe.kind].part(MonsterKeys).bleed
    else:
        points = blow.extras.get("bleed", 0)
    start_bleeding(play, blow.victim, points)
    play.emit(kit.Wounded(blow))


def start_bleeding(play: Play, member: Member, points: int) -> None:
    blood = blood_of(member)
    if not member.fate and (points := min(points, limits.INTEGER - blood.bleed)) > 0:
        blood.bleed += points
        play.emit(BleedGained(member.id, points, blood.bleed))
        review_aftermath(play)


def stop_bleeding(play: Play, member: Member, points: int) -> None:
    """First aid removes bleed points, and restores no stamina."""
    blood = blood_of(member)
    if (points := min(points, blood.bleed)) > 0:
        blood.bleed -= points
        play.emit(BleedStopped(member.id, points, blood.bleed))
        review_aftermath(play)


@handlers.hears(kit.MemberJoined)
@handlers.hears(kit.MemberLeft)
@handlers.hears(kit.MemberOut)
@handlers.hears(kit.MemberRevived)
@handlers.hears(kit.PhaseChanged)
def review_aftermath(play: Play, change: object = None) -> None:
    """Outside a fight, an aftermath is due for as long as anyone is bleeding."""
    state = play.state
    if state.phase == kit.EXPLORATION:
        state.aftermath_due = any(blood_of(member).bleed for member in state.able)


@handlers.hears(kit.RoundEnded)
def bleed(play: Play, ended: kit.RoundEnded) -> None:
    """Nothing clots during a fight, even for someone who has run from it."""
    for member in play.state.able:
        if (points := blood_of(member).bleed) and member in play.state.able:
            drain(play, member, points, turns=1)


@handlers.hears(kit.AftermathEnding)
def clot(play: Play, ending: kit.AftermathEnding) -> None:
    for member in play.state.members:
        blood = blood_of(member)
        points, blood.bleed = blood.bleed, 0
        # A character who is out takes nothing more.
        if points and member in play.state.able:
            drain(play, member, cost_of(points), turns_to_live(blood.stamina, points) or points)
            if not member.fate:
                play.remark(f"{member.name}'s bleeding stops by itself.")
    if play.actor.fate:
        kit.first_able_acts(play)


@handlers.resolves(kit.NeedsTreatment)
def is_bleeding(play: Play, request: kit.NeedsTreatment) -> bool:
    return blood_of(request.member).bleed > 0


@handlers.resolves(kit.TreatBody)
def treat(play: Play, request: kit.TreatBody) -> None:
    stop_bleeding(play, request.member, request.amount)
