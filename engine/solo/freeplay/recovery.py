"""Resting, and coming round after the worst."""

from engine.core.bus import Handlers
from engine.core.questions import FREE, Option, Question
from engine.core.state import Aftermath, Member
from engine.core.text import counted
from engine.solo.freeplay.asking import Move, do, number, system_of, wounds_of
from engine.solo.freeplay.board import STORY, TITLE, shift_tension
from engine.story.contract.events import MemberOut
from engine.story.contract.requests import OfferRecovery
from engine.story.party import bring_round
from engine.story.play import Diverted, Play, Shift

handlers = Handlers()
_FINAL = ("dead", "lost")
_USUAL_HOURS = 1


def _may_recover(play: Play) -> list[Member]:
    return [member for member in play.state.members if member.fate not in ("", *_FINAL)]


def rest(play: Play, line: str) -> None:
    hours = number(line.split()[0]) if line else _USUAL_HOURS
    play.remark(f"You rest for {counted(hours, 'hour')}.")
    for member in _may_recover(play):
        bring_round(play, member)
    for statement in filter(None, (wounds_of(play).rest, *system_of(play).rest)):
        do(play, statement.format(hours), play.state.able)
    shift_tension(play, -1)
    # It is a pause like the one after a fight, if there is anything to do in one.
    play.state.aftermath = Aftermath()
    play.emit(offer := OfferRecovery([]))
    play.state.aftermath = None
    if offer.options:
        raise Shift("tend_wounds", Aftermath())


@handlers.hears(MemberOut)
def is_it_the_end(play: Play, out: MemberOut) -> None:
    """Where an author would write what follows a faint or a rout, the player decides."""
    if play.state.able or STORY not in play.adventure.scenes or not _may_recover(play):
        return
    options = [Option("later", "No: the story goes on, later"), Option("end", "Yes")]
    if play.choose(Question(FREE, "Is this the end?", options)) is options[0]:
        for member in _may_recover(play):
            bring_round(play, member)
        play.state.vars[TITLE] = "Later"
        raise Diverted(STORY)


REST = Move("rest", "[HOURS]", "Rest", "Recover, treat wounds and reload", rest)
