"""Arithmetic on bit vectors, in which each bit is a decision diagram over the state.

A counter that has left its window is known only to be at least, or at most, what its bits show.
`up` and `down` are the states in which that is so. A test of such a number has three values, so a
`Truth` has both the states in which it may hold and those in which it may fail.
"""

from math import gcd
from typing import NamedTuple

from oxidd.bcdd import BCDDFunction as States
from oxidd.bcdd import BCDDManager

# The diagram of a product doubles with each bit, so a larger factor is only "at least this".
_LARGEST_FACTOR = 255


class Truth(NamedTuple):
    may_hold: States
    may_fail: States

    def negated(self) -> "Truth":
        return Truth(self.may_fail, self.may_hold)


class Number(NamedTuple):
    # Two's complement, lowest bit first. What they show lies from `low` to `high`.
    bits: list[States]
    low: int
    high: int
    up: States
    down: States
    # The true value differs from what the bits show by a multiple of this.
    period: int = 0

    def padded(self, width: int) -> list[States]:
        return (self.bits + self.bits[-1:] * width)[:width]

    @property
    def far(self) -> States:
        return self.up | self.down


def _width(low: int, high: int) -> int:
    return max(~low if low < 0 else low, high, 0).bit_length() + 1


class Arithmetic:
    def __init__(self, manager: BCDDManager) -> None:
        self.true, self.false = manager.true(), manager.false()
        self.unknown = Number([self.false], 0, 0, self.true, self.true, 1)

    def constant(self, value: int) -> Number:
        bits = [self.true if value >> at & 1 else self.false for at in range(_width(value, value))]
        return Number(bits, value, value, self.false, self.false)

    def unsigned(self, bits: list[States]) -> Number:
        return Number([*bits, self.false], 0, 2 ** len(bits) - 1, self.false, self.false)

    def add(self, a: Number, b: Number, sign: int = 1) -> Number:
        low, high = (b.low, b.high) if sign > 0 else (-b.high, -b.low)
        up, down = (b.up, b.down) if sign > 0 else (b.down, b.up)
        low, high = a.low + low, a.high + high
        width, carry, bits = _width(low, high), self.false if sign > 0 else self.true, []
        for x, y in zip(a.padded(width), b.padded(width), strict=True):
            differ = x ^ y if sign > 0 else x.equiv(y)
            bits.append(differ ^ carry)
            carry = differ.ite(carry, x)
        return Number(bits, low, high, a.up | up, a.down | down, gcd(a.period, b.period))

    def multiply(self, a: Number, b: Number) -> Number:
        if a.low == a.high and not a.period:
            a, b = b, a
        if b.low == b.high and not b.period:
            up, down = (a.up, a.down) if b.low > 0 else (a.down, a.up)
            shown = self._product(a, b)
            return shown._replace(up=up, down=down, period=a.period * abs(b.low)) if b.low else b
        a, b = self._narrowed(a), self._narrowed(b)
        far = a.far | b.far
        may_fall = a.down | b.down | far & (a.bits[-1] | b.bits[-1])
        return self._product(a, b)._replace(up=far, down=may_fall, period=1)

    def _product(self, a: Number, b: Number) -> Number:
        product, zero = self.constant(0), self.constant(0)
        for at, bit in enumerate(b.bits):
            if bit.satisfiable():
                shifted = Number([self.false] * at + a.bits, a.low << at, a.high << at, *zero[3:])
                term = self.choose(bit, shifted, zero)
                product = self.add(product, term, -1 if at == len(b.bits) - 1 else 1)
        return product

    def _narrowed(self, a: Number) -> Number:
        largest, least = self.constant(_LARGEST_FACTOR), self.constant(-_LARGEST_FACTOR)
        if a.high > _LARGEST_FACTOR:
            capped = largest._replace(up=self.true, down=a.down, period=1)
            a = self.choose(self.at_most(a, largest), a, capped)._replace(high=_LARGEST_FACTOR)
        if a.low < -_LARGEST_FACTOR:
            capped = least._replace(up=a.up, down=self.true, period=1)
            a = self.choose(self.at_most(least, a), a, capped)._replace(low=-_LARGEST_FACTOR)
        return a._replace(bits=a.padded(_width(a.low, a.high)))

    def divide(self, a: Number, b: Number, remainder: bool) -> Number:
        """A divisor that varies is taken one value at a time."""
        b = self._narrowed(b)
        result = self.constant(0)
        for value in filter(None, range(b.low, b.high + 1)):
            if (case := self.same(b, self.constant(value))).satisfiable():
                result = self.choose(case, self._divide_by(a, value)[remainder], result)
        return self.choose(b.far, self.unknown, result)

    def _divide_by(self, a: Number, divisor: int) -> tuple[Number, Number]:
        zero = self.constant(0)
        if divisor < 0:
            quotient, rest = self._divide_by(self.add(zero, a, -1), -divisor)
            return quotient, self.add(zero, rest, -1)
        # Long division, of a number that has been raised until it cannot be negative.
        raised = max(0, -(a.low // divisor))
        rest, bits, by = zero, list[States](), self.constant(divisor)
        for bit in reversed(self.add(a, self.constant(raised * divisor)).bits[:-1]):
            rest = self.unsigned([bit, *rest.padded(divisor.bit_length())])
            bits.insert(0, fits := self.at_most(by, rest))
            rest = self.choose(fits, self.add(rest, by, -1), rest)
        quotient = self.add(self.unsigned(bits), self.constant(raised), -1)
        rest = self.unsigned(rest.padded(divisor.bit_length()))
        if a.period % divisor:
            quotient = quotient._replace(up=a.up, down=a.down, period=1)
            return quotient, rest._replace(up=a.far, down=a.far, period=1)
        return quotient._replace(up=a.up, down=a.down, period=a.period // divisor), rest

    def least(self, a: Number, b: Number) -> Number:
        a_is_less, b_is_less = ~self.at_most(b, a), ~self.at_most(a, b)
        up = a.up & b.up | a.up & a_is_less | b.up & b_is_less
        shown = self.choose(a_is_less, a, b)
        period = int((up | a.down | b.down).satisfiable())
        return shown._replace(high=min(a.high, b.high), up=up, down=a.down | b.down, period=period)

    def greatest(self, a: Number, b: Number) -> Number:
        zero = self.constant(0)
        return self.add(zero, self.least(self.add(zero, a, -1), self.add(zero, b, -1)), -1)

    def choose(self, condition: States, a: Number, b: Number) -> Number:
        if condition.valid() or not condition.satisfiable():
            return a if condition.valid() else b
        low, high = min(a.low, b.low), max(a.high, b.high)
        pairs = zip(a.padded(width := _width(low, high)), b.padded(width), strict=True)
        up, down = condition.ite(a.up, b.up), condition.ite(a.down, b.down)
        bits = [condition.ite(x, y) for x, y in pairs]
        return Number(bits, low, high, up, down, gcd(a.period, b.period))

    def at_most(self, a: Number, b: Number) -> States:
        """A test of what the bits show."""
        width, holds = max(len(a.bits), len(b.bits)), self.true
        for at, (x, y) in enumerate(zip(a.padded(width), b.padded(width), strict=True)):
            holds = (x ^ y).ite(x if at == width - 1 else y, holds)
        return holds

    def same(self, a: Number, b: Number) -> States:
        """A test of what the bits show."""
        width, holds = max(len(a.bits), len(b.bits)), self.true
        for x, y in zip(a.padded(width), b.padded(width), strict=True):
            holds &= x.equiv(y)
        return holds

    def compare(self, a: Number, b: Number) -> Truth:
        """Whether `a` is at most `b`."""
        shown = self.at_most(a, b)
        return Truth(shown | a.down | b.up, ~shown | a.up | b.down)

    def equate(self, a: Number, b: Number) -> Truth:
        shown, far = self.same(a, b), a.far | b.far
        if not far.satisfiable():
            return Truth(shown, ~shown)
        overlap = self.compare(a, b).may_hold & self.compare(b, a).may_hold
        if (period := gcd(a.period, b.period)) > 1:
            overlap &= self.same(self._divide_by(a, period)[1], self._divide_by(b, period)[1])
        return Truth(overlap, ~shown | far)
