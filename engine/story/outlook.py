"""What a story can come to in one case, so far as its tests of the secrets alone can tell.

Any other test may go either way. So what is left out cannot happen, but not all that is kept can.
"""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any

from engine.adventure.model import ANYWHERE, Adventure
from engine.adventure.schema.forms import Guarded
from engine.adventure.secrets import Case
from engine.adventure.steps import Step
from engine.core.graphs import reached
from engine.script.scope import Code


class Outlook:
    def __init__(self, adventure: Adventure, case: Case, judges_guesses: bool = True) -> None:
        """The case may leave some secrets out."""
        self._adventure, self._case, self._judges_guesses = adventure, case, judges_guesses
        self._is_open = cache(self._can_run)
        steps = list(filter(self._is_open, adventure.every(Step)))
        exits: dict[str, list[str]] = {}
        for step in steps:
            exits.setdefault(_owner(step), []).extend(self._ways_on(step))
        # What no step leads to is the rules' to enter.
        led_to = {way.to for ways in adventure.exits.values() for way in ways}
        starts = [adventure.about.start, *adventure.about.fates.values(), ANYWHERE]
        places = reached([*starts, *(adventure.scenes.keys() - led_to)], exits)
        self.steps = {step for step in steps if _owner(step) in places}
        named = {clue for step in self.steps for clue in self._discovered(step.do)}
        # An id that is worked out in play could be any of them.
        self.clues = [clue for clue in adventure.book.clues if clue in named or "" in named]

    def _can_run(self, step: Step) -> bool:
        tests = (getattr(step, key, None) for key in ("when", "requires"))
        if any(test and self._truth(test.tree) is False for test in tests):
            return False
        if not (parent := step.parent):
            return True
        if self._judges_guesses and parent.guess and parent.guess.keys() <= self._case.keys():
            is_right = parent.guess.items() <= self._case.items()
            if step is (parent.failure if is_right else parent.success):
                return False
        return self._is_open(parent)

    def _ways_on(self, step: Step) -> Iterator[str]:
        for way in step.exits():
            holds = self._truth(way.when.tree) if way.when else True
            if holds is not False:
                yield way.to
            if holds and not way.is_call:
                return

    def _discovered(self, script: tuple[Any, ...]) -> Iterator[str]:
        for line in script:
            match line:
                case Code(tree=ast.Expr(ast.Call(ast.Name("discover"), given, by_name))):
                    yield from self._strings(
                        [*given, *(x.value for x in by_name if x.arg == "clue")][0]
                    )
                case Guarded() if not line.when or self._truth(line.when.tree) is not False:
                    yield from self._discovered(line.do)

    def _strings(self, node: ast.expr) -> set[str]:
        """All that it can come to. One that cannot be told is empty."""
        if not isinstance(node, ast.IfExp):
            return {self._string(node) or ""}
        holds = self._truth(node.test)
        sides = [node.body] * (holds is not False) + [node.orelse] * (holds is not True)
        return {text for side in sides for text in self._strings(side)}

    def _truth(self, node: ast.AST) -> bool | None:
        """None if it depends on something else."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return None if (inner := self._truth(operand)) is None else not inner
            case ast.BoolOp(joint, values):
                decisive, truths = isinstance(joint, ast.Or), [*map(self._truth, values)]
                return decisive if decisive in truths else None if None in truths else not decisive
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
                if None not in (sides := (self._string(left), self._string(right))):
                    return (sides[0] == sides[1]) == isinstance(sign, ast.Eq)
        return None

    def _string(self, node: ast.expr) -> str | None:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name(name):
                return self._case.get(self._adventure.reader.scope.secret_spellings.get(name, ""))
        return None


def _owner(step: Step) -> str:
    return str(step.path[1]) if step.path[0] == "scenes" else ANYWHERE
