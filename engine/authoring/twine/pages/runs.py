"""What happens in one go: while a page is shown, or after a click on it.

A story mixes text and statements freely, and a step shows all of its text first. So a run is
written down in order, and then cut into as few steps as will give the same result. A condition or
a printed value is *held* where it stood. If a var that it reads has changed by the time that it is
used, a copy of its value is kept at that place.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from attrs import Factory, define

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Expr


@define(eq=False)
class Held:
    value: Expr
    run: "Run"
    at: int
    # The var that it is copied to, if it must be.
    copy: Expr | None = None


# Conditions that must all hold, each with whether it is to be true or false.
Guard = tuple[tuple[Held, bool], ...]


class Piece(NamedTuple):
    """Some words, a value or a line break."""

    content: str | Held
    guard: Guard
    style: str
    # The link that it is the label of.
    link: object
    at: int
    regions: tuple[str, ...] = ()


@define(eq=False)
class Op:
    guard: Guard


@define(eq=False)
class Keep(Op):
    held: Held


@define(eq=False)
class Do(Op):
    """With no var, it does nothing, and only marks a place."""

    var: Expr | None = None
    value: Expr = ex.TRUE


@define(eq=False)
class Flag(Do):
    """Sets its var to whether its guard holds."""


@define(eq=False)
class Question(Op):
    var: Expr
    words: list[Piece]


@define(eq=False)
class Go(Op):
    # A passage's name, or None to start again.
    to: str | None
    # Whether the text before it has been seen.
    timed: bool = False


@define
class Stretch:
    """As much of a run as one step can hold."""

    text: list[tuple[list[Piece], int]] = Factory(list)
    do: list[Any] = Factory(list)
    question: tuple[Question, int] | None = None
    # A number is how many stretches to go on by.
    routes: list[tuple[Expr, str | int | None]] = Factory(list)
    is_closed: bool = False
    # Whether the page is known to be shown by now.
    is_seen: bool = True


class Run:
    def __init__(self, copier: Callable[[Expr], Expr], lasts: Callable[[Held], bool]) -> None:
        self.ops: list[Op] = []
        self.pieces: list[Piece] = []
        self.todo: list[str] = []
        self.has_left = False
        self._copier, self._lasts = copier, lasts
        self.writes: dict[str, list[int]] = {}

    def hold(self, value: Expr, guard: Guard) -> Held:
        self.ops.append(Keep(guard, held := Held(ex.checked(value), self, len(self.ops))))
        return held

    def index(self) -> None:
        """Call this once the run is whole."""
        self.writes = {}
        for at, op in enumerate(self.ops):
            if isinstance(op, Do | Question) and op.var:
                self.writes.setdefault(op.var.source, []).append(at)

    def insert(self, first: list[Do], extra: dict[Do, list[Do]]) -> None:
        """Add statements at the start, and in place of marks."""
        ops, moved = list[Op](first), []
        for op in self.ops:
            moved.append(len(ops))
            if isinstance(op, Keep):
                op.held.at = len(ops)
            ops += extra.get(op, [op]) if isinstance(op, Do) else [op]
        moved.append(len(ops))
        self.ops, self.pieces = ops, [x._replace(at=moved[x.at]) for x in self.pieces]
        self.index()

    def last_write(self, held: Held, before: int) -> int:
        """Just after the last change to what it reads, or 0."""
        places = (self.writes[name] for name in held.value.reads if name in self.writes)
        return max((x[n - 1] + 1 for x in places if (n := bisect_left(x, before))), default=0)

    def holds(self, held: Held, at: int) -> bool:
        if held.run is self:
            return self.last_write(held, at) == self.last_write(held, held.at)
        return self._lasts(held) and not self.last_write(held, at)

    def value(self, held: Held, at: int) -> Expr:
        return held.value if self.holds(held, at) else self.copied(held)

    def copied(self, held: Held) -> Expr:
        held.copy = held.copy or self._copier(held.value)
        return held.copy

    def tests(self, guard: Guard, at: int) -> list[Expr]:
        return tests_of(guard, lambda held: self.value(held, at))

    def stretches(self, paragraphs: Iterable[list[Piece]]) -> list[Stretch]:
        # A page that is left at once is never seen, so its text waits for the last such goto.
        seen = max(
            (n + 1 for n, x in enumerate(self.ops) if isinstance(x, Go) and not x.timed), default=0
        )
        placed = self._placed(paragraphs, seen)
        found, groups = [Stretch(is_seen=not seen)], list[tuple[Guard, list[Any]]]()

        def fresh(at: int) -> Stretch:
            groups.clear()
            found.append(Stretch(is_seen=at >= seen))
            return found[-1]

        for at, op in enumerate([*self.ops, Do(())]):
            last = found[-1]
            if at in placed:
                last = fresh(at) if last.do or last.question or last.routes else last
                last.text += [(paragraph, at) for paragraph in placed[at]]
            if isinstance(op, Go):
                last = fresh(at) if last.is_closed else last
                last.routes.append((ex.every(self.tests(op.guard, at)), op.to))
            elif isinstance(op, Question):
                last = fresh(at) if last.question or last.routes else last
                if op.guard:
                    last.routes.append((ex.denial(ex.every(self.tests(op.guard, at))), 2))
                    last = fresh(at)
                last.question, last.is_closed = (op, at), bool(op.guard)
            elif isinstance(op, Flag) and op.var:
                last = fresh(at) if last.question or last.routes else last
                groups.clear()
                last.do.append(f"{op.var.source} = {ex.every(self.tests(op.guard, at)).source}")
            elif line := _statement(op):
                last = fresh(at) if last.question or last.routes else last
                self._group(op, at, groups, last.do).append(line)
        if found[-1].is_closed:
            fresh(len(self.ops))
        return found

    def _placed(self, paragraphs: Iterable[list[Piece]], seen: int) -> dict[int, list[list[Piece]]]:
        """Each paragraph goes with the last, unless it reads what has been set since."""
        asked = [0, *(n + 1 for n, op in enumerate(self.ops) if isinstance(op, Question))]
        placed, at = dict[int, list[list[Piece]]](), 0
        for pieces in paragraphs:
            helds = {held for piece in pieces for held in helds_of(piece) if held.run is self}
            least = max([seen, *(self.last_write(held, held.at) for held in helds)])
            least = max(least, asked[bisect_left(asked, pieces[-1].at + 1) - 1])
            at = max(least, pieces[-1].at) if least > at else at
            placed.setdefault(at, []).append(pieces)
        return placed

    def _group(
        self, op: Op, at: int, groups: list[tuple[Guard, list[Any]]], outermost: list[Any]
    ) -> list[Any]:
        """Statements in a row with the same conditions test them once."""
        while groups and (op.guard[: len(groups[-1][0])] != groups[-1][0] or len(groups) > 8):
            groups.pop()
        guard, lines = groups[-1] if groups else ((), outermost)
        # A copy harms nothing, so it needs no test of its own.
        if guard != op.guard and not isinstance(op, Keep):
            test = ex.every(self.tests(op.guard[len(guard) :], at))
            lines.append({"if": test.source, "do": []})
            lines = lines[-1]["do"]
            groups.append((op.guard, lines))
        return lines


def tests_of(guard: Guard, value: Callable[[Held], Expr]) -> list[Expr]:
    return [value(held) if wanted else ex.denial(value(held)) for held, wanted in guard]


def helds_of(piece: Piece) -> list[Held]:
    own = [piece.content] if isinstance(piece.content, Held) else []
    return [*own, *(held for held, _ in piece.guard)]


def _statement(op: Op) -> str:
    if isinstance(op, Keep) and op.held.copy:
        return f"{op.held.copy.source} = {op.held.value.source}"
    if not (isinstance(op, Do) and op.var):
        return ""
    name, new = op.var.source, op.value
    for sign in "+-":
        rest = new.source.removeprefix(f"{name} {sign} ")
        if new.rank == ex.SUM and rest != new.source and (sign == "+" or " " not in rest):
            return f"{name} {sign}= {rest}"
    return f"{name} = {new.source}"
