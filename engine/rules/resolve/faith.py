"""A vicar's Faith: once, in or out of a fight, shared among the allies chosen."""

from functools import partial

from engine.core.dice.notation import parse_dice
from engine.core.text import listed
from engine.kit import Handlers, Member, Option, Play, Question
from engine.rules.resolve.events import FaithShared
from engine.rules.resolve.nerve import STEADY, restore_resolve
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import POINTS
from engine.story.contract.requests import OfferActions, OfferRecovery
from engine.story.party import ask_who
from engine.story.phases.foes import fighters

handlers = Handlers()
# Neither can be a character's id.
_ALL, _DONE = "all", "nobody else"


def _present(play: Play) -> list[Member]:
    return fighters(play) if play.fighting else play.state.able


def _lack(member: Member) -> int:
    sheet = sheet_of(member)
    return sheet.max_resolve - sheet.resolve


def _near_panic(member: Member) -> bool:
    return _lack(member) > 0 and sheet_of(member).resolve < STEADY


def faith_option(play: Play, vicars: list[Member]) -> Option:
    present = _present(play)
    dice = listed(dict.fromkeys(POINTS[sheet_of(vicar).willpower] for vicar in vicars), "or")
    detail = f"once: {dice} Resolve to share" if any(map(_lack, present)) else "nobody needs it yet"
    option = Option("faith", "Call on Faith", partial(_pray, vicars), "heal", detail=detail)
    # It comes once, so it is worth keeping until somebody is about to run.
    option.worth = 10 if any(map(_near_panic, present)) else -1
    return option


@handlers.hears(OfferActions)
@handlers.hears(OfferRecovery)
def offer_faith(play: Play, offer: OfferActions | OfferRecovery) -> None:
    able = play.state.able
    vicars = [member for member in able if sheet_of(member).faith]
    if vicars and any(map(_lack, able)):
        option = faith_option(play, vicars)
        # An answer is kept as its id, and a scene's own choice may be labelled "Faith".
        if any(other.id == option.id for other in offer.options):
            option.id = "call on faith"
        offer.options.append(option)


def _pray(vicars: list[Member], play: Play) -> None:
    """Divided evenly, rounded down, and never above the maximum."""
    vicar = ask_who(play, "Whose Faith?", vicars)
    present = _present(play)
    allies = _ask_allies(play, [member for member in present if _lack(member)] or present)
    sheet = sheet_of(vicar)
    sheet.faith = False
    each = play.roll(parse_dice(POINTS[sheet.willpower]), f"{vicar.name}'s Faith") // len(allies)
    play.emit(FaithShared(vicar.id, [ally.id for ally in allies], each))
    for ally in allies:
        restore_resolve(play, ally, each)


def _ask_allies(play: Play, among: list[Member]) -> list[Member]:
    if len(among) == 1:
        return among
    chosen: list[Member] = []
    while rest := [member for member in among if member not in chosen]:
        options = [_ally_option(member) for member in rest]
        if chosen:
            options.append(Option(_DONE, "Nobody else", kind="continue", worth=0.5))
        else:
            options.append(Option(_ALL, listed(member.name for member in among), worth=0.5))
        text = "Who else shares it?" if chosen else "Who shares it?"
        picked = play.choose(Question("allies", text, options)).id
        if picked in (_ALL, _DONE):
            break
        chosen.append(play.state.cast[picked])
    return chosen or among


def _ally_option(member: Member) -> Option:
    sheet = sheet_of(member)
    detail = f"Resolve {sheet.resolve} of {sheet.max_resolve}"
    return Option(member.id, member.name, detail=detail, worth=float(_near_panic(member)))
