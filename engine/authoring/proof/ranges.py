"""How many bits each slot needs.

Interval analysis bounds most slots. A counter with no bound is tracked exactly within a window
that holds every number it is compared with. Past the window it is only "far", and keeps its
remainder if the story divides it. A window that is too small loses precision, never soundness.
"""

from collections import Counter
from collections.abc import Mapping
from math import inf, lcm, prod

from attrs import frozen

from engine.authoring.proof.graph import Graph
from engine.authoring.proof.terms import TESTS, Const, Move, Op, Slot, Term, parts, slots_in
from engine.core import limits

Interval = tuple[float, float]
_NOTHING = (inf, -inf)
# A bounded range that is wider than this gets a window, like one with no bound.
_WIDEST = 4096
_LONGEST_PERIOD = 2000
# How far past its tests a var that also falls is followed, at the least.
_SLACK = 32


@frozen
class Window:
    """Values from `low` to `high` are exact. `period` more on each open side are far ones."""

    low: int
    high: int
    below: bool = False
    above: bool = False
    period: int = 1

    @property
    def least(self) -> int:
        return self.low - self.below * self.period

    @property
    def most(self) -> int:
        return self.high + self.above * self.period

    @property
    def base(self) -> int:
        """The value of the code with no bit set."""
        return self.least if self.least < 0 or self.least == self.most else 0

    @property
    def width(self) -> int:
        return (self.most - self.base).bit_length()

    def stored(self, value: int) -> int:
        if value > self.high and self.above:
            return self.high + 1 + (value - self.high - 1) % self.period
        if value < self.low and self.below:
            return self.low - 1 - (self.low - 1 - value) % self.period
        return value


def interval(term: Term, known: Mapping[Slot, Interval]) -> Interval:
    if isinstance(term, Slot):
        return known.get(term, (0, 0))
    if not isinstance(term, Op):
        return (term.value, term.value) if isinstance(term, Const) else (-inf, inf)
    if term.sign in TESTS:
        return 0, 1
    (a, b), (c, d) = (interval(operand, known) for operand in term.operands[-2:])
    if a > b or c > d:
        return _hull((a, b), (c, d)) if term.sign == "if" else _NOTHING
    match term.sign:
        case "+":
            return a + c, b + d
        case "-":
            return a - d, b - c
        case "*":
            products = [x * y if x and y else 0 for x in (a, b) for y in (c, d)]
            return min(products), max(products)
        case "//" if c == d > 0:
            return a if a == -inf else a // c, b if b == inf else b // c
        case "//":
            return 0 if a >= 0 and c >= 0 else -max(-a, b), max(-a, b)
        case "%":
            return min(c + 1, 0), max(d - 1, 0)
        case "min" | "max":
            pick = min if term.sign == "min" else max
            return pick(a, c), pick(b, d)
    return _hull((a, b), (c, d))


def _hull(*intervals: Interval) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def _reach(move: Move, known: Mapping[Slot, Interval]) -> Interval:
    low = -inf if move.least is None else interval(move.least, known)[0]
    high = inf if move.most is None else interval(move.most, known)[1]
    # An end that reads a slot with no value yet gives none, even if the other end is open.
    return _NOTHING if low == inf or high == -inf else (low, high)


def _intervals(graph: Graph, moves: Mapping[Slot, list[Move]]) -> dict[Slot, Interval]:
    """The usual iteration: grow, widen what still grows, and then narrow."""
    starts: dict[Slot, Interval] = {s: (x, x) for s, x in graph.starts.items() if x is not None}
    known = dict.fromkeys(moves, _NOTHING) | starts

    def grown(slot: Slot) -> Interval:
        return _hull(starts.get(slot, _NOTHING), *(_reach(move, known) for move in moves[slot]))

    growths, changed = dict.fromkeys(moves, 0), True
    while changed:
        changed = False
        for slot, old in [(slot, known[slot]) for slot in moves]:
            low, high = _hull(old, grown(slot))
            if (low, high) != old:
                changed, growths[slot] = True, growths[slot] + 1
                if growths[slot] > 4:
                    low, high = -inf if low < old[0] else low, inf if high > old[1] else high
                known[slot] = low, high
    for slot in [*moves] * 3:
        known[slot] = grown(slot)
    return {slot: ends if ends[0] <= ends[1] else (0, 0) for slot, ends in known.items()}


def _numbers_in(term: Term) -> list[Slot]:
    """The slots that its value is worked out from, leaving out those that it only tests."""
    if isinstance(term, Op):
        operands = () if term.sign in TESTS else term.operands[-2:]
        return [slot for operand in operands for slot in _numbers_in(operand)]
    return [term] if isinstance(term, Slot) else []


def _size(term: Term, known: Mapping[Slot, Interval]) -> int:
    """About how big a slot in it can get before the term stops telling values apart."""
    if not isinstance(term, Op):
        largest = max(map(abs, interval(term, known)))
        return int(largest) if isinstance(term, Const) or largest <= _WIDEST else 0
    if term.sign in ("not", "and"):
        return 1
    left, right = (_size(operand, known) for operand in term.operands[-2:])
    return left + right if term.sign in "+-" else max(left, right)


class Ranges:
    def __init__(self, graph: Graph, is_wide: bool = False) -> None:
        self.graph, self.is_wide = graph, is_wide
        self._moves: dict[Slot, list[Move]] = {}
        self._times = Counter({(x.origin, m): m for x in graph.edges() for m in x.moves}.values())
        for move in self._times:
            self._moves.setdefault(move.slot, []).append(move)
        self._known = _intervals(graph, self._moves)
        # Numbers that are compared, added or copied share a group, and the tests of them all.
        self.groups: dict[Slot, list[Slot]] = {slot: [slot] for slot in graph.starts}
        self._uses: dict[Slot, list[Term]] = {slot: [] for slot in graph.starts}
        terms = dict.fromkeys(edge.guard for edge in graph.edges())
        for slot, moves in self._moves.items():
            for end in (end for move in moves for end in (move.least, move.most) if end):
                terms[end] = None
                self._relate([slot, *_numbers_in(end)], end)
        for part in dict.fromkeys(part for term in terms for part in parts(term)):
            if isinstance(part, Op) and part.sign in ("<=", "=="):
                self._relate([s for operand in part.operands for s in _numbers_in(operand)], part)
        self.windows = {slot: self._window(slot) for slot in graph.starts}

    def _relate(self, slots: list[Slot], use: Term) -> None:
        for slot in slots:
            self._uses[slot].append(use)
        spans = ((slot, *self._known.get(slot, (0, 0))) for slot in slots)
        wide = [slot for slot, low, high in spans if high - low > 1]
        for slot in wide[1:]:
            if (other := self.groups[slot]) is not (group := self.groups[wide[0]]):
                group += other
                self.groups |= dict.fromkeys(other, group)

    def _window(self, slot: Slot) -> Window:
        low, high = self._known.get(slot, (0, 0))
        if high - low <= _WIDEST:
            return Window(int(low), int(high))
        uses = dict.fromkeys(use for member in self.groups[slot] for use in self._uses[member])
        size, period = 1, 1
        for use in uses:
            if not self.is_wide and Const(limits.POOL) in parts(use):
                continue
            divisors = _divisors(use)
            size = max(size, _size(use, self._known) * divisors.get("//", 1))
            period = lcm(period, prod(divisors.values())) if "%" in divisors else period
        size = max([size, *(abs(int(end)) for end in (low, high) if abs(end) <= _WIDEST)])
        size += self._slack(slot)
        period = period if period <= _LONGEST_PERIOD else 1
        ends = int(max(low, -size)), int(min(high, size))
        return Window(min(ends), max(ends), low < -size, high > size, period)

    def _slack(self, slot: Slot) -> int:
        """A number that goes both ways can come back from far away, and nobody knows when."""
        moves = [move for move in self._moves[slot] if slot in slots_in(move.least, move.most)]
        steps = {move: _reach(move, self._known | {slot: (100, 100)}) for move in moves}
        gains = sum(int(high) - 100 for _, high in steps.values() if 100 < high <= _WIDEST)
        # With room for every price, whoever is far can pay them all.
        paid = (self._times[x] * (100 - low) for x, (low, _) in steps.items() if -inf < low < 100)
        return max(4 * gains, min(int(sum(paid)), _WIDEST), _SLACK) if self.is_wide else gains


def _divisors(term: Term) -> dict[str, int]:
    found: dict[str, int] = {}
    for part in parts(term):
        match part:
            case Op("//" | "%" as sign, (_, Const(divisor))):
                found[sign] = found.get(sign, 1) * max(abs(divisor), 1)
    return found
