"""Turns any of a story's values into one of the three kinds that an adventure has."""

from collections.abc import Callable
from itertools import product
from math import prod
from typing import Protocol, TypeVar

from attrs import evolve

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.memory import Memory
from engine.authoring.twine.logic.values import (
    Bag,
    Cases,
    Joined,
    Ratio,
    Record,
    Row,
    Unset,
    Value,
    is_text,
    listing,
    spread_out,
)
from engine.authoring.twine.tree import NotConverted
from engine.script.templates import escape

_MOST_SPELLINGS = 100
Listed = TypeVar("Listed", bound=Value)


class Stage(Protocol):
    """The place in a page where an expression is worked out."""

    def keep(self, name: str, rolled: Expr) -> Expr:
        """Put a value that can be worked out only in `do` into a var."""

    def ask(self, question: Value, kind: type) -> Expr: ...

    def doubt(self, why: str) -> None:
        """Tell the author that what is converted is not quite what was written."""

    def plain(self, markup: str) -> str: ...


class Casting:
    def __init__(self, memory: Memory, stage: Stage) -> None:
        self.memory, self.stage = memory, stage

    def _in_cases(self, given: Cases, cast: Callable[[Value], Expr]) -> Expr:
        *earlier, (_, last) = given.cases
        result = cast(last)
        for test, item in reversed(earlier):
            result = ex.chosen(test, cast(item), result)
        return result

    def in_order(self, items: Listed) -> Listed:
        if isinstance(items, Bag) and len(items.counts) > 1:
            self.stage.doubt(
                "a list that changes is in a fixed order here, and names each thing once"
            )
        return items

    def test(self, given: Value) -> Expr:
        match given:
            case Expr() if given.kind is str and given.fixed is None:
                # A var of words may also have been given these.
                blanks = ["", *(x for x in ("0", "false") if x in given.known)]
                return ex.every(ex.denial(ex.compared("==", given, ex.constant(x))) for x in blanks)
            case Expr():
                return ex.truth(given)
            case Unset(path):
                return self.memory.var_at(path, bool) if path else ex.FALSE
            case Ratio(top):
                return ex.truth(top)
            case Cases():
                return self._in_cases(given, self.test)
        return ex.TRUE

    def ratio(self, given: Value) -> Ratio:
        return given if isinstance(given, Ratio) else Ratio(self.number(given), ex.ONE)

    def number(self, given: Value) -> Expr:
        match given:
            case Expr() if given.kind is int:
                return given
            case Expr() if given.kind is bool:
                return ex.chosen(given, ex.ONE, ex.ZERO)
            case Expr() if given.fixed is not None:
                digits = given.fixed.strip().removeprefix("-")
                if digits.isdecimal() and len(digits) < 16:
                    return ex.constant(int(given.fixed))
                if digits in ("", "false"):
                    return ex.ZERO
            case Expr() if not given.open:
                return self.number(spread_out(given))
            case Unset(path):
                return self.memory.var_at(path, int) if path else ex.ZERO
            case Ratio(top, bottom):
                if None in (top.fixed, bottom.fixed) or ex.worked("%", top, bottom) != ex.ZERO:
                    self.stage.doubt("numbers are whole here, so any fraction is dropped")
                return ex.worked("//", top, bottom)
            case Cases():
                return self._in_cases(given, self.number)
        raise NotConverted("it takes something for a number that may not be one")

    def text(self, given: Value) -> Expr:
        made = self.rolled_text(given, ("joined",))
        if made.source.startswith("table("):
            return evolve(self.stage.keep("joined", made), known=made.known, open=made.open)
        return made

    def rolled_text(self, given: Value, name: tuple[ex.Constant, ...]) -> Expr:
        """It may roll on a table of one row, which is how an adventure joins strings."""
        match given:
            case Expr() if given.kind is str:
                return given
            case Expr() if given.fixed is not None:
                return ex.constant(ex.spelt(given.fixed))
            case Expr() if given.kind is bool:
                return ex.chosen(given, ex.constant("true"), ex.constant("false"))
            case Unset(path):
                return self.memory.var_at(path, str) if path else ex.EMPTY
            case Cases():
                return self._in_cases(given, self.text)
            case Row() | Bag():
                return self.rolled_text(listing(self.in_order(given), ex.constant(",")), name)
        parts = [self.single(x) for x in (given.parts if isinstance(given, Joined) else [given])]
        if len(parts) == 1 and parts[0].kind is str:
            return parts[0]
        row = "".join(map(self._in_row, parts))
        # Plain spaces at the ends of a row would be trimmed.
        row = "\xa0" * row.startswith(" ") + row.strip(" ") + "\xa0" * row.endswith(" ")
        if not row:
            return ex.EMPTY
        reads = frozenset().union(*(part.reads for part in parts))
        known = _spellings(parts)
        return evolve(self.memory.table((row,), name), reads=reads, known=known, open=not known)

    def _in_row(self, part: Expr) -> str:
        """What is joined in play is never read as markup, so its markup is taken out now."""
        if part.fixed is not None:
            return escape(self.stage.plain(ex.spelt(part.fixed)))
        shown = part
        for words in map(ex.spelt, part.known):
            if (plain := self.stage.plain(words)).split() != words.split():
                is_it = ex.compared("==", part, ex.constant(words))
                shown = ex.chosen(is_it, ex.constant(plain), shown)
        return f"{{{shown.source}}}"

    def single(self, given: Value) -> Expr:
        """As whichever kind it is."""
        match given:
            case Expr():
                return given
            case Cases(ways) if all(isinstance(x, Expr) and x.kind is bool for _, x in ways):
                return self.test(given)
            case Record():
                raise NotConverted("it needs a single value, and not a table of them")
        is_list = isinstance(given, Row | Bag)
        return self.text(given) if is_list or is_text(given) else self.number(given)

    def cast(self, given: Value, kind: type) -> Expr:
        return {str: self.text, int: self.number, bool: self.test}[kind](given)


def _spellings(parts: list[Expr]) -> tuple[str, ...]:
    """Every string that they can make, if there are few."""
    if any(x.open for x in parts) or prod(len(x.known) for x in parts) > _MOST_SPELLINGS:
        return ()
    ways = map("".join, product(*(map(ex.spelt, part.known) for part in parts)))
    known = tuple(dict.fromkeys(ways))
    return known if all(len(each) < _MOST_SPELLINGS for each in known) else ()
