"""The aftermath phase: a pause to recover before the story goes on."""

from typing import NoReturn

from engine.core.phases import AFTERMATH
from engine.core.questions import Option, Question
from engine.core.state import Aftermath
from engine.story.contract.events import AftermathEnding, TakingStock
from engine.story.contract.requests import OfferRecovery
from engine.story.party import first_able_acts
from engine.story.phases.interludes import run_step
from engine.story.play import Play, Shift
from engine.story.steps.choices import item_options
from engine.story.steps.interpreter import conclude, go_to, travel
from engine.story.steps.parts import decide


def current(play: Play) -> Aftermath:
    assert play.state.aftermath is not None
    return play.state.aftermath


def pause(play: Play, aftermath: Aftermath) -> None:
    play.state.aftermath, play.state.aftermath_due = aftermath, False


def call_off(play: Play) -> None:
    play.state.aftermath_due = False


def settle(play: Play) -> bool:
    """With nobody to ask, the story goes straight on: the next scene may yet revive someone."""
    if not first_able_acts(play):
        _move_on(play)
    play.emit(TakingStock())
    return True


def question(play: Play) -> Question:
    options: list[Option] = []
    play.emit(OfferRecovery(options))
    options += item_options(play, AFTERMATH, run_step)
    options.append(Option("continue", "Continue", _move_on, "continue"))
    return Question("aftermath", "Before you go on:", options)


def _move_on(play: Play) -> NoReturn:
    raise Shift("move_on", current(play))


def pack_up(play: Play, *_: object) -> None:
    play.emit(AftermathEnding())
    play.state.aftermath = play.state.fight = None
    call_off(play)


def cut_short(play: Play, going: str) -> None:
    """The rest of the step that was waiting is dropped."""
    play.state.aftermath = Aftermath(going=going)
    pack_up(play)


def go_on(play: Play, aftermath: Aftermath) -> None:
    if aftermath.going:
        go_to(play, aftermath.going)
    elif aftermath.step:
        step = play.adventure.steps[aftermath.step]
        travel(play, conclude(play, step if aftermath.checked else decide(play, step)))
