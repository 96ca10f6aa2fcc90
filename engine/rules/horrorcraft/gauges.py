"""Injury and Madness: resisting harm, landing ticks, raising levels, and treating wounds."""

from engine.core.dice.pools import at_least
from engine.core.events import AGAINST
from engine.core.text import capital
from engine.kit import Brief, Handlers, Member, Odds, Play, counted
from engine.rules.horrorcraft import events, specials
from engine.rules.horrorcraft.pools import SCORES, pool_for, pool_text, roll_skill
from engine.rules.horrorcraft.sheet import INJURY, MADNESS, sheet_of
from engine.story.contract.body import Blow, HealBody, HurtBody, NeedsTreatment, TreatBody
from engine.story.contract.requests import Gauge, OfferRecovery, ReadBody, ReadMind
from engine.story.phases.treatment import treatment

handlers = Handlers()
_EASED = {"action": MADNESS, "psychological": INJURY}
_EASING = 2
ENDS_POISON = 3


def ticks_to_rise(play: Play, gauge: str, level: int) -> int:
    return level + _EASING * (_EASED.get(play.state.difficulty) == gauge)


def _resisted(play: Play, victim: Member, skill: str, ticks: int, resist: bool) -> int:
    """What is left after each success has cancelled a tick. With no ticks there is no roll."""
    if ticks <= 0 or victim.fate:
        return 0
    left = ticks
    if resist:
        brief = Brief(victim.name, link=AGAINST, facing=counted(ticks, "tick"))
        left = max(0, ticks - roll_skill(play, victim, skill, brief=brief).successes)
    if not left:
        how = "shrugs it off" if skill == "toughness" else "holds steady"
        play.remark(f"{victim.name} {how}.", Brief(victim.name))
    return left


@handlers.resolves(Blow)
def resist_blow(play: Play, blow: Blow) -> None:
    if through := _resisted(play, blow.victim, "toughness", blow.amount, blow.resist):
        play.request(HurtBody(blow, through))


@handlers.resolves(HurtBody)
def injure(play: Play, hurt: HurtBody) -> None:
    foe = hurt.blow.foe
    play.emit(events.TickGained(hurt.blow.victim.id, INJURY, hurt.through, foe.id if foe else ""))


@handlers.resolves(events.Madden)
def madden(play: Play, request: events.Madden) -> None:
    if through := _resisted(play, request.victim, "sanity", request.ticks, request.resist):
        play.emit(events.TickGained(request.victim.id, MADNESS, through))


@handlers.hears(events.TickGained)
def raise_level(play: Play, gained: events.TickGained) -> None:
    """When ticks reach the level they are spent and it rises. The rest carry over."""
    member, gauge, ticks = play.state.cast[gained.who], gained.gauge, gained.ticks
    track = sheet_of(member).track(gauge)
    while ticks and not member.fate:
        needed = ticks_to_rise(play, gauge, track.level) - track.ticks
        if ticks < needed:
            track.ticks += ticks
            return
        ticks -= needed
        track.level, track.ticks = track.level + 1, 0
        play.emit(events.LevelRose(member.id, gauge, track.level, gained.foe))


def remove_ticks(play: Play, member: Member, gauge: str, ticks: int) -> None:
    """A level is never lowered."""
    track = sheet_of(member).track(gauge)
    if (removed := min(ticks, track.ticks)) > 0:
        track.ticks -= removed
        play.emit(events.TicksRemoved(member.id, gauge, removed))


@handlers.resolves(HealBody)
@handlers.resolves(TreatBody)
def heal(play: Play, request: HealBody | TreatBody) -> None:
    remove_ticks(play, request.member, INJURY, request.amount)


@handlers.resolves(NeedsTreatment)
def has_injury_ticks(play: Play, request: NeedsTreatment) -> bool:
    return sheet_of(request.member).injury.ticks > 0


@handlers.resolves(ReadBody)
@handlers.resolves(ReadMind)
def read_gauge(play: Play, request: ReadBody | ReadMind) -> list[Gauge]:
    gauge = INJURY if isinstance(request, ReadBody) else MADNESS
    sheet = sheet_of(request.member)
    level, ticks = sheet.track(gauge).level, sheet.track(gauge).ticks
    size = ticks_to_rise(play, gauge, level)
    # The chance that the next threshold roll is severe or worse. With two severe conditions
    # held, any result counts.
    severe = sum(c.gauge == gauge and c.severity == "severe" for c in sheet.conditions)
    danger = at_least(SCORES, min(level + 1, 30), 3 if severe >= 2 else 6)
    reading = f"level {level}, ticks {ticks}/{size}"
    return [Gauge(capital(gauge), reading, str(level), ticks, size, level + ticks / size, danger)]


def _odds(play: Play, healer: Member, patient: Member) -> Odds:
    pool = pool_for(play, healer, "medicine")
    poisoned = sheet_of(patient).poison_turns > 0
    aim, target = ("to end the poison", ENDS_POISON) if poisoned else ("to do some good", 1)
    return Odds(at_least(SCORES, pool.dice, target), f"{aim}; {pool_text('medicine', pool)}")


@handlers.hears(OfferRecovery)
def offer_treatment(play: Play, offer: OfferRecovery) -> None:
    hurt = [
        member
        for member in play.state.able
        if sheet_of(member).poison_turns or play.request(NeedsTreatment(member))
    ]
    offer.options += treatment(play, hurt, _odds, _treat)


def _treat(play: Play, healer: Member, patient: Member) -> None:
    roll = roll_skill(play, healer, "medicine")
    play.state.add(roll)
    if roll.successes:
        play.request(TreatBody(patient, roll.successes))
    else:
        play.remark("It does no good, and no harm.")
    if roll.successes >= ENDS_POISON:
        specials.end_poison(play, patient)
