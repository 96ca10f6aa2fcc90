"""Guards and assignments as decision diagrams.

Each bit of the state has a twin just below it, for its value after an assignment. An assignment is
a relation between the state and those twins.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache, partial, reduce
from operator import and_

from oxidd.bcdd import BCDDFunction as States
from oxidd.bcdd import BCDDManager
from oxidd.util import BooleanOperator

from engine.authoring.proof.budget import OverBudget
from engine.authoring.proof.numbers import Arithmetic, Number, Truth
from engine.authoring.proof.order import bit_order
from engine.authoring.proof.ranges import Ranges
from engine.authoring.proof.terms import FALSE, TESTS, TRUE, Const, Move, Op, Slot, Term, slots_in
from engine.core import limits

_AND, _IMPLIES = BooleanOperator.AND, BooleanOperator.IMP


class Encoding:
    def __init__(self, ranges: Ranges, hidden: set[Slot], manager: BCDDManager) -> None:
        self.windows, self._hidden = ranges.windows, hidden
        self.order = [(slot, bit) for slot, bit in bit_order(ranges) if slot not in hidden]
        if len(self.order) > limits.DEEP_BITS:
            raise OverBudget(f"the story's state is over its limit of {limits.DEEP_BITS:,} bits")
        manager.add_vars(max(0, 2 * len(self.order) - manager.num_vars()))
        self.manager, self.sums = manager, Arithmetic(manager)
        self.true, self.false = self.sums.true, self.sums.false
        self.levels: dict[Slot, list[int]] = {slot: [] for slot in self.windows}
        for at, (slot, _) in enumerate(self.order):
            self.levels[slot].insert(0, 2 * at)
        self.number, self.truth = cache(self._number), cache(self._truth)
        self.assignment, self.holding = cache(partial(Assignment, self)), cache(self._holding)

    def priority(self, slot: Slot) -> int:
        """Edges that change the slots at the top are worked on first."""
        return 1 + self.levels[slot][0]

    def bits(self, slot: Slot, after: bool = False) -> list[States]:
        return [self.manager.var(level + after) for level in self.levels[slot]]

    def read(self, slot: Slot, after: bool = False) -> Number:
        sums, window = self.sums, self.windows[slot]
        if slot in self._hidden:
            down = self.true if window.below else self.false
            return sums.constant(window.low)._replace(up=self.true, down=down, period=1)
        value = sums.add(sums.unsigned(self.bits(slot, after)), sums.constant(window.base))
        if not window.above and not window.below:
            return value
        up = ~sums.at_most(value, sums.constant(window.high)) if window.above else self.false
        down = ~sums.at_most(sums.constant(window.low), value) if window.below else self.false
        return value._replace(up=up, down=down, period=window.period)

    def _holding(self, slot: Slot, value: int) -> States:
        return self.sums.same(self.read(slot), self.sums.constant(self.windows[slot].stored(value)))

    def state(self, values: Mapping[Slot, int]) -> States:
        """The states in which these slots have these values."""
        state = self.true
        # From the bottom up, each step only adds nodes on top.
        for slot in sorted(filter(self.levels.get, values), key=self.priority, reverse=True):
            state &= self.holding(slot, values[slot])
        return state

    def is_possible(self, states: States) -> bool:
        """Whether any of the states is real. A slot's bits can spell more than its window holds."""
        for slot in self.slots_of(states):
            states &= self.fits(slot, self.read(slot))
        return states.satisfiable()

    def fits(self, slot: Slot, value: Number) -> States:
        sums, window = self.sums, self.windows[slot]
        least, most = sums.constant(window.least), sums.constant(window.most)
        return sums.at_most(least, value) & sums.at_most(value, most)

    def slots_of(self, states: States) -> Counter[Slot]:
        """How many nodes each slot has in the diagram, or in the top of a huge one."""
        nodes, waiting, seen = Counter[Slot](), [states], {states}
        while waiting and len(seen) < 20_000:
            node = waiting.pop()
            if (level := node.node_var()) is not None:
                nodes[self.order[level // 2][0]] += 1
                waiting += (new := set(node.cofactors() or ()) - seen)
                seen |= new
        return nodes

    def _truth(self, term: Term) -> Truth:
        if not isinstance(term, Op) or term.sign not in TESTS:
            return self.sums.equate(self.number(term), self.number(FALSE)).negated()
        if term.sign == "not":
            return self.truth(term.operands[0]).negated()
        if term.sign == "and":
            truths = [self.truth(operand) for operand in term.operands]
            holds = reduce(and_, (truth.may_hold for truth in truths))
            return Truth(holds, ~reduce(and_, (~truth.may_fail for truth in truths)))
        test = self.sums.compare if term.sign == "<=" else self.sums.equate
        return test(*map(self.number, term.operands))

    def _number(self, term: Term) -> Number:
        sums = self.sums
        if isinstance(term, Slot):
            return self.read(term)
        if not isinstance(term, Op):
            return sums.constant(term.value) if isinstance(term, Const) else sums.unknown
        if term.sign in TESTS or term.sign == "if":
            test, yes, no = term.operands if term.sign == "if" else (term, TRUE, FALSE)
            holds, fails = self.truth(test)
            chosen = sums.choose(holds, self.number(yes), self.number(no))
            if (both := holds & fails).satisfiable():
                lesser = sums.least(self.number(yes), self.number(no))
                return sums.choose(both, lesser._replace(up=self.true, period=1), chosen)
            return chosen
        left, right = map(self.number, term.operands)
        if term.sign in ("+", "-"):
            return sums.add(left, right, 1 if term.sign == "+" else -1)
        if term.sign in ("//", "%"):
            return sums.divide(left, right, term.sign == "%")
        return {"*": sums.multiply, "min": sums.least, "max": sums.greatest}[term.sign](left, right)


class Assignment:
    """A move, as a relation between the state and the slot's next value."""

    def __init__(self, code: Encoding, move: Move) -> None:
        self.move, slot, sums = move, move.slot, code.sums
        # A move that does not read its own slot has no need of the twins.
        twins = slot in slots_in(move.least, move.most)
        new, now, later = code.read(slot, twins), code.bits(slot), code.bits(slot, twins)
        self._now, self._later = reduce(and_, now, code.true), reduce(and_, later, code.true)
        self._to_later = self._to_now = None
        if twins and now:
            levels = code.levels[slot]
            self._to_later = States.make_substitution(zip(levels, later, strict=True))
            self._to_now = States.make_substitution(zip([n + 1 for n in levels], now, strict=True))
        possible = sure = code.fits(slot, new)
        if move.least is not None and move.least == move.most:
            possible &= sums.equate(code.number(move.least), new).may_hold
        else:
            if move.least is not None:
                possible &= sums.compare(least := code.number(move.least), new).may_hold
                sure &= sums.at_most(least, new) & ~least.up | new.up
            if move.most is not None:
                possible &= sums.compare(new, most := code.number(move.most)).may_hold
                sure &= sums.at_most(new, most) & ~most.down | new.down
        self.possible, self.sure = possible, sure & possible if move.by_dice else code.false
        # Whether a bit of the next value is left open in some state.
        is_open = (self._next(bit) & self._next(~bit) != code.false for bit in later)
        self.is_exact = self.sure == possible or not any(is_open)

    def _next(self, states: States) -> States:
        return self.possible.apply_exists(_AND, states, self._later)

    def before(self, states: States, surely: bool = False) -> States:
        """The states from which the move may, or surely can, lead into `states`."""
        if self._to_later:
            states = states.substitute(self._to_later)
        if not surely or self.is_exact:
            return self._next(states)
        always = self.possible.apply_forall(_IMPLIES, states, self._later)
        chosen = self.sure.apply_exists(_AND, states, self._later)
        return chosen | always & self.possible.exists(self._later)

    def after(self, states: States) -> States:
        if self._to_now:
            return states.apply_exists(_AND, self.possible, self._now).substitute(self._to_now)
        return states.exists(self._now) & self.possible
