"""What a label would tell a reader about a choice or an item. Never where it leads."""

import ast

from attrs import frozen

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Use
from engine.story.contract.requests import ReadBody, ReadMind

_REMEDIES: dict[type[ReadBody | ReadMind], set[str]] = {
    ReadBody: {"heal", "first_aid", "transfuse", "cure", "rest"},
    ReadMind: {"calm", "cure", "rest"},
}


@frozen
class Label:
    # What its tries are counted under. An item is the same item in every scene.
    name: str
    is_item: bool
    # It was locked and is now open, or it puts a clue or an item to use.
    earned: bool
    # The requests that read the gauges which it mends.
    mends: list[type[ReadBody | ReadMind]]


def read_label(adventure: Adventure, scene: str, option: str) -> Label | None:
    """None if the option is the rules' own."""
    name, choices = f"{scene}.{option}", adventure.choices
    step: Choice | Use | None = choices.get(name) or choices.get(option)
    if option.startswith("use ") and (item := adventure.usable_items.get(option[4:])):
        name, step = option, item.use
    if step is None:
        return None
    lines = (*step.statements(), *(step.success.statements() if step.success else ()))
    verbs = {word for line in lines for role, word, _ in line.mentions if role == "verb"}
    unlocked = isinstance(step, Choice) and step.requires is not None
    earned = unlocked or (step.when is not None and _needs_a_find(step.when.tree))
    mends = [reading for reading, remedies in _REMEDIES.items() if verbs & remedies]
    return Label(name, isinstance(step, Use), earned, mends)


def _needs_a_find(node: object) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has")):
            return True
        case ast.BoolOp(values=parts):
            return any(map(_needs_a_find, parts))
    return False
