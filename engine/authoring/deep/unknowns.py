"""Values that the search does not know, such as a gauge. Each test of one goes both ways.

A guess is remembered until the rules next act, so `madness >= 3` and `madness < 3` never both fail.
"""

import operator
from collections.abc import Callable, Collection, Sequence
from math import inf
from typing import Any

from attrs import define

from engine.authoring.deep.forks import Forks, Unsearchable

# What an unknown value leaves in text.
BLANK = "\0"
# With more values than this, an unknown is not tried one value at a time.
_FEW = 200
# Ends the key of an unknown that is not the present value of a name.
_PASSING = "#"
Known = tuple[tuple[str, str, Any, Any, frozenset[Any]], ...]


@define(eq=False)
class Span:
    """What has been guessed about one value. A string has no ends until it is known."""

    key: str
    label: str
    low: Any = -inf
    high: Any = inf
    ruled_out: frozenset[Any] = frozenset()

    def trim(self) -> None:
        while self.low in self.ruled_out:
            self.low += 1
        while self.high in self.ruled_out:
            self.high -= 1


class Guesses:
    """The guesses of one play of a move."""

    __slots__ = ("forks", "made", "spans", "tally")

    def __init__(self, forks: Forks, known: Known = ()) -> None:
        self.forks = forks
        self.spans = {each[0]: Span(*each) for each in known}
        # In words, for the author.
        self.made: list[str] = []
        self.tally = 0

    def among(self, *guesses: str) -> int:
        """Which of them to follow. An empty one goes without saying."""
        at = self.forks.take(len(guesses))
        if guesses[at]:
            self.made.append(guesses[at])
        return at

    def named(self, key: str, label: str, low: float = -inf, high: float = inf) -> "Unknown":
        if key not in self.spans:
            self.spans[key] = Span(key, label, low, high)
        return Unknown(self, self.spans[key])

    def one_of(self, key: str, label: str, values: Sequence[Any]) -> Any:
        if key not in self.spans:
            shown = (str(v).lower() if type(v) is bool else repr(v) for v in values)
            value = values[self.among(*(f"{label} is {each}" for each in shown))]
            self.spans[key] = Span(key, label, value, value)
        return self.spans[key].low

    def fresh(self, label: str, low: float = -inf, high: float = inf) -> "Unknown":
        return Unknown(self, Span(self._passing_key(), label, low, high))

    def _passing_key(self) -> str:
        self.tally += 1
        return f"{self.tally}{_PASSING}"

    def forget(self, but: Collection[str] = ()) -> None:
        """The rules have acted, so any gauge may have changed, but for those with these keys."""
        for key in [key for key in self.spans if key not in but]:
            self.spans.pop(key).key = self._passing_key()

    def known(self, but: Collection[str]) -> Known:
        spans = (
            s for key, s in sorted(self.spans.items()) if _PASSING not in key and key not in but
        )
        return tuple((s.key, s.label, s.low, s.high, s.ruled_out) for s in spans)


def _arithmetic(sign: str, apply: Callable[[Any, Any], Any], swapped: bool = False) -> Any:
    def method(self: "Unknown", other: Any) -> Any:
        if type(other) is int and (sign == "+" or (sign == "-" and not swapped)):
            return Unknown(self.guesses, self.span, apply(self.offset, other))
        left, right = (other, self) if swapped else (self, other)
        if sign in ("//", "%") and right == 0:
            raise ZeroDivisionError
        if self.is_few:
            return apply(other, int(self)) if swapped else apply(int(self), other)
        if type(other) is Unknown and other.is_few:
            return apply(left, int(other))
        key, label = (f"({_part(left, p)} {sign} {_part(right, p)})" for p in ("key", "label"))
        return self.guesses.named(key, label) if len(key) < 500 else self.guesses.fresh("a sum")

    return method


def _part(value: Any, part: str) -> str:
    if type(value) is not Unknown:
        return str(value)
    return f"{getattr(value.span, part)}{f'{value.offset:+}' if value.offset else ''}"


class Unknown:
    """Stands in for a number or a string in the story's own compiled expressions."""

    __slots__ = ("guesses", "offset", "span")

    def __init__(self, guesses: Guesses, span: Span, offset: int = 0) -> None:
        self.guesses = guesses
        self.span = span
        self.offset = offset

    @property
    def is_few(self) -> bool:
        span = self.span
        return bool(span.low == span.high or span.high - span.low < _FEW)

    def value(self) -> Any:
        """Guess it outright."""
        span = self.span
        if not self.is_few:
            raise Unsearchable(f"{span.label} is used as an id or an amount, and could be anything")
        if span.low != span.high:
            values = [n for n in range(span.low, span.high + 1) if n not in span.ruled_out]
            span.low = span.high = values[self.guesses.forks.take(len(values))]
            self.guesses.made.append(f"{span.label} == {span.low}")
        return span.low + self.offset if self.offset else span.low

    def __lt__(self, other: Any) -> bool:
        if type(other) is Unknown:
            return bool(self._gap(other) < 0 if self._leads(other) else other._gap(self) > 0)
        span, limit = self.span, other - self.offset
        if span.high < limit or span.low >= limit:
            return bool(span.high < limit)
        above = self.guesses.among(f"{span.label} < {limit}", f"{span.label} >= {limit}")
        span.low, span.high = (limit, span.high) if above else (span.low, limit - 1)
        span.trim()
        return not above

    def __eq__(self, other: Any) -> bool:
        if type(other) is Unknown:
            if str in (type(self.span.low), type(other.span.low)):
                return bool(other == self.value() if self.is_few else self == other.value())
            return bool((self._gap(other) if self._leads(other) else other._gap(self)) == 0)
        span, is_text = self.span, type(other) is str
        wanted = other if is_text else other - self.offset
        if span.low == span.high:
            return bool(span.low == wanted)
        if wanted in span.ruled_out or not (is_text or span.low <= wanted <= span.high):
            return False
        if self.guesses.among(f"{span.label} != {wanted!r}", f"{span.label} == {wanted!r}"):
            span.low = span.high = wanted
            return True
        span.ruled_out |= {wanted}
        span.trim()
        return False

    def _leads(self, other: "Unknown") -> bool:
        """Two unknowns are compared by their difference, always taken the same way round."""
        return self.span.key <= other.span.key

    def _gap(self, other: "Unknown") -> Any:
        offset = self.offset - other.offset
        if self.span is other.span:
            return offset
        return Unknown(self.guesses, self.span) - Unknown(self.guesses, other.span) + offset

    def __ne__(self, other: Any) -> bool:
        return not self == other

    def __le__(self, other: Any) -> bool:
        return bool(self < other + 1)

    def __gt__(self, other: Any) -> bool:
        return not self < other + 1

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return self != 0

    def __int__(self) -> int:
        return int(self.value())

    def __hash__(self) -> int:
        return hash(self.value())

    def __str__(self) -> str:
        return str(self.value()) if self.is_few else BLANK

    def strip(self) -> "Unknown":
        return self

    casefold = strip

    def __abs__(self) -> int:
        # Asked only by the limit on integers, which is not something to guess at.
        return 0

    __add__ = _arithmetic("+", operator.add)
    __radd__ = _arithmetic("+", operator.add, swapped=True)
    __sub__ = _arithmetic("-", operator.sub)
    __rsub__ = _arithmetic("-", operator.sub, swapped=True)
    __mul__ = _arithmetic("*", operator.mul)
    __rmul__ = _arithmetic("*", operator.mul, swapped=True)
    __floordiv__ = _arithmetic("//", operator.floordiv)
    __rfloordiv__ = _arithmetic("//", operator.floordiv, swapped=True)
    __mod__ = _arithmetic("%", operator.mod)
    __rmod__ = _arithmetic("%", operator.mod, swapped=True)
