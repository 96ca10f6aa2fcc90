"""Running a step in the middle of something else: a special attack, a card, a fight's choice.

The interpreter is the usual one. But what the step interrupts is on Python's stack and cannot be
saved, so a scene that it calls asks its questions here, on the spot, and not from the game's loop.
"""

from collections.abc import Callable
from functools import partial

from engine.adventure.steps import Step
from engine.story.phases.exploration import scene_question, set_the_scene
from engine.story.play import Collapse, Diverted, Play
from engine.story.steps.interpreter import go_to, perform, stays_in_call


def run_step(play: Play, step: Step) -> None:
    """Run the whole step. If it leads to another scene this does not return, and a fight ends."""
    play.steps += step.effort
    run_interlude(play, partial(perform, step=step))


def run_interlude(play: Play, act: Callable[[Play], None]) -> None:
    state = play.state
    here, outer = (state.scene, state.previous), (play.floor, play.spent, play.moving)
    play.floor = floor = len(state.calls)
    asking, state.asking, play.moving = state.asking, "", None
    try:
        _play_through(play, act, floor)
        state.asking = asking
    except (Collapse, Diverted):
        del state.calls[floor:]
        state.scene, state.previous = here
        raise
    finally:
        play.floor, play.spent, play.moving = outer


def _play_through(play: Play, act: Callable[[Play], None], floor: int) -> None:
    spent = play.spent

    def ask(play: Play) -> None:
        if set_the_scene(play) and (act := play.choose(scene_question(play)).act):
            play.spent = spent
            act(play)

    while True:
        try:
            act(play)
            while len(play.state.calls) > floor or play.state.asking:
                ask(play)
            return
        except Diverted as diverted:
            # A card that is drawn in the called scene may lead on within the call.
            if not stays_in_call(play, diverted.going, floor):
                raise
            act = partial(go_to, going=diverted.going)
