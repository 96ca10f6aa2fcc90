"""Whether a stored state makes sense in an adventure."""

from engine.adventure.model import Adventure
from engine.adventure.secrets import unknown_case
from engine.adventure.steps import RETURN
from engine.core import limits, phases
from engine.core.state import State
from engine.story.machine import MACHINE


def misfit(state: State, adventure: Adventure) -> str:
    """What the state needs and the adventure lacks, or nothing if it fits."""
    if state.phase not in MACHINE.states:
        return f"there is no phase '{state.phase}'"
    held, declared = ({k: type(v) for k, v in x.items()} for x in (state.vars, adventure.vars))
    if held != declared:
        return "the vars are not the adventure's"
    for name, value in state.vars.items():
        stat = adventure.book.vars[name]
        if stat.held(value) != value or (stat.values and value not in stat.values):
            return f"the var '{name}' cannot be {value!r:.60}"
    secrets = adventure.book.secrets
    if state.secrets.keys() != secrets.keys() or unknown_case(secrets, state.secrets):
        return "the secrets are not the adventure's"
    if any(times < 0 for times in state.shown.values()):
        return "a passage has been shown fewer than no times"
    if state.difficulty not in (adventure.rules.difficulties or [""]):
        return f"there is no difficulty '{state.difficulty}'"
    if any(face < 1 for face in state.faces):
        return "a die's face is under 1"
    if state.phase == phases.START:
        return "the game has a party before it starts" if state.cast or state.party else ""
    return (
        _cast_misfit(state)
        or _id_misfit(state, adventure)
        or _move_misfit(state, adventure)
        or _reaction_misfit(state, adventure)
        or _phase_misfit(state, adventure)
    )


def _cast_misfit(state: State) -> str:
    if any(who != member.id for who, member in state.cast.items()):
        return "a character is filed under another's id"
    if len(set(state.party)) < len(state.party) or len(state.party) > limits.PARTY:
        return "the party names someone twice, or is too large"
    holders = [state, *state.cast.values(), *([state.fight] if state.fight else [])]
    for sheet in (sheet for holder in holders for sheet in holder.sheets.values()):
        if problem := sheet.misfit():
            return problem
    turns = {f"party:{who}" for who in state.cast}
    wanted = [f"party:{who}" for who in (*state.party, state.actor)]
    if fight := state.fight:
        if len(fight.foes) > limits.MONSTERS:
            return f"the fight is over the limit of {limits.MONSTERS} monsters"
        turns |= {f"foe:{foe.id}" for foe in fight.foes}
        wanted += [*fight.waiting, *(f"party:{who}" for who in (*fight.fled, *fight.advantage))]
    stranger = next((one for one in wanted if one not in turns), None)
    return "" if stranger is None else f"there is nobody called '{stranger.partition(':')[2]}'"


def _id_misfit(state: State, adventure: Adventure) -> str:
    book, fight, aftermath = adventure.book, state.fight, state.aftermath
    # A call and an aftermath both hold where the story goes on.
    destinations = [state.jump, *(one.going for one in (aftermath, *state.calls) if one)]
    scenes = [name for name in destinations if name and name != RETURN]
    scenes += [call.scene for call in state.calls] + ([fight.scene] if fight else [])
    # A game can end before its first scene.
    scenes += [state.scene] if state.scene or state.phase != phases.END else []
    steps = [call.step for call in state.calls]
    steps += [*filter(None, [state.asking]), *state.postponed.values()]
    steps += [aftermath.step] if aftermath and aftermath.step else []
    for noun, names, known in (
        ("scene", scenes, book.scenes),
        ("monster", [foe.kind for foe in fight.foes] if fight else [], book.monsters),
        ("item", [item for member in state.cast.values() for item in member.items], book.items),
        ("item", fight.items_before if fight else [], book.items),
        ("clue", state.clues, book.clues),
        ("step", steps, adventure.steps if steps else {}),
    ):
        for name in names:
            if name not in known:
                return f"there is no {noun} '{name}'"
    return ""


def _move_misfit(state: State, adventure: Adventure) -> str:
    for foe in state.fight.foes if state.fight else ():
        cooldowns = {move.id: move.cooldown for move in adventure.book.monsters[foe.kind].moves}
        for move in (*filter(None, [foe.move]), *foe.cooling):
            if move not in cooldowns:
                return f"the monster '{foe.kind}' has no move '{move}'"
            if move in foe.cooling and not 1 <= foe.cooling[move] <= cooldowns[move]:
                return f"the move '{move}' cannot rest for {foe.cooling[move]} more rounds"
        if foe.is_stopped and not foe.move:
            return f"the monster '{foe.kind}' is stopped, but has no move"
    return ""


def _reaction_misfit(state: State, adventure: Adventure) -> str:
    triggers = adventure.book.triggers
    for name, step in state.postponed.items():
        if adventure.steps[step].path[:2] != ("triggers", name) or not triggers[name].on:
            return f"there is no reaction '{name}' with the step '{step}'"
    for place, value in state.heard.items():
        name, _, field = place.partition(".")
        if name not in triggers or triggers[name].fields.get(field) is not type(value):
            return f"no reaction reads '{place}' as {value!r:.60}"
    return ""


def _phase_misfit(state: State, adventure: Adventure) -> str:
    if state.asking and not adventure.steps[state.asking].inner:
        return f"the step '{state.asking}' has no choices"
    if state.fight and not adventure.scenes[state.fight.scene].encounter:
        return f"scene '{state.fight.scene}' has no encounter"
    if state.phase == phases.ENCOUNTER and not (state.fight and state.fight.waiting and state.able):
        return "the fight is missing"
    if state.phase == phases.AFTERMATH and not state.aftermath:
        return "the aftermath is missing"
    if state.phase == phases.EXPLORATION and not state.jump and not state.asking:
        scene = adventure.scenes.get(state.scene)
        if not scene or not scene.choices:
            return f"scene '{state.scene}' has no choices"
    return ""
