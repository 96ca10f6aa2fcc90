"""Guesses at what the rules do to the story: a fall, a card's step, a flight from the scene."""

from typing import TYPE_CHECKING

from engine.adventure.steps import Step
from engine.authoring.deep.party import come_round, fall
from engine.authoring.deep.reach import Reach
from engine.core.phases import EXPLORATION
from engine.story.phases.interludes import run_step
from engine.story.play import Diverted

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer

# A card's step may draw a card in turn. That is followed this far.
_NESTING = 2


def rules_act(play: "Explorer", reach: Reach, cause: str, times: int = 1) -> None:
    """Anything within the reach may happen. There is no `cause` when the rules act unasked.

    `times` is how many characters it happens to.
    """
    state, guesses = play.state, play.guesses
    guesses.forget()
    play.hurt = True
    if reach.revives:
        come_round(play, cause or "luck")
    if reach.harms and state.able:
        fall(play, cause)
    if reach.pauses and cause and state.phase == EXPLORATION and state.able:
        state.aftermath_due |= bool(guesses.among("", f"{cause} leaves wounds to tend"))
    steps = play.plan.steps_within(reach, state.scene, play.fighting)
    for _ in range(times if steps and play.nesting < _NESTING else 0):
        picked = guesses.among("", *map(step_runs, steps))
        if not picked:
            break
        play.is_way_out &= bool(cause)
        interlude(play, steps[picked - 1])
        # A scene's own step happens to the party as a whole.
        steps = [step for step in steps if step.path[0] != "scenes"]
    if play.plan.sends_back(reach, state.scene) and not play.fighting and state.previous:
        _run_back(play)


def step_runs(step: Step) -> str:
    name = getattr(step, "id", "") if isinstance(step.path[-1], int) else ""
    where = [part for part in (*step.path[1:], name) if part and isinstance(part, str)]
    return f"'{'.'.join(where)}' runs"


def interlude(play: "Explorer", step: Step) -> None:
    play.nesting += 1
    try:
        run_step(play, step)
    finally:
        play.nesting -= 1


def _run_back(play: "Explorer") -> None:
    state = play.state
    if play.guesses.among("", f"the party runs back to '{state.previous}'"):
        play.falls += 1
        play.is_way_out = False
        if state.calls and state.calls[-1].scene == state.previous:
            state.calls.pop()
        raise Diverted(state.previous)
