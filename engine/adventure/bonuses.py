"""A check's bonus: a number, or a list of reasons that add up to one."""

import ast
from functools import reduce
from typing import Annotated, Any

from engine.adventure.schema.forms import Condition, Line, Number, expression
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import read_table
from engine.core import limits
from engine.core.faults import KeyPath
from engine.script.scope import Code

_UNEXPLAINED = "circumstances"
_MOST_REASONS = limits.NESTING


@content
class Reason(Content):
    """One thing that helps or hinders a check."""

    when: Condition | None = key("It counts only while this holds.", default=None, spelt="if")
    by: Number = key("How much it adds, or takes off if negative.")
    why: Line | None = key("What the player is told, with the odds and the roll.", default=None)

    def amount(self, play: Any) -> int:
        return self.by.run(play) if self.when is None or self.when.run(play) else 0


class Sum(Code):
    """Reasons as one expression, so that whatever reads a check need not know of them."""

    __slots__ = ("reasons",)

    def __init__(self, reasons: list[Reason]) -> None:
        super().__init__(" + ".join(each.by.source for each in reasons))
        self.reasons, self.kind = reasons, int
        self.run = lambda play: sum(each.amount(play) for each in reasons)
        nothing: ast.expr = ast.Constant(0)
        terms: list[Any] = [
            ast.IfExp(each.when.tree, each.by.tree, nothing) if each.when else each.by.tree  # type: ignore[arg-type]
            for each in reasons
        ]
        self.tree = reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), terms, nothing)
        codes = (code for each in reasons for code in (each.when, each.by) if code)
        self.mentions = [mention for code in codes for mention in code.mentions]


def reasons_in(bonus: Code | None, play: Any) -> list[tuple[str, int]]:
    """Each part of a bonus that counts now: why, and how much."""
    if not isinstance(bonus, Sum):
        return [(_UNEXPLAINED, amount)] if bonus and (amount := bonus.run(play)) else []
    counting = ((each, amount) for each in bonus.reasons if (amount := each.amount(play)))
    return [(each.why.render(play) if each.why else _UNEXPLAINED, by) for each, by in counting]


def _bonus(reader: Reader, value: object, path: KeyPath) -> Any:
    if not isinstance(value, list | dict):
        return expression(reader, value, path, int)
    if len(value) > _MOST_REASONS:
        return reader.fault(path, f"a bonus is limited to {_MOST_REASONS} reasons", "limit")
    faults = len(reader.problems)
    places = (
        [(value, path)]
        if isinstance(value, dict)
        else [(x, (*path, at)) for at, x in enumerate(value)]
    )
    reasons = [read_table(reader, Reason, *place) for place in places]
    return Sum(reasons) if len(reader.problems) == faults else None


Bonus = Annotated[Code, Form("bonus", _bonus, Reason)]
