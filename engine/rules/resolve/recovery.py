"""Aide in an aftermath."""

from engine.core.bus import Handlers
from engine.core.dice.notation import parse_dice
from engine.core.questions import Odds, Option
from engine.core.state import Member
from engine.rules.resolve.rolls import Attempt
from engine.rules.resolve.tables import STANDARD
from engine.story.contract.body import NeedsTreatment, TreatBody
from engine.story.contract.requests import OfferRecovery
from engine.story.party import ask_who
from engine.story.phases import aftermath
from engine.story.play import Play

handlers = Handlers()
RESTORES = "1d4"


def _patients(play: Play) -> list[Member]:
    """Someone who has fainted can still be bandaged."""
    treated = aftermath.current(play).treated
    return [
        member
        for member in play.state.members
        if member.fate in ("", "fainted")
        and member.id not in treated
        and play.request(NeedsTreatment(member))
    ]


def _odds(play: Play, healer: Member) -> Odds:
    return Attempt(play, healer, "aide").odds(STANDARD)


@handlers.hears(OfferRecovery)
def offer_aide(play: Play, offer: OfferRecovery) -> None:
    if _patients(play):
        best = max((_odds(play, one) for one in play.state.able), key=lambda odds: odds.chance)
        offer.options.append(Option("treat", "Treat wounds", _treat, "heal", best))


def _treat(play: Play) -> None:
    """One check for each hurt character."""
    patient = ask_who(play, "Who is treated?", _patients(play))
    healer = ask_who(play, "Who treats them?", play.state.able, lambda one: _odds(play, one))
    aftermath.current(play).treated.append(patient.id)
    if Attempt(play, healer, "aide").passes(STANDARD):
        play.request(TreatBody(patient, play.roll(parse_dice(RESTORES), "Treatment")))
