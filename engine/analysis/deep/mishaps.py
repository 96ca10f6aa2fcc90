"""Guesses at what the rules do to the story: a fall, a card's step, a flight from the scene."""

from typing import TYPE_CHECKING

from engine.adventure.steps import Step
from engine.analysis.deep.reach import Reach
from engine.core.phases import EXPLORATION
from engine.story.interludes import run_step
from engine.story.party import bring_round, take_out
from engine.story.play import Diverted

if TYPE_CHECKING:
    from engine.analysis.deep.explorer import Explorer

# The fate of someone who is out, until it comes to matter which.
UNTOLD = "untold"
# A card's step may draw a card in turn. Deeper than this, it reaches no state that is new in kind.
_NESTING = 2


def rules_act(play: "Explorer", reach: Reach, cause: str, times: int = 1) -> None:
    """Anything within the reach may happen. There is no `cause` when the rules act unasked."""
    state, guesses = play.state, play.guesses
    guesses.forget()
    play.hurt = True
    for member in state.members if reach.revives else ():
        if member.fate and guesses.among("", f"{cause or 'luck'} brings someone round"):
            bring_round(play, member)
    if reach.harms and state.able:
        fall(play, cause)
    if reach.pauses and cause and state.phase == EXPLORATION and state.able:
        state.aftermath_due |= bool(guesses.among("", f"{cause} leaves wounds to tend"))
    steps = play.plan.steps_within(reach, state.scene, play.fighting)
    for _ in range(times if steps and play.nesting < _NESTING else 0):
        picked = guesses.among("", *map(step_runs, steps))
        if not picked:
            break
        interlude(play, steps[picked - 1])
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


def fall(play: "Explorer", cause: str) -> None:
    """Some of the party may be put out. If all are, this does not return."""
    plan, guesses, able = play.plan, play.guesses, play.state.able
    survive = f"the party survives {cause}" if cause else ""
    # A fall that only ends the game shows nothing new.
    fates = plan.fates_to_follow(play)
    for member in able if plan.tells_apart else able[:1]:
        is_last = not plan.tells_apart or len(play.state.able) == 1
        if is_last and not fates:
            guesses.among(survive)
        elif guesses.among(survive, "the party falls" if is_last else "someone is put out"):
            play.falls += 1
            play.is_way_out &= is_last and bool(cause)
            for one in able if is_last else [member]:
                last = len(play.state.able) == 1 and not one.fate
                take_out(play, one, pick_fate(play) if last else UNTOLD)


def pick_fate(play: "Explorer") -> str:
    fates = play.plan.fates_to_follow(play) or [UNTOLD]
    return fates[play.guesses.forks.take(len(fates))]


def _run_back(play: "Explorer") -> None:
    state = play.state
    if play.guesses.among("", f"the party runs back to '{state.previous}'"):
        play.falls += 1
        play.is_way_out = False
        if state.calls and state.calls[-1].scene == state.previous:
            state.calls.pop()
        raise Diverted(state.previous)
