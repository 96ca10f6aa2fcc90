"""The parts of a step that happen on the spot: its text, its `do` and its check."""

from typing import Any

from engine.adventure.steps import Choice, Step
from engine.script.scope import Code
from engine.story.play import Play
from engine.story.steps.outcomes import answered, checked
from engine.story.steps.text import narrate


def run_script(play: Play, script: tuple[Any, ...]) -> None:
    for line in script:
        play.steps += 1
        if type(line) is Code:
            line.run(play)
        elif line.when is None or line.when.run(play):
            run_script(play, line.do)


def tell(play: Play, step: Step) -> None:
    if step.text:
        narrate(play, step.text)
    if step.do:
        run_script(play, step.do)


def mark_chosen(play: Play, step: Step) -> str:
    """Remember that a choice is picked. Gives its id if this is the first time, for decide()."""
    if type(step) is not Choice or step.full_id in play.state.chosen:
        return ""
    play.state.chosen[step.full_id] = True
    return step.full_id


def decide(play: Play, step: Step, first_try: str = "") -> Step:
    """Make the step's check and tell its outcome, and so on down. Gives the last step told.

    To its own checks the choice `first_try` is not yet chosen, so that they can tell a retry.
    """
    chosen = play.state.chosen
    while True:
        outcome = None
        if step.check:
            chosen.pop(first_try, None)
            try:
                outcome = checked(play, step, step.check)
            finally:
                if first_try:
                    chosen[first_try] = True
        elif step.input:
            outcome = answered(play, step, step.input)
        elif step.guess:
            is_right = step.guess.items() <= play.state.secrets.items()
            outcome = step.success if is_right else step.failure
        if outcome is None:
            return step
        tell(play, step := outcome)
