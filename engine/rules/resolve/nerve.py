"""Resolve itself: stress, running away, fainting, and the Faith that a vicar can share once."""

from functools import partial

from engine.core.dice.notation import parse_dice
from engine.core.text import listed
from engine.kit import Handlers, Member, Option, Play, Question
from engine.rules.resolve import body, events
from engine.rules.resolve.keys import SceneKeys
from engine.rules.resolve.rolls import Attempt
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import POINTS, STANDARD
from engine.script.vocabulary import Sequel
from engine.story.contract.requests import Gauge, OfferActions, OfferRecovery, ReadMind
from engine.story.party import ask_who, take_out
from engine.story.phases import foes, interludes
from engine.story.play import Diverted

handlers = Handlers()
# With less Resolve than this, stress calls for a Willpower check.
STEADY = 5
# Neither can be a character's id.
_ALL, _DONE = "all", "nobody else"


def lose_resolve(play: Play, member: Member, amount: int) -> Sequel:
    """The loss comes first, then the check. Gives the party's flight, if there is to be one."""
    if amount <= 0 or member.fate:
        return None
    sheet = sheet_of(member)
    sheet.resolve = max(0, sheet.resolve - amount)
    play.emit(events.ResolveLost(member.id, amount, sheet.resolve))
    if not sheet.resolve:
        take_out(play, member, "fainted")
    elif sheet.resolve < STEADY and member in play.state.able:
        holds = Attempt(play, member, "willpower").passes(STANDARD)
        # A reaction to the check may have put them out.
        if not holds and member in play.state.able:
            return _panic(play, member)
    return None


def _panic(play: Play, member: Member) -> Sequel:
    if play.fighting:
        runs = play.encounter.fled is not None
    else:
        runs = bool(play.scene.part(SceneKeys).panic or play.state.previous)
    play.emit(events.Panicked(member.id, runs))
    if member not in play.state.able:
        return None
    if not runs:
        member.loses_action = True
    elif not play.fighting:
        return partial(_flight, play, member)
    else:
        foes.withdraw(play, member)
    return None


def _flight(play: Play, member: Member) -> None:
    """The scene's `panic` step runs, or the party goes back to the scene before."""
    state = play.state
    state.actor = member.id
    if panic := play.scene.part(SceneKeys).panic:
        interludes.run_step(play, panic)
        return
    # Running back into the scene that made a call abandons the call.
    if state.calls and state.calls[-1].scene == state.previous:
        state.calls.pop()
    raise Diverted(state.previous)


def restore_resolve(play: Play, member: Member, amount: int) -> None:
    sheet = sheet_of(member)
    gain = min(amount, sheet.max_resolve - sheet.resolve)
    if gain > 0 and member.fate != "dead":
        sheet.resolve += gain
        play.emit(events.ResolveRestored(member.id, gain, sheet.resolve))


@handlers.resolves(ReadMind)
def read_resolve(play: Play, request: ReadMind) -> list[Gauge]:
    sheet = sheet_of(request.member)
    note = "may panic" if 0 < sheet.resolve < STEADY else ""
    return [body.points_gauge("Resolve", sheet.resolve, sheet.max_resolve, note)]


def _present(play: Play) -> list[Member]:
    return foes.fighters(play) if play.fighting else play.state.able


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
    play.emit(events.FaithShared(vicar.id, [ally.id for ally in allies], each))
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
