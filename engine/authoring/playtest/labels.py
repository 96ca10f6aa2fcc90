"""What a label would tell a reader about a choice or an item. Never where it leads."""

import ast

from attrs import frozen

from engine.adventure.model import Adventure
from engine.adventure.steps import Choice, Use

_FOR_THE_BODY = {"heal", "first_aid", "transfuse", "cure", "rest"}
_FOR_THE_MIND = {"calm", "cure", "rest"}


@frozen
class Label:
    # It was locked and is now open, or it puts a clue or an item to use.
    earned: bool
    mends_body: bool
    mends_mind: bool
    is_item: bool


def read_option(
    adventure: Adventure, scene: str, id: str, kind: str, is_step: bool
) -> tuple[str, Label | None]:
    """The name to count an option's tries under, and its label unless it is the rules' own."""
    name, choices = f"{scene}.{id}", adventure.choices
    if is_step and kind == "use":
        item = adventure.usable_items.get(id.removeprefix("use "))
        return (id, _label(item.use)) if item and item.use else (name, None)
    choice = choices.get(name) or choices.get(id)
    return name, _label(choice) if is_step and choice else None


def _label(step: Choice | Use) -> Label:
    lines = (*step.statements(), *(step.success.statements() if step.success else ()))
    verbs = {word for line in lines for role, word, _ in line.mentions if role == "verb"}
    unlocked = isinstance(step, Choice) and step.requires is not None
    earned = unlocked or (step.when is not None and _needs_a_find(step.when.tree))
    return Label(
        earned, bool(verbs & _FOR_THE_BODY), bool(verbs & _FOR_THE_MIND), isinstance(step, Use)
    )


def _needs_a_find(node: object) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has")):
            return True
        case ast.BoolOp(values=parts):
            return any(map(_needs_a_find, parts))
    return False
