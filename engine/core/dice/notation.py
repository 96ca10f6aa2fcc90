"""Dice notation such as 2d6+1, 4d6kh3, d6!, 6d6>=5 and (2d6r+1)*10."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf, lcm, prod
from typing import NamedTuple

from attrs import evolve, frozen

from engine.core import limits
from engine.core.dice.handfuls import SIDES, Again, Faces, Handful, Thrower
from engine.core.dice.totals import BadDice as BadDice
from engine.core.dice.totals import EndsReckoner, Reckoner, Runs, clipped

_LENGTH = 200
KEEP = r"(?:(?P<keep>kh|kl|dh|dl|k|d(?=\d))(?P<kept>\d*))?"
COMPARISON = "(?:>=|<=|>|<|=)"
TEST = rf"(?:(?P<test>{COMPARISON})(?P<target>\d+))?"
_HANDFUL = re.compile(
    r"(?P<count>\d*)d(?P<sides>\d+|%|f)"
    rf"(?:(?P<reroll>rr|ro|r)(?:(?P<when>{COMPARISON})?(?P<face>\d+))?)?"
    rf"(?P<explodes>!?){KEEP}{TEST}",
    re.ASCII,
)
_NUMBER = re.compile("[0-9]+")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "*", "x": "*"})


@frozen
class DiceTerm:
    """A number, times some dice or brackets."""

    factor: int
    parts: tuple["Handful | Dice", ...]


@frozen
class Dice:
    """A constant plus some terms. What stands in brackets is dice of its own."""

    notation: str
    terms: tuple[DiceTerm, ...]
    constant: int
    # All of them, in the order that they are thrown.
    handfuls: tuple[Handful, ...]
    # The only handful, if its faces are simply added up, as in 2d6+1.
    plain: Handful | None = None

    def roll(self, throw: Thrower) -> tuple[int, list[int]]:
        """The total, and what each die showed."""
        shown: list[int] = []
        return self._total(throw, shown), shown

    def _total(self, throw: Thrower, shown: list[int]) -> int:
        total = self.constant
        for term in self.terms:
            value = term.factor
            for part in term.parts:
                value *= (part._total if isinstance(part, Dice) else part.roll)(throw, shown)
            total += value
        return total

    def bounds(self) -> tuple[float, float]:
        """The lowest total and the highest. Each is a whole number, or infinite."""
        low: float = self.constant
        high: float = self.constant
        for term in self.terms:
            ends: list[float] = [term.factor]
            for part in term.parts:
                theirs = part.bounds() if isinstance(part, Dice) else self._bounds_of(part)
                ends = [a * b if a and b else 0 for a in (min(ends), max(ends)) for b in theirs]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def _bounds_of(self, handful: Handful) -> tuple[float, float]:
        runs = handful.totals(EndsReckoner(self.notation), 0)
        return runs[0][0], inf if handful.open_ended else runs[-1][1]

    @property
    def open_ended(self) -> bool:
        """Whether the totals go on for ever, upwards or downwards."""
        return inf in map(abs, self.bounds())

    def possible(self, up_to: int) -> Sequence[int]:
        """Exactly the totals that can be rolled and are at most `up_to`, in order.

        Dice with no lowest total, such as 10-d6!, are listed from -abs(up_to).
        Raises TooManyTotals rather than give a list that is only nearly right.
        """
        reckoner, (low, high) = Reckoner(self.notation), self.bounds()
        start, stop = int(low) if low > -inf else -abs(up_to), int(min(up_to, high))
        # To come to a total in that span, no one handful need go further than this.
        reach = max(abs(start), abs(stop)) + self.scale
        if (low, high) == (-inf, inf):
            # Dice that cancel out must have room to come round to the same place together.
            reach += len(self.handfuls) * self._period(reckoner)
        runs = clipped(self._runs(reckoner, reach), start, stop)
        return range(runs[0][0], runs[0][1] + 1) if len(runs) == 1 else reckoner.each(runs)

    def totals(self) -> Sequence[int] | None:
        """All that are `possible`, or None if the dice are open-ended."""
        return None if self.open_ended else self.possible(self.scale)

    @property
    def scale(self) -> int:
        """No total is further from 0, unless the dice are open-ended."""
        sizes = (abs(t.factor) * prod(part.scale or 1 for part in t.parts) for t in self.terms)
        return abs(self.constant) + sum(sizes)

    def _period(self, reckoner: Reckoner) -> int:
        """A step by which the totals of every open-ended handful repeat their pattern."""
        period = 1
        for term in self.terms:
            for part in (part for part in term.parts if part.open_ended):
                if len(term.parts) > 1:
                    raise reckoner.refusal()
                step = part._period(reckoner) if isinstance(part, Dice) else part.sides
                period = lcm(period, term.factor * step or 1)
        return period

    def _runs(self, reckoner: Reckoner, reach: int) -> Runs:
        total = [(self.constant, self.constant)]
        for term in self.terms:
            value = [(term.factor, term.factor)]
            for part in term.parts:
                runs = (part._runs if isinstance(part, Dice) else part.totals)(reckoner, reach)
                value = reckoner.multiplied(value, runs)
            total = reckoner.added(total, value)
        return total


class Dialect(NamedTuple):
    """How a handful is written. Sums, products and brackets are the same in every dialect."""

    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], Handful]


def with_reading(written: re.Match[str], sides: int, first: int = 1, digits: int = 1) -> Handful:
    """A handful from a match that has a `count`, and the groups of KEEP and TEST."""
    keep = {"k": "kh", "d": "dl"}.get(written["keep"], written["keep"] or "")
    test = Faces.that_are(written["test"], int(written["target"])) if written["test"] else None
    kept = int(written["kept"] or bool(keep))
    return Handful(int(written["count"] or 1), sides, first, digits, None, None, keep, kept, test)


def _handful(written: re.Match[str]) -> Handful:
    special = {"f": (3, -1, 1), "66": (6, 1, 2), "%": (100, 1, 1)}.get(written["sides"])
    handful = with_reading(written, *(special or (int(written["sides"]), 1, 1)))
    low = Faces.that_are(written["when"] or "=", int(written["face"] or 1))
    return evolve(
        handful,
        reroll=Again(low, inf if written["reroll"] == "rr" else 1) if written["reroll"] else None,
        explode=Again(Faces.that_are("=", handful.sides)) if written["explodes"] else None,
    )


_OURS = Dialect(_HANDFUL, _handful)


class _DiceParser:
    def __init__(self, notation: str, dialect: Dialect) -> None:
        self._notation = notation
        self._dialect = dialect
        self._text = "".join(notation.lower().translate(_TYPOGRAPHY).split())
        self._at = 0

    def whole(self) -> Dice:
        dice = self._sum()
        if self._at < len(self._text):
            raise self._stuck(self._at)
        return dice

    def _stuck(self, at: int) -> BadDice:
        where = f" at '{self._text[at:]}'" if at else ""
        return BadDice(f"'{self._notation}' is not dice notation{where}; write it like 2d6+1")

    def _take(self, signs: str) -> str:
        found = self._text[self._at : self._at + 1]
        if not found or found not in signs:
            return ""
        self._at += 1
        return found

    def _sum(self) -> Dice:
        start, terms = self._at, []
        sign = self._take("+-") or "+"
        while sign:
            terms.append(self._term(-1 if sign == "-" else 1))
            sign = self._take("+-")
        constant = sum(term.factor for term in terms if not term.parts)
        terms = [term for term in terms if term.parts]
        parts = [part for term in terms for part in term.parts]
        handfuls = [h for p in parts for h in (p.handfuls if isinstance(p, Dice) else (p,))]
        bare = [Handful(h.count, h.sides) for h in handfuls[:1] if h.count]
        plain = bare[0] if bare and terms == [DiceTerm(1, (bare[0],))] else None
        return Dice(self._text[start : self._at], tuple(terms), constant, tuple(handfuls), plain)

    def _term(self, factor: int) -> DiceTerm:
        parts = [self._part()]
        while self._take("*"):
            parts.append(self._part())
        factor *= prod(part for part in parts if isinstance(part, int))
        return DiceTerm(factor, tuple(part for part in parts if not isinstance(part, int)))

    def _part(self) -> Handful | Dice | int:
        start = self._at
        if self._take("("):
            inner = self._sum()
            if self._take(")"):
                return inner if inner.terms else inner.constant
            if self._at < len(self._text):
                raise self._stuck(self._at)
            raise BadDice(f"'{self._notation}' has a bracket that is never closed")
        if found := self._dialect.pattern.match(self._text, start):
            self._at = found.end()
            return self._dialect.read(found).vetted(found[0])
        if found := _NUMBER.match(self._text, start):
            self._at = found.end()
            return int(found[0])
        raise self._stuck(max(start - 1, 0))


@lru_cache(maxsize=1024)
def parse_dice(notation: str, dialect: Dialect = _OURS) -> Dice:
    if len(notation) > _LENGTH:
        raise BadDice(f"dice notation is limited to {_LENGTH} characters")
    if re.search(r"\d\s+\d", notation):
        raise BadDice(f"'{notation}' has two numbers with no + or - between them")
    dice = _DiceParser(notation, dialect).whole()
    # 2x6 is likelier to be a slip for 2d6 than a way to write 12.
    if not dice.handfuls and "x" in notation.lower():
        raise BadDice(f"'{notation}' is not dice notation; write it like 2d6+1")
    if sum(handful.count for handful in dice.handfuls) > limits.POOL:
        raise BadDice(f"'{notation}' is over the limit of {limits.POOL} dice in one roll")
    if abs(dice.constant) > limits.INTEGER // 2 or dice.scale > limits.INTEGER:
        raise BadDice(f"'{notation}' is over the limit on integers")
    return dice


def parse_faces(written: str) -> list[int]:
    """Faces to supply ahead of a roll, with spaces or commas between them."""
    words = written.replace(",", " ").split()
    for word in words:
        if not word.isdecimal() or len(word) > len(str(SIDES)) or not int(word):
            raise BadDice(f"'{word}' is not a face of a die")
    return [int(word) for word in words]
