"""The loop of a game: ask the phase's question, act on the answer, and let the phase settle."""

from collections.abc import Callable

from engine.core.phases import END, START
from engine.core.state import SETTLE
from engine.script.statements import compile_statement
from engine.story import reactions
from engine.story.machine import MACHINE, fire
from engine.story.play import Play, Shift
from engine.story.setup import Setup
from engine.story.steps.interpreter import close_stranded_calls

_PHASES = MACHINE.states


def play_out(play: Play, setup: Setup) -> None:
    """Play from a new state or a checkpoint to the end, unless the driver raises first."""
    state, driver = play.state, play.driver
    close_stranded_calls(play)
    if state.phase == START:
        advance(play, _firing("begin", setup))
    if state.order:
        order, state.order = state.order, ""
        scope = play.adventure.reader.scope
        advance(play, None if order == SETTLE else compile_statement(order, scope).run)
    if state.jump:
        going, state.jump = state.jump, ""
        advance(play, _firing("divert", going))
    while state.phase != END:
        driver.checkpoint(state)
        play.steps = 0
        advance(play, driver.choose(_PHASES[state.phase].question(play)).act)
    driver.checkpoint(state)


def advance(play: Play, act: Callable[[Play], None] | None) -> None:
    """Do something, and all that follows from it, up to the next main question or the end."""
    state = play.state
    play.spent = ()
    while True:
        try:
            if act:
                act(play)
            while state.phase != END:
                has_led_on = play.adventure.reactions and reactions.settle(play)
                if not has_led_on and _PHASES[state.phase].settle(play):
                    break
                play.take_step()
            return
        except Shift as shift:
            act = _firing(*shift.args)
        play.take_step()


def _firing(trigger: str, *details: object) -> Callable[[Play], None]:
    return lambda play: fire(play, trigger, *details)
