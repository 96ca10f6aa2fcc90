"""The loop of a game: settle, ask, act. The phase decides what is asked."""

from collections.abc import Callable
from functools import partial

from engine.core import limits, phases
from engine.core.phases import AFTERMATH, ENCOUNTER, END, EXPLORATION, START
from engine.core.questions import Question
from engine.core.state import SETTLE, Aftermath
from engine.script.statements import compile_statement
from engine.story import aftermath, exploration, fight
from engine.story.casting import gather_party
from engine.story.play import Collapse, Diverted, Ended, Play
from engine.story.scenes import end_by_fate
from engine.story.setup import Setup
from engine.story.travel import close_stranded_calls, go, travel

Act = Callable[[Play], None]
QUESTIONS: dict[str, Callable[[Play], Question]] = {
    EXPLORATION: exploration.question,
    ENCOUNTER: fight.question,
    AFTERMATH: aftermath.question,
}
# Each does the next thing that needs no decision, and says whether its question has come.
_SETTLE: dict[str, Callable[[Play], bool]] = {
    EXPLORATION: exploration.settle,
    ENCOUNTER: fight.settle,
    AFTERMATH: aftermath.settle,
}


def play_out(play: Play, setup: Setup) -> None:
    """Play from a new state or a checkpoint to the end, unless the driver raises first."""
    state, driver = play.state, play.driver
    close_stranded_calls(play)
    if state.phase == START:
        advance(play, partial(begin, setup))
    if state.order:
        order, state.order = state.order, ""
        scope = play.adventure.reader.scope
        advance(play, None if order == SETTLE else compile_statement(order, scope).run)
    if state.jump:
        going, state.jump = state.jump, ""
        advance(play, partial(divert, going))
    while state.phase != END:
        driver.checkpoint(state)
        play.steps = 0
        advance(play, driver.choose(QUESTIONS[state.phase](play)).act)
    driver.checkpoint(state)


def begin(setup: Setup, play: Play) -> None:
    gather_party(play, setup)
    phases.shift(play, play.state, "begin")
    travel(play, setup.start or play.adventure.about.start)


def advance(play: Play, act: Act | None) -> None:
    """Do something, and all that follows from it, up to the next main question or the end."""
    play.spent = ()
    while True:
        try:
            if act:
                act(play)
            while not _SETTLE[play.state.phase](play):
                play.steps += 1
                if play.steps > limits.STEPS:
                    raise play.runaway()
            return
        except Collapse:
            act = _collapse
        except Diverted as diverted:
            act = partial(divert, diverted.going)
        except Ended:
            return


def divert(going: str, play: Play) -> None:
    """Go to a scene from any phase. A fight ends by way of its aftermath."""
    state = play.state
    if state.phase == ENCOUNTER:
        fight.close_fight(play, "left" if state.able else "defeat", None, going)
    elif state.phase == AFTERMATH:
        state.aftermath = Aftermath(going=going)
        aftermath.move_on(play)
    else:
        travel(play, go(play, going))


def _collapse(play: Play) -> None:
    state = play.state
    state.aftermath_due = False
    if play.fighting and play.encounter.defeat:
        fight.close_fight(play, "defeat", play.encounter.defeat)
    elif scene := play.adventure.about.fates.get(state.last_fate):
        state.calls.clear()
        divert(scene, play)
    else:
        end_by_fate(play)
