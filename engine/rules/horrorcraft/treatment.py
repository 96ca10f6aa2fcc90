"""Treating wounds in an aftermath."""

from engine.core.dice.pools import at_least
from engine.kit import Handlers, Member, Odds, Play
from engine.rules.horrorcraft.poison import end_poison
from engine.rules.horrorcraft.pools import SCORES, pool_for, pool_text, roll_skill
from engine.rules.horrorcraft.sheet import sheet_of
from engine.story.contract.body import NeedsTreatment, TreatBody
from engine.story.contract.requests import OfferRecovery
from engine.story.phases.treatment import treatment

handlers = Handlers()
ENDS_POISON = 3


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
        end_poison(play, patient)
