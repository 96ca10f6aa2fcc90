"""Dice notation such as 2d6+1, 4d6kh3, d6! and 6d6>=5."""

import operator
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

from attrs import frozen

from engine.core import limits
from engine.core.faults import HorrorcraftError

# Given a number of dice and their sides, gives the faces.
Thrower = Callable[[int, int], list[int]]

SIDES = 1_000_000
_LENGTH = 200
_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:"
    r"(?P<count>\d*)d(?P<sides>\d+|%|f)(?P<explodes>!?)"
    r"(?:(?P<keep>kh|kl|dh|dl|k|d(?=\d))(?P<kept>\d*))?"
    r"(?:(?P<test>>=|<=|>|<|=)(?P<target>\d+))?"
    r"|(?P<constant>\d+))",
    re.ASCII,
)
_TESTS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})


class BadDice(HorrorcraftError):
    """The notation cannot be rolled."""


@frozen
class Handful:
    """Dice of one kind, and how to read them."""

    sign: int
    count: int
    sides: int
    # "fudge" reads a d3 as -1, 0, +1. "d66" reads two d6 as tens and units.
    kind: str = "plain"
    explodes: bool = False
    keep: str = ""
    kept: int = 0
    test: str = ""
    target: int = 0

    def values(self, throw: Thrower) -> list[int]:
        """What each die shows, before any are dropped."""
        if self.kind == "d66":
            faces = throw(2 * self.count, 6)
            return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
        values = latest = throw(self.count, self.sides)
        if self.kind == "fudge":
            return [face - 2 for face in values]
        while self.explodes and (again := latest.count(self.sides)):
            latest = throw(again, self.sides)
            values = values + latest
        return values

    def extremes(self) -> list[int]:
        """Totals that include the lowest and the highest."""
        low, high = {"fudge": (-1, 1), "d66": (11, 66)}.get(self.kind, (1, self.sides))
        shown = (low, high, max(low, min(self.target, high)))
        return [self.total([value] * self.count) for value in shown]

    def total(self, values: list[int]) -> int:
        if self.keep:
            ordered = sorted(values, reverse=self.keep[1] == "h")
            values = ordered[: self.kept] if self.keep[0] == "k" else ordered[self.kept :]
        if self.test:
            return self.sign * sum(_TESTS[self.test](value, self.target) for value in values)
        return self.sign * sum(values)


@frozen
class Dice:
    notation: str
    handfuls: tuple[Handful, ...]
    constant: int
    # The only handful, if its faces are simply added up, as in 2d6+1.
    plain: Handful | None = None

    def roll(self, throw: Thrower) -> tuple[int, list[int]]:
        """The total, and what each die showed."""
        total = self.constant
        shown: list[int] = []
        for handful in self.handfuls:
            values = handful.values(throw)
            shown += values
            total += handful.total(values)
        return total, shown

    def totals(self) -> range | list[int] | None:
        """From its lowest total to its highest, or None if it has none. Only a lone d66 skips."""
        if any(handful.explodes for handful in self.handfuls):
            return None
        if self.notation in ("d66", "1d66"):
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        low = high = self.constant
        for handful in self.handfuls:
            ends = handful.extremes()
            low, high = low + min(ends), high + max(ends)
        return range(low, high + 1)


def parse_faces(written: str) -> list[int]:
    """Faces to supply ahead of a roll, with spaces or commas between them."""
    words = written.replace(",", " ").split()
    for word in words:
        if not word.isdecimal() or len(word) > len(str(SIDES)) or not int(word):
            raise BadDice(f"'{word}' is not a face of a die")
    return [int(word) for word in words]


def totals_between(totals: Sequence[int], start: int, stop: int) -> Sequence[int]:
    """Those of some dice's totals that are at least `start` and under `stop`."""
    return totals[bisect_left(totals, start) : bisect_left(totals, stop)]


@lru_cache(maxsize=1024)
def parse_dice(notation: str) -> Dice:
    if len(notation) > _LENGTH:
        raise BadDice(f"dice notation is limited to {_LENGTH} characters")
    if re.search(r"\d\s+\d", notation):
        raise BadDice(f"'{notation}' has two numbers with no + or - between them")
    text = "".join(notation.lower().translate(_TYPOGRAPHY).split())
    handfuls, constant, at = [], 0, 0
    while at < len(text) or not at:
        term = _TERM.match(text, at)
        if term is None or (at and not term["sign"]):
            where = f" at '{text[at:]}'" if at else ""
            raise BadDice(f"'{notation}' is not dice notation{where}; write it like 2d6+1")
        sign = -1 if term["sign"] == "-" else 1
        if term["constant"]:
            constant += sign * int(term["constant"])
        else:
            handfuls.append(_handful(sign, term))
        at = term.end()
    if sum(handful.count for handful in handfuls) > limits.POOL:
        raise BadDice(f"'{notation}' is over the limit of {limits.POOL} dice in one roll")
    if abs(constant) > limits.INTEGER // 2:
        raise BadDice(f"'{notation}' is over the limit on integers")
    simple = [Handful(1, h.count, h.sides) for h in handfuls[:1] if h.count]
    return Dice(
        text, tuple(handfuls), constant, simple[0] if simple and simple == handfuls else None
    )


def _handful(sign: int, term: re.Match[str]) -> Handful:
    written = term[0].lstrip("+-")
    count = int(term["count"] or 1)
    kind = {"f": "fudge", "66": "d66"}.get(term["sides"], "plain")
    sides = {"f": 3, "66": 6, "%": 100}.get(term["sides"]) or int(term["sides"])
    keep = {"k": "kh", "d": "dl"}.get(term["keep"], term["keep"] or "")
    kept = int(term["kept"] or bool(keep))
    if sides == 0:
        raise BadDice(f"'{written}' has dice with no sides")
    if sides > SIDES:
        raise BadDice(f"'{written}' is over the limit of {SIDES:,} sides")
    if term["explodes"] and sides == 1:
        raise BadDice(f"'{written}' would explode for ever")
    if term["explodes"] and kind != "plain":
        raise BadDice(f"'{written}' cannot explode: only numbered dice do")
    if keep and kept > count:
        raise BadDice(f"'{written}' keeps or drops more dice than it rolls")
    test, target = term["test"] or "", int(term["target"] or 0)
    return Handful(sign, count, sides, kind, bool(term["explodes"]), keep, kept, test, target)
