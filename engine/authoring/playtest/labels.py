"""What a player could tell about an author's option from its label. Never where it leads,
except that it leads to nothing but guesses."""

import ast

from attrs import frozen

from engine.adventure.model import Adventure
from engine.adventure.secrets import Case
from engine.adventure.steps import Choice, Step, Use
from engine.story.contract.requests import ReadBody, ReadMind

_REMEDIES: dict[type[ReadBody | ReadMind], set[str]] = {
    ReadBody: {"heal", "first_aid", "transfuse", "cure", "rest"},
    ReadMind: {"calm", "cure", "rest"},
}
_LOOK_AHEAD = 5


@frozen
class Label:
    # What its tries are counted under. An item is the same item in every scene.
    name: str
    is_item: bool
    # It was locked and is now open, or it puts a clue or an item to use.
    earned: bool
    # The requests that read the gauges which it mends.
    mends: list[type[ReadBody | ReadMind]]
    # It is on offer because of something that the party found or did.
    prepared: bool
    # If it goes well, it wounds a monster or changes a var, as work towards a goal does.
    advances: bool
    # The theory that it acts on, and the secrets on which it leaves no way but to guess.
    guess: Case
    commits: frozenset[str]


def read_label(adventure: Adventure, scene: str, option: str, asking: str = "") -> Label | None:
    """None if the option is the rules' own. `asking` is the step whose inner choices are asked."""
    name, choices = f"{scene}.{option}", adventure.choices
    step: Choice | Use | None = choices.get(name) or choices.get(option)
    if asking:
        step = next((each for each in adventure.steps[asking].inner if each.id == option), None)
        name = step.full_id if step else ""
    elif option.startswith("use ") and (item := adventure.usable_items.get(option[4:])):
        name, step = option, item.use
    return label_of(adventure, step, name) if step else None


def label_of(adventure: Adventure, step: Choice | Use, name: str) -> Label:
    # An offered storylet is the same one in every scene, and what it does is written in it.
    doing: Step = step
    if step.path[2] == "offer":
        name, doing = step.call, adventure.scenes[step.call]
    lines = (*doing.statements(), *(doing.success.statements() if doing.success else ()))
    verbs = {word for line in lines for role, word, _ in line.mentions if role == "verb"}
    unlocked = isinstance(step, Choice) and step.requires is not None
    earned = unlocked or (step.when is not None and _needs_a_find(step.when.tree))
    mends = [reading for reading, remedies in _REMEDIES.items() if verbs & remedies]
    prepared = earned or (step.when is not None and _needs_a_deed(step.when.tree, adventure))
    advances = "wound" in verbs or any(
        isinstance(x.tree, ast.Assign | ast.AugAssign) for x in lines
    )
    guess, commits = _guess_of(doing), _commits(adventure, doing, _LOOK_AHEAD)
    return Label(name, isinstance(step, Use), earned, mends, prepared, advances, guess, commits)


def _guess_of(step: Step) -> Case:
    """Its own, or the one that is made if its check passes."""
    return step.guess or (_guess_of(step.success) if step.success else {})


def _commits(adventure: Adventure, step: Step, steps_left: int) -> frozenset[str]:
    """A player can tell the way to the last act, where every choice is a guess."""
    if not (adventure.book.secrets and steps_left):
        return frozenset()
    # On the way, a scene's own guess may only pick what happens there.
    if (steps_left == _LOOK_AHEAD or isinstance(step, Choice)) and (guess := _guess_of(step)):
        return frozenset(guess)
    onward: list[Step] = [*step.choices]
    if not onward and (way := step.sure_exit()) and len(step.exits()) == 1:
        onward = [adventure.scenes[way.to]] if way.to in adventure.scenes else []
    secrets: frozenset[str] = frozenset()
    for one in onward:
        if not (more := _commits(adventure, one, steps_left - 1)):
            return frozenset()
        secrets |= more
    return secrets


def _needs_a_deed(node: object, adventure: Adventure) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has" | "chosen" | "visited" | "marked")):
            return True
        case ast.Name(id=name):
            return name in adventure.vars
        case ast.Compare(left=part, ops=[ast.Gt() | ast.GtE() | ast.Eq()]) | ast.IfExp(test=part):
            return _needs_a_deed(part, adventure)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _needs_a_deed(left, adventure) or _needs_a_deed(right, adventure)
        case ast.BoolOp(values=parts):
            return any(_needs_a_deed(part, adventure) for part in parts)
    return False


def _needs_a_find(node: object) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has")):
            return True
        case ast.BoolOp(values=parts):
            return any(map(_needs_a_find, parts))
    return False
