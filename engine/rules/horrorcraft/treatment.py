"""Treating wounds in an aftermath."""

from engine.core.bus import Handlers
from engine.core.dice.pools import at_least
from engine.core.questions import Odds, Option
from engine.core.state import Member
from engine.rules.horrorcraft.poison import end_poison
from engine.rules.horrorcraft.pools import SCORES, pool_for, pool_text, roll_skill
from engine.rules.horrorcraft.sheet import LastCheck, sheet_of
from engine.story.contract.body import NeedsTreatment, TreatBody
from engine.story.contract.requests import OfferRecovery
from engine.story.party import ask_who
from engine.story.phases import aftermath
from engine.story.play import Play

handlers = Handlers()
ENDS_POISON = 3


def _patients(play: Play) -> list[Member]:
    treated = aftermath.current(play).treated
    return [
        member
        for member in play.state.able
        if member.id not in treated
        and (sheet_of(member).poison_turns or play.request(NeedsTreatment(member)))
    ]


def _odds(play: Play, healer: Member, patient: Member) -> Odds:
    pool = pool_for(play, healer, "medicine")
    poisoned = sheet_of(patient).poison_turns > 0
    aim, target = ("to end the poison", ENDS_POISON) if poisoned else ("to do some good", 1)
    return Odds(at_least(SCORES, pool.dice, target), f"{aim}; {pool_text('medicine', pool)}")


@handlers.hears(OfferRecovery)
def offer_treatment(play: Play, offer: OfferRecovery) -> None:
    if patients := _patients(play):
        each = (_odds(play, healer, one) for healer in play.state.able for one in patients)
        best = max(each, key=lambda odds: odds.chance)
        offer.options.append(Option("treat", "Treat wounds", _treat, "heal", best))


def _treat(play: Play) -> None:
    """Once for each hurt character. Failing does no harm."""
    patient = ask_who(play, "Who is treated?", _patients(play))
    healer = ask_who(play, "Who treats them?", play.state.able, lambda m: _odds(play, m, patient))
    aftermath.current(play).treated.append(patient.id)
    roll = roll_skill(play, healer, "medicine")
    play.state.add(LastCheck(roll.successes, roll.criticals))
    if roll.successes:
        play.request(TreatBody(patient, roll.successes))
    else:
        play.remark("It does no good, and no harm.")
    if roll.successes >= ENDS_POISON:
        end_poison(play, patient)
