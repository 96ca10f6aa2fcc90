"""The aftermath phase: a pause to recover before the story goes on."""

from engine.adventure.things import Item
from engine.core import phases
from engine.core.questions import Option, Question
from engine.core.state import Aftermath
from engine.story.choices import item_options, take_up
from engine.story.events import AftermathEnding, TakingStock
from engine.story.interludes import run_step
from engine.story.party import first_able_acts
from engine.story.play import Play
from engine.story.requests import OfferRecovery
from engine.story.steps import decide
from engine.story.travel import conclude, go, travel


def current(play: Play) -> Aftermath:
    assert play.state.aftermath is not None
    return play.state.aftermath


def settle(play: Play) -> bool:
    """With nobody to ask, the story goes straight on: the next scene may yet revive someone."""
    if not play.state.able:
        move_on(play)
        return False
    first_able_acts(play)
    play.emit(TakingStock())
    return True


def question(play: Play) -> Question:
    options: list[Option] = []
    play.emit(OfferRecovery(options))
    options += item_options(play, _use)
    options.append(Option("continue", "Continue", move_on, "continue"))
    return Question("aftermath", "Before you go on:", options)


def _use(item: Item, play: Play) -> None:
    run_step(play, take_up(play, item))


def move_on(play: Play) -> None:
    state, aftermath = play.state, current(play)
    play.emit(AftermathEnding())
    state.aftermath = state.fight = None
    state.aftermath_due = False
    phases.shift(play, state, "move_on")
    if aftermath.going:
        travel(play, go(play, aftermath.going))
    elif aftermath.step:
        step = play.adventure.steps[aftermath.step]
        travel(play, conclude(play, step if aftermath.checked else decide(play, step)))
