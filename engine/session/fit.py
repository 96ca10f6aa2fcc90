"""Whether a stored state makes sense in an adventure."""

from engine.adventure.model import Adventure
from engine.core import phases
from engine.core.state import State
from engine.story.steps import RETURN


def misfit(state: State, adventure: Adventure) -> str:
    """What the state needs and the adventure lacks, or nothing if it fits."""
    if state.phase not in phases.MACHINE.states:
        return f"there is no phase '{state.phase}'"
    if {k: type(v) for k, v in state.vars.items()} != {
        k: type(v) for k, v in adventure.vars.items()
    }:
        return "the vars are not the adventure's"
    if state.phase == phases.START:
        return ""
    return _missing(state, adventure) or _out_of_step(state, adventure)


def _missing(state: State, adventure: Adventure) -> str:
    book, fight, aftermath = adventure.book, state.fight, state.aftermath
    scenes = [state.scene, state.jump, fight and fight.scene, aftermath and aftermath.going]
    scenes += [name for call in state.calls for name in (call.scene, call.going)]
    steps = [call.step for call in state.calls] + ([aftermath.step] if aftermath else [])
    for noun, names, known in (
        ("scene", [name for name in scenes if name != RETURN], book.scenes),
        ("monster", [foe.kind for foe in fight.foes] if fight else [], book.monsters),
        ("item", [item for member in state.cast.values() for item in member.items], book.items),
        ("clue", state.clues, book.clues),
        ("step", steps, adventure.steps if steps else {}),
        ("character", [*state.party, state.actor], state.cast),
    ):
        for name in names:
            if name and name not in known:
                return f"there is no {noun} '{name}'"
    return ""


def _out_of_step(state: State, adventure: Adventure) -> str:
    if state.fight and not adventure.scenes[state.fight.scene].encounter:
        return f"scene '{state.fight.scene}' has no encounter"
    if state.phase == phases.ENCOUNTER and not (state.fight and state.fight.waiting):
        return "the fight is missing"
    if state.phase == phases.AFTERMATH and not state.aftermath:
        return "the aftermath is missing"
    if state.phase == phases.EXPLORATION and not state.jump:
        scene = adventure.scenes.get(state.scene)
        if not scene or not scene.choices:
            return f"scene '{state.scene}' has no choices"
    return ""
