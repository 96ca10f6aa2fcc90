"""The values that a story has and an adventure lacks, each made of an adventure's expressions."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate

from attrs import frozen

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Constant, Expr
from engine.authoring.twine.tree import NotConverted

# A var's name, and the keys that lead to a part of it.
Path = tuple[Constant, ...]
_MOST_PARTS = 2_000


@frozen
class Unset:
    """Nothing, or what is read from a place that nothing is known to set."""

    path: Path = ()


@frozen
class Ratio:
    top: Expr
    bottom: Expr


@frozen
class Row:
    """A list whose length never changes."""

    items: tuple["Value", ...]


@frozen
class Bag:
    """A list that grows or shrinks, as how many it has of each thing."""

    counts: tuple[tuple[Constant, Expr], ...]
    path: Path = ()


@frozen
class Record:
    fields: tuple[tuple[Constant, "Value"], ...]
    path: Path = ()


@frozen
class Cases:
    """The first value whose test holds. The last test always does."""

    cases: tuple[tuple[Expr, "Value"], ...]


@frozen
class Joined:
    """Values written one after another, as a string."""

    parts: tuple["Value", ...]


@frozen
class History:
    """The passages that have been visited."""


Value = Expr | Unset | Ratio | Row | Bag | Record | Cases | Joined | History


def cases(ways: Iterable[tuple[Expr, Value]]) -> Value:
    """The last value stands for whatever the tests leave out."""
    kept: list[tuple[Expr, Value]] = []
    for test, item in ways:
        if test != ex.FALSE and not (kept and kept[-1][0] == ex.TRUE):
            kept.append((test, item))
    if len(kept) < 2:
        return kept[0][1] if kept else Unset()
    return Cases((*kept[:-1], (ex.TRUE, kept[-1][1])))


def in_each_case(given: Value, change: Callable[[Value], Value]) -> Value:
    if not isinstance(given, Cases):
        return change(given)
    return cases((test, change(item)) for test, item in given.cases)


def spread_out(expr: Expr) -> Value:
    """A case for each value that it can have."""
    if expr.open or not expr.known:
        raise NotConverted("its value cannot be told before play")
    each = map(ex.constant, expr.known)
    return cases((ex.compared("==", expr, one), one) for one in each)


def joined(given: Iterable[Value]) -> Value:
    parts: list[Value] = []
    for part in (x for one in given for x in (one.parts if isinstance(one, Joined) else [one])):
        if isinstance(part, Expr) and part.fixed is not None:
            words = ex.spelt(part.fixed)
            if parts and isinstance(last := parts[-1], Expr) and last.fixed is not None:
                words = last.fixed + words
                parts.pop()
            part = ex.constant(words)
        parts.append(part)
    if (
        len(parts) > _MOST_PARTS
        or sum(len(x.source) for x in parts if isinstance(x, Expr)) > 50_000
    ):
        raise NotConverted("it would be too long a string")
    if len(parts) == 1 and isinstance(parts[0], Expr) and parts[0].kind is str:
        return parts[0]
    return Joined(tuple(parts)) if parts else ex.EMPTY


def is_text(given: Value) -> bool:
    if isinstance(given, Cases):
        return any(is_text(item) for _, item in given.cases)
    return isinstance(given, Joined) or (isinstance(given, Expr) and given.kind is str)


def tests_for(item: Value) -> list[tuple[Constant, Expr]]:
    """Each thing that an item of a list may be, with the test for it."""
    if isinstance(item, Expr) and item.fixed is not None:
        return [(item.fixed, ex.TRUE)]
    if isinstance(item, Expr) and not item.open:
        return [(one, ex.compared("==", item, ex.constant(one))) for one in item.known]
    if isinstance(item, Cases):
        found, missed = [], list[Expr]()
        for test, inner in item.cases:
            found += [(one, ex.every([*missed, test, also])) for one, also in tests_for(inner)]
            missed.append(ex.denial(test))
        return found
    if isinstance(item, Unset):
        return []
    raise NotConverted(
        "a list that changes can hold only words and numbers that the story spells out"
    )


def as_bag(given: Value) -> Bag:
    match given:
        case Bag():
            return given
        case Unset(path):
            return Bag((), path)
        case Row(items):
            counts: dict[Constant, Expr] = {}
            for thing, test in (pair for item in items for pair in tests_for(item)):
                one = ex.chosen(test, ex.ONE, ex.ZERO)
                counts[thing] = ex.worked("+", counts.get(thing, ex.ZERO), one)
            return Bag(tuple(counts.items()))
    return as_bag(Row((given,)))


def combined(left: Value, right: Value, change: Callable[[Expr, Expr], Expr]) -> Bag:
    """A bag with the count of each thing that is in `right` changed."""
    counts = dict(as_bag(left).counts)
    for thing, count in as_bag(right).counts:
        counts[thing] = change(counts.get(thing, ex.ZERO), count)
    return Bag(tuple(counts.items()))


def total(numbers: Iterable[Expr]) -> Expr:
    """Summed in halves, so that a long list does not nest deeply."""
    numbers = list(numbers)
    if len(numbers) > 20:
        return ex.worked(
            "+", total(numbers[: len(numbers) // 2]), total(numbers[len(numbers) // 2 :])
        )
    result = ex.ZERO
    for number in numbers:
        result = ex.worked("+", result, number)
    return result


def members(given: Value) -> list[tuple[Expr, Value]]:
    """Each item that a list may have, with the test for whether it does."""
    match given:
        case Row(items):
            return [(ex.TRUE, item) for item in items]
        case Bag(counts):
            return [(ex.compared(">", n, ex.ZERO), ex.constant(thing)) for thing, n in counts]
        case Record(fields):
            return [(ex.TRUE, item) for _, item in fields]
        case Unset():
            return []
    raise NotConverted("it needs a list")


def item_at(bag: Bag, place: Expr) -> Value:
    """Counting from 0, with all of one thing before the next."""
    ends = accumulate((count for _, count in bag.counts), partial(ex.worked, "+"))
    pairs = zip(ends, bag.counts, strict=True)
    return cases((ex.compared("<", place, end), ex.constant(thing)) for end, (thing, _) in pairs)


def listing(given: Value, between: Value) -> Value:
    parts: list[Value] = []
    earlier: list[Expr] = []
    for test, item in members(given):
        gap = cases([(ex.checked(ex.some(earlier)), between), (ex.TRUE, ex.EMPTY)])
        parts.append(cases([(test, joined([gap, item])), (ex.TRUE, ex.EMPTY)]))
        earlier = [ex.TRUE] if ex.TRUE in (test, *earlier[:1]) else [*earlier, test]
    return joined(parts)
