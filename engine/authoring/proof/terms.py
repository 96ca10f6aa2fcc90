"""Expressions over the state of a story. Every value is an integer: a string is its number.

`&`, `|` and `~` are and, or and not, and give 0 or 1. Whatever is constant is folded at once, which
keeps the parts of a story that cannot happen out of its graph.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import add, eq, le, mul, sub
from typing import NamedTuple

from attrs import frozen

NOBODY = -1
TESTS = ("<=", "==", "not", "and")
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "<=": le}
# A division by zero has an edge of its own, to a fault, so its value is never used.
_ARITHMETIC |= {"//": lambda a, b: b and a // b, "%": lambda a, b: b and a % b}
_ARITHMETIC |= {"==": eq, "min": min, "max": max}


class Term:
    __slots__ = ()

    def op(self, sign: str, other: "Term | int") -> "Term":
        other = term(other)
        if isinstance(self, Const) and isinstance(other, Const):
            return term(_ARITHMETIC[sign](self.value, other.value))
        return self if other == FALSE and sign in "+-" else Op(sign, (self, other))

    def equals(self, other: "Term | int") -> "Term":
        return self.op("==", other)

    def exceeds(self, other: "Term | int") -> "Term":
        return ~self.op("<=", other)

    def less(self, amount: "Term | int") -> "Term":
        """With the amount taken off, down to 0."""
        return self.op("-", amount).op("max", 0)

    def __invert__(self) -> "Term":
        if isinstance(self, Op) and self.sign == "not" and _is_test(self.operands[0]):
            return self.operands[0]
        return term(not self.value) if isinstance(self, Const) else Op("not", (self,))

    def __and__(self, other: "Term | bool") -> "Term":
        return every([self, term(other)])

    def __or__(self, other: "Term | bool") -> "Term":
        return some([self, term(other)])

    def then(self, yes: "Term | int", no: "Term | int") -> "Term":
        if isinstance(self, Const) or yes == no:
            return term(no if self == FALSE else yes)
        return Op("if", (self, term(yes), term(no)))

    def to(self, value: "Term | int") -> "Move | None":
        """An assignment. What cannot change in this story is a constant, and needs none."""
        return Move(self, term(value), term(value)) if isinstance(self, Slot) else None


@frozen(cache_hash=True)
class Const(Term):
    value: int


@frozen(cache_hash=True)
class Slot(Term):
    """One value of the state, such as a var, or a word with its argument for one seat."""

    # "var", "word", "rule" (which may be hidden), "secret", "story", "scratch" or "roll".
    kind: str
    name: str
    argument: str = ""
    seat: int = NOBODY

    def __str__(self) -> str:
        return f"{self.name}({self.argument!r})" if self.argument else self.name


@frozen(cache_hash=True)
class Unknown(Term):
    """A value that the search does not track. It may differ each time that it is read."""

    about: str


@frozen(cache_hash=True)
class Op(Term):
    sign: str
    operands: tuple[Term, ...]


class Move(NamedTuple):
    """A slot takes a value from `least` to `most`. None is no bound."""

    slot: Slot
    least: Term | None
    most: Term | None
    # Whether the dice or the player can bring about every such value.
    by_dice: bool = False


FALSE, TRUE = Const(0), Const(1)


def term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else Const(int(value))


def every(terms: Iterable[Term]) -> Term:
    distinct = dict.fromkeys(terms)
    unsettled = tuple(each for each in distinct if not isinstance(each, Const))
    if FALSE in distinct or not unsettled:
        return term(FALSE not in distinct)
    return unsettled[0] if len(unsettled) == 1 and _is_test(unsettled[0]) else Op("and", unsettled)


def some(terms: Iterable[Term]) -> Term:
    return ~every(~each for each in terms)


def total(terms: Iterable[Term]) -> Term:
    return reduce(lambda so_far, each: each.op("+", so_far), terms, term(0))


def first(cases: Iterable[tuple[Term, Term | int]], otherwise: Term = FALSE) -> Term:
    """The value of the first case that holds. It is a balanced tree, since there may be many."""
    if len(cases := list(cases)) < 2:
        return cases[0][0].then(cases[0][1], otherwise) if cases else otherwise
    early, late = cases[: len(cases) // 2], cases[len(cases) // 2 :]
    return some(test for test, _ in early).then(first(early), first(late, otherwise))


def _is_test(part: Term) -> bool:
    return isinstance(part, Op) and part.sign in TESTS


def parts(*terms: Term | None) -> Iterator[Term]:
    """The terms and all that is inside them."""
    waiting = [each for each in reversed(terms) if each]
    while waiting:
        yield (part := waiting.pop())
        waiting += part.operands if isinstance(part, Op) else ()


def slots_in(*terms: Term | None) -> list[Slot]:
    return list(dict.fromkeys(part for part in parts(*terms) if isinstance(part, Slot)))


def replaced(whole: Term, old: Slot, new: Term) -> Term:
    if isinstance(whole, Op):
        return Op(whole.sign, tuple(replaced(operand, old, new) for operand in whole.operands))
    return new if whole == old else whole
