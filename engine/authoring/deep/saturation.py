"""Which values of a number the story can tell apart.

A counter that is only compared with constants is the same at 4 and at 400, if the largest is 3.
"""

import ast
from collections.abc import Iterable
from itertools import pairwise
from math import inf, isfinite
from typing import Any

from attrs import Factory, define

from engine.adventure.model import Adventure
from engine.authoring.check.bounds import Bounds, bounds, constant, negated
from engine.authoring.check.outline import arguments_of
from engine.authoring.deep.matters import Slot
from engine.script.scope import Code

_COUNTS = {"count": "item", "has": "item", "visited": "visits"}
# How far past everything written a number that goes both ways is followed exactly.
_SLACK = 3


@define
class Scale:
    """How one number is used."""

    cuts: set[int] = Factory(set)
    # The largest step each way, and the sum of all that are written.
    rise: float = 0
    fall: float = 0
    travel: float = 0
    # The numbers that it starts at or is set to.
    starts: set[int] = Factory(set)
    # Used in arithmetic, or compared with something that varies.
    is_exact: bool = False
    # Everything at or past these is one value.
    low: float = -inf
    high: float = inf

    @property
    def is_still(self) -> bool:
        return not (self.is_exact or self.rise or self.fall)

    def close(self, blurs: bool) -> None:
        """`blurs` lets a number that goes both ways saturate, at the price of a guess."""
        if self.is_exact or not self.cuts:
            self.is_exact = True
        elif not self.fall:
            self.high = max(self.cuts) + 1
        elif not self.rise:
            self.low = min(self.cuts) - 1
        elif blurs and isfinite(self.travel):
            written, margin = self.cuts | self.starts, int(self.travel) + _SLACK
            self.low, self.high = min(written) - margin, max(written) + margin

    def standing_for(self, value: Any) -> Any:
        """The value that is kept in place of this one. It may be an unknown."""
        if self.is_still:
            for cut in sorted(self.cuts):
                if value <= cut:
                    return cut if value == cut else cut - 1
            return self.high
        if self.high < inf and value >= self.high:
            return self.high
        return self.low if self.low > -inf and value <= self.low else value


class Scales:
    def __init__(self, adventure: Adventure, slots: Iterable[Slot]) -> None:
        self._adventure = adventure
        self.of: dict[Slot, Scale] = {}
        # The var that each counting statement moves, and by how much.
        self.steps: dict[Code, tuple[Slot, Bounds]] = {}
        self._vars: set[str] = set()
        self._sites = 1
        for kind, name in slots:
            if kind == "visits":
                self.of[kind, name] = Scale(rise=1)
            elif kind == "var" and type(first := adventure.vars[name]) is int:
                self.of[kind, name] = Scale(starts={first})
            elif kind == "item":
                carried = sum(one.items.count(name) for one in adventure.book.characters.values())
                use = adventure.book.items[name].use
                # A character who joins brings more.
                scale = self.of[kind, name] = Scale({0}, rise=1, starts={carried})
                scale.fall = scale.travel = int(bool(use and use.consumed))

    def read(self, code: Code) -> None:
        self._vars = {word for role, word, _ in code.mentions if role in ("var", "set")}
        self._sites = len(code.sites)
        match code.tree:
            case ast.AugAssign(target, sign, amount):
                self._count(code, target, sign, amount)
            case ast.Assign([target], value):
                self._assign(code, target, value)
            case ast.Expr(ast.Call(ast.Name("give" | "lose" as verb)) as call):
                self._hand_over(verb, call)
            case tree:
                # A number in a table's row is shown, not tested.
                self._visit(tree, tested=any(site[0] != "tables" for site in code.sites))
                if any(site[0] == "tables" for site in code.sites):
                    self._visit(tree)

    def _slots(self, node: ast.AST) -> list[Slot]:
        """The numbers that the node could be, if it is nothing else."""
        match node:
            case ast.Name(name):
                var = self._adventure.reader.scope.spellings.get(name, "")
                return [("var", var)] if var in self._vars and ("var", var) in self.of else []
            case ast.Call(ast.Name("count" | "visited" as name), arguments, keywords):
                return self._named(_COUNTS[name], [*arguments, *(k.value for k in keywords)][0])
        return []

    def _named(self, kind: str, node: ast.expr) -> list[Slot]:
        if isinstance(node, ast.Constant):
            return [slot] if (slot := (kind, str(node.value))) in self.of else []
        self._visit(node)
        return [slot for slot in self.of if slot[0] == kind]

    def _visit(self, node: ast.AST, tested: bool = False) -> None:
        if slots := self._slots(node):
            for slot in slots:
                self.of[slot].cuts.add(0)
                self.of[slot].is_exact |= not tested
            return
        match node:
            case ast.Compare(left, _, others):
                for pair in pairwise([left, *others]):
                    for one, other in (pair, pair[::-1]):
                        self._compared(one, other)
            case ast.BoolOp() | ast.UnaryOp(ast.Not()):
                for inner in ast.iter_child_nodes(node):
                    self._visit(inner, tested=True)
            case ast.IfExp(test, body, otherwise):
                self._visit(test, tested=True)
                self._visit(body, tested)
                self._visit(otherwise, tested)
            case _:
                for inner in ast.iter_child_nodes(node):
                    self._visit(inner)

    def _compared(self, one: ast.expr, other: ast.expr) -> None:
        slots, (low, high) = self._slots(one), bounds(other)
        if not slots or high - low > 100:
            self._visit(one)
            return
        for slot in slots:
            self.of[slot].cuts.update(range(int(low), int(high) + 1))

    def _assign(self, code: Code, target: ast.expr, value: ast.expr) -> None:
        own, inner = self._slots(target), value
        match value:
            # As in `fear = max(0, fear - 1)`.
            case ast.Call(ast.Name("min" | "max"), [first, second]) if own:
                for limit, rest in ((first, second), (second, first)):
                    if (cut := constant(limit)) is not None:
                        self._visit(limit)
                        self.of[own[0]].cuts.add(cut)
                        inner = rest
        match inner:
            case ast.BinOp(ast.Name() as left, ast.Add() | ast.Sub() as sign, amount) if (
                own and self._slots(left) == own
            ):
                self._count(code, target, sign, amount)
            case _:
                self._visit(value)
                for slot in own:
                    self.of[slot].starts.update(int(n) for n in bounds(value) if isfinite(n))

    def _count(self, code: Code, target: ast.expr, sign: ast.operator, amount: ast.expr) -> None:
        self._visit(amount)
        step = bounds(amount) if isinstance(sign, ast.Add) else negated(bounds(amount))
        for slot in self._slots(target):
            self._move(slot, step)
            self.steps[code] = slot, step

    def _hand_over(self, verb: str, call: ast.Call) -> None:
        given = arguments_of(self._adventure.rules.words.verbs[verb], call)
        slots, amount = self._named("item", given["item"]), given.get("n", ast.Constant(1))
        if "who" in given:
            self._visit(given["who"])
        # Losing all that there is leaves none, however many that was.
        if verb == "lose" and len(slots) == 1 and self._slots(amount) == slots:
            self._move(slots[0], (-1, 0))
            return
        self._visit(amount)
        most = max(bounds(amount)[1], 0)
        for slot in slots:
            self._move(slot, (0, most) if verb == "give" else (-most, 0))

    def _move(self, slot: Slot, step: Bounds) -> None:
        scale = self.of[slot]
        scale.fall, scale.rise = max(scale.fall, -step[0]), max(scale.rise, step[1])
        scale.travel += max(-step[0], step[1]) * self._sites
