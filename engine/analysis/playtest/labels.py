"""What a label would tell a reader about a choice or an item. Never where it leads."""

import ast
from collections.abc import Iterator, Sequence

from attrs import frozen

from engine.adventure.steps import Choice, Use
from engine.script.scope import Code

_FOR_THE_BODY = {"heal", "first_aid", "transfuse", "cure", "rest"}
_FOR_THE_MIND = {"calm", "cure", "rest"}


@frozen
class Label:
    # It was locked and is now open, or it puts a clue or an item to use.
    earned: bool
    mends_body: bool
    mends_mind: bool


def read_label(step: Choice | Use) -> Label:
    verbs = {*_verbs(step.do), *_verbs(step.success.do if step.success else ())}
    unlocked = isinstance(step, Choice) and step.requires is not None
    earned = unlocked or (step.when is not None and _needs_a_find(step.when.tree))
    return Label(earned, bool(verbs & _FOR_THE_BODY), bool(verbs & _FOR_THE_MIND))


def _verbs(script: Sequence[object]) -> Iterator[str]:
    for line in script:
        if isinstance(line, Code):
            yield from (word for role, word, _ in line.mentions if role == "verb")
        else:
            yield from _verbs(getattr(line, "do", ()))


def _needs_a_find(node: object) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="knows" | "has")):
            return True
        case ast.BoolOp(values=parts):
            return any(map(_needs_a_find, parts))
    return False
