"""Steps that run in the middle of something else: a special attack, a card, a fight's choice.

What they interrupt cannot be put into the state, so a `call` in one is played out on the spot.
"""

from engine.adventure.steps import RETURN, Step
from engine.core import limits
from engine.core.faults import StoryFault
from engine.core.questions import Question
from engine.story.choices import choice_option, open_choices
from engine.story.play import Diverted, Play
from engine.story.scenes import dead_end, end_in_scene, enter
from engine.story.steps import decide, heading, leaves_calls, mark_chosen, narrate, tell


def run_step(play: Play, step: Step) -> None:
    """Run the whole step. If it leads to another scene this does not return, and a fight ends."""
    play.steps += step.effort
    if going := _run(play, step, 0):
        raise Diverted(going)


def _run(play: Play, step: Step, depth: int) -> str:
    first_try = mark_chosen(play, step)
    tell(play, step)
    last: Step | None = decide(play, step, first_try)
    going = ""
    while last:
        if last.call and (out := _visit(play, last.call, depth + 1)):
            return out
        going = going or heading(play, last)
        last = last.parent
    return going


def _visit(play: Play, going: str, depth: int) -> str:
    """Gives the scene that a goto out of the call leads to, or nothing if the call returns."""
    if depth > limits.CALL_DEPTH:
        raise calls_too_deep()
    state = play.state
    here = state.scene, state.previous
    while True:
        scene = enter(play, going)
        going = _run(play, scene, depth)
        if not going and scene.ending:
            end_in_scene(play, scene)
        if not going and scene.encounter:
            raise StoryFault(
                f"a call from the middle of an action cannot fight, as '{scene.id}' does"
            )
        while not going:
            narrate(play, scene.prompt)
            choices, locked = open_choices(play, scene.choices)
            if not choices:
                raise dead_end(play)
            options = [choice_option(play, choice, lambda *_: None) for choice in choices]
            choice = choices[options.index(play.choose(Question("choice", "", options, locked)))]
            going = _run(play, choice, depth)
        if going == RETURN or leaves_calls(play, going):
            state.scene, state.previous = here
            return "" if going == RETURN else going


def calls_too_deep() -> StoryFault:
    return StoryFault(f"calls are nested past the limit of {limits.CALL_DEPTH}", "limit")
