"""Builds an adventure's expressions, working out at once whatever can be."""

import operator
from collections.abc import Iterable
from typing import Any

from attrs import evolve, field, frozen

from engine.authoring.twine.tree import NotConverted
from engine.core import limits

Constant = int | bool | str
# How tightly each kind of expression binds.
CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)
# These leave room for the conditions that one is later joined to.
LONGEST, _DEEPEST = limits.EXPRESSION_LENGTH // 2, limits.NESTING - 10
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_SIGNS |= {"//": operator.floordiv, "%": operator.mod}
_TESTS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt}
_TESTS |= {">=": operator.ge}
_OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@frozen
class Expr:
    kind: type
    source: str
    rank: int = field(default=ATOM, eq=False)
    reads: frozenset[str] = field(default=frozenset(), eq=False)
    depth: int = field(default=1, eq=False)
    fixed: Any = field(default=None, eq=False)
    # Values that it is given somewhere, and whether it can have others.
    known: tuple[Constant, ...] = field(default=(), eq=False)
    open: bool = field(default=True, eq=False)
    opposite: "Expr | None" = field(default=None, eq=False)
    # For `a and b`, its two tests.
    terms: "tuple[Expr, ...]" = field(default=(), eq=False)
    # For `x == 1`, the source of `x`.
    subject: str = field(default="", eq=False)

    def within(self, rank: int) -> str:
        return self.source if self.rank >= rank else f"({self.source})"


def quoted(text: str) -> str:
    """Braces in text end at the first quote of a kind, escaped or not."""
    text = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", " ")
    if "'" in text and '"' not in text:
        return f'"{text}"'
    return "'" + text.replace("'", "\\x27") + "'"


def constant(value: Constant) -> Expr:
    if not isinstance(value, str) and abs(value) > limits.INTEGER:
        raise NotConverted("the number is too large")
    source = quoted(value) if isinstance(value, str) else str(value).lower()
    rank = PRODUCT if source[0] == "-" else ATOM
    return Expr(type(value), source, rank, fixed=value, known=(value,), open=False)


TRUE, FALSE = constant(True), constant(False)
ZERO, ONE, EMPTY = constant(0), constant(1), constant("")


def named(name: str, kind: type, known: Iterable[Constant] = (), open: bool = True) -> Expr:
    return Expr(kind, name, reads=frozenset([name]), known=tuple(known), open=open)


def made(kind: type, source: str, rank: int, *parts: Expr) -> Expr:
    reads = frozenset().union(*(part.reads for part in parts))
    return Expr(kind, source, rank, reads, 1 + max((part.depth for part in parts), default=0))


def checked(expr: Expr) -> Expr:
    if len(expr.source) > LONGEST or expr.depth > _DEEPEST:
        raise NotConverted("it would be too long an expression")
    return expr


def call(name: str, kind: type, *args: Expr) -> Expr:
    return checked(made(kind, f"{name}({', '.join(x.source for x in args)})", ATOM, *args))


def denial(test: Expr) -> Expr:
    if test.fixed is not None:
        return constant(not test.fixed)
    other = test.opposite or made(bool, f"not {test.within(NOT)}", NOT, test)
    return evolve(other, opposite=test)


def _joined(word: str, rank: int, decisive: Expr, tests: Iterable[Expr]) -> Expr:
    unsettled = dict.fromkeys(test for test in tests if test != denial(decisive))
    if decisive in unsettled or any(denial(test) in unsettled for test in unsettled):
        return decisive
    if len(unsettled) < 2:
        return next(iter(unsettled), denial(decisive))
    return made(bool, f" {word} ".join(x.within(rank) for x in unsettled), rank, *unsettled)


def needed(tests: Iterable[Expr]) -> list[Expr]:
    """Those of some tests that must all hold, but `x != 1` says nothing beside `x == 2`."""
    tests = list(tests)
    settled = {test.subject: test for test in tests if test.subject}
    return [
        test
        for test in tests
        if not (
            test.opposite and settled.get(test.opposite.subject, test.opposite) != test.opposite
        )
    ]


def every(tests: Iterable[Expr]) -> Expr:
    terms = needed(term for test in tests for term in test.terms or [test])
    whole = _joined("and", AND, FALSE, terms)
    return evolve(whole, terms=tuple(terms)) if whole.rank == AND else whole


def is_exhaustive(tests: list[Expr]) -> bool:
    """Whether one of them must hold, as far as a short search can tell."""
    pending = [[set(test.terms or [test]) - {TRUE} for test in tests]]
    for _ in range(200):
        if not pending:
            return True
        ways = pending.pop()
        if not ways:
            return False
        if all(ways):
            shortest = min(ways, key=len)
            fork = min(shortest, key=lambda test: test.source)
            pending += ([x - {y} for x in ways if denial(y) not in x] for y in (fork, denial(fork)))
    return False


def some(tests: Iterable[Expr]) -> Expr:
    return _joined("or", OR, TRUE, tests)


def compared(sign: str, left: Expr, right: Expr) -> Expr:
    if left.fixed is not None and right.fixed is not None:
        return constant(_TESTS[sign](left.fixed, right.fixed))
    if sign == "==" and left.fixed is not None:
        left, right = right, left
    if right.kind is bool and right.fixed is not None:
        return left if right.fixed else denial(left)
    yes, no = (
        checked(made(bool, f"{left.within(SUM)} {x} {right.within(SUM)}", COMPARISON, left, right))
        for x in (sign, _OPPOSITES[sign])
    )
    return evolve(
        yes, opposite=no, subject=left.source * (sign == "==" and right.fixed is not None)
    )


def worked(sign: str, left: Expr, right: Expr) -> Expr:
    if sign in ("//", "%") and right == ZERO:
        raise NotConverted("it divides by zero")
    if left.fixed is not None and right.fixed is not None:
        return constant(_SIGNS[sign](left.fixed, right.fixed))
    if (sign in "+-" and right == ZERO) or (sign in ("*", "//") and right == ONE):
        return left
    if (sign, left) in (("+", ZERO), ("*", ONE)):
        return right
    rank = SUM if sign in "+-" else PRODUCT
    result = made(int, f"{left.within(rank)} {sign} {right.within(rank + 1)}", rank, left, right)
    if sign in ("//", "%") and right.fixed is None:
        # A division by zero stops an adventure, and not a Twine story.
        return chosen(compared("==", right, ZERO), ZERO, result)
    return checked(result)


def extreme(name: str, numbers: list[Expr]) -> Expr:
    if all(number.fixed is not None for number in numbers):
        return constant((min if name == "min" else max)(number.fixed for number in numbers))
    return call(name, int, *numbers) if numbers[1:] else numbers[0]


def chosen(test: Expr, yes: Expr, no: Expr) -> Expr:
    if test.fixed is not None or yes == no:
        return no if test == FALSE else yes
    source = f"{yes.within(OR)} if {test.within(OR)} else {no.source}"
    known = tuple(dict.fromkeys(yes.known + no.known))
    result = made(yes.kind, source, CHOICE, test, yes, no)
    return checked(evolve(result, known=known, open=yes.open or no.open))


def truth(expr: Expr) -> Expr:
    if expr.kind is bool:
        return expr
    if expr.fixed is not None:
        return constant(bool(expr.fixed))
    return denial(compared("==", expr, constant(expr.kind())))


def spelt(value: Constant) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
