"""Sums, chance, strings and typed answers."""

from collections.abc import Callable
from functools import partialmethod

from attrs import evolve

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.terms import MOST_ITEMS, Terms
from engine.authoring.twine.logic.values import (
    Bag,
    Cases,
    Ratio,
    Record,
    Row,
    Unset,
    Value,
    is_text,
)
from engine.authoring.twine.tree import Term

# A fraction at random is one of so many.
_FINENESS = 10_000


class Numbers(Terms):
    def _sum(self, sign: str, left: Value, right: Value) -> Value:
        a, b = self.ratio(left), self.ratio(right)
        top = ex.worked(sign, ex.worked("*", a.top, b.bottom), ex.worked("*", b.top, a.bottom))
        return _ratio(top, ex.worked("*", a.bottom, b.bottom))

    def on_plus(self, left: Value, right: Value, *more: Value) -> Value:
        if more:
            return self.on_plus(self.on_plus(left, right), *more)
        if is_text(left) or (is_text(right) and not self._is_list(left)):
            return values.joined(self.text(x) if isinstance(x, Unset) else x for x in (left, right))
        if isinstance(right, Record) and isinstance(left, Record | Unset):
            fields = dict(left.fields) if isinstance(left, Record) else {}
            return Record(tuple((fields | dict(right.fields)).items()))
        if isinstance(left, Row | Bag) or isinstance(right, Row | Bag):
            return self.on_with(left, right)
        return self._sum("+", left, right)

    def _is_list(self, given: Value) -> bool:
        return isinstance(given, Row | Bag) and not self._setting.javascript

    def on_with(self, items: Value, more: Value) -> Value:
        return values.combined(items, more, lambda a, b: ex.worked("+", a, b))

    def on_minus(self, left: Value, right: Value) -> Value:
        if isinstance(left, Row | Bag) or isinstance(right, Row | Bag):
            return values.combined(left, right, lambda a, b: ex.chosen(ex.truth(b), ex.ZERO, a))
        return self._sum("-", left, right)

    def on_without_one(self, items: Value, item: Value) -> Value:
        def fewer(count: Expr, by: Expr) -> Expr:
            return ex.extreme("max", [ex.worked("-", count, by), ex.ZERO])

        return values.combined(items, item, fewer)

    def on_times(self, left: Value, right: Value) -> Value:
        a, b = self.ratio(left), self.ratio(right)
        return _ratio(ex.worked("*", a.top, b.top), ex.worked("*", a.bottom, b.bottom))

    def on_over(self, left: Value, right: Value) -> Value:
        by = self.ratio(right)
        if by.top.fixed is not None and by.top.fixed < 0:
            by = Ratio(ex.constant(-by.top.fixed), ex.worked("-", ex.ZERO, by.bottom))
        return self.on_times(left, Ratio(by.bottom, by.top))

    def on_rest(self, left: Value, right: Value) -> Value:
        """In Twine the remainder has the sign of what is divided."""
        whole, by = self.number(left), self.number(right)
        by = ex.constant(abs(by.fixed)) if by.fixed else by
        rest = ex.worked("%", whole, by)
        if not whole.open and all(int(each) >= 0 for each in whole.known):
            return rest
        below = ex.worked("-", ex.ZERO, ex.worked("%", ex.worked("-", ex.ZERO, whole), by))
        return ex.chosen(ex.compared(">=", whole, ex.ZERO), rest, below)

    def on_floor(self, given: Value) -> Expr:
        ratio = self.ratio(given)
        return ex.worked("//", ratio.top, ratio.bottom)

    def on_ceil(self, given: Value) -> Expr:
        ratio = self.ratio(given)
        most = ex.worked("+", ratio.top, ex.worked("-", ratio.bottom, ex.ONE))
        return ex.worked("//", most, ratio.bottom)

    def on_round(self, given: Value) -> Value:
        half = Ratio(ex.ONE, ex.constant(2))
        return self.on_floor(self._sum("+", given, half)) if isinstance(given, Ratio) else given

    def on_trunc(self, given: Value) -> Value:
        is_negative = ex.compared("<", self.ratio(given).top, ex.ZERO)
        return ex.chosen(is_negative, self.on_ceil(given), self.on_floor(given))

    def on_abs(self, given: Value) -> Value:
        number = self.number(given)
        return ex.extreme("max", [number, ex.worked("-", ex.ZERO, number)])

    def _extreme(self, name: str, first: Value, *rest: Value) -> Value:
        return ex.extreme(name, [self.number(each) for each in (first, *rest)])

    on_min, on_max = partialmethod(_extreme, "min"), partialmethod(_extreme, "max")

    def on_clamp(self, given: Value, low: Value, high: Value) -> Value:
        return self._extreme("min", self._extreme("max", given, low), high)

    def lazy_number(self, given: Term, *base: Term) -> Value:
        if given.op == "prompt" and given.args:
            return self._prompted(int, *map(self.value, given.args[:2]))
        found = self.value(given)
        return found if isinstance(found, Ratio) else self.number(found)

    def on_text(self, *parts: Value) -> Value:
        return values.joined(parts)

    def _respelt(self, change: Callable[[str], str], given: Value) -> Value:
        if isinstance(given, Cases):
            return values.in_each_case(given, lambda item: self._respelt(change, item))
        text = self.text(given)
        if text.fixed is not None:
            return ex.constant(change(text.fixed))
        if text.open:
            self.stage.doubt("the letter case of a var's words is left as it is")
            return text
        return self._respelt(change, values.spread_out(text))

    on_upper, on_lower = partialmethod(_respelt, str.upper), partialmethod(_respelt, str.lower)

    on_capital = partialmethod(_respelt, lambda text: text[:1].upper() + text[1:])

    def on_random(self, first: Value, second: Value = ex.ZERO) -> Expr:
        ends = [self.number(first), self.number(second)]
        low, high = sorted(ends, key=lambda end: end.fixed or 0)
        luck = self.stage.keep("luck", ex.call("random", int, low, high))
        if None in (low.fixed, high.fixed) or high.fixed - low.fixed > MOST_ITEMS:
            return luck
        return evolve(luck, known=tuple(range(low.fixed, high.fixed + 1)), open=False)

    def on_fraction(self) -> Value:
        return Ratio(self.on_random(ex.constant(_FINENESS - 1)), ex.constant(_FINENESS))

    def _prompted(
        self, kind: type, question: Value, default: Value = ex.EMPTY, *buttons: Value
    ) -> Value:
        example = evolve(ex.constant(such_as(default)), open=True)
        return self.stage.ask(
            values.Joined((question, example)) if example.fixed else question, kind
        )

    on_prompt = partialmethod(_prompted, str)

    def on_confirm(self, question: Value, *buttons: Value) -> Value:
        return self.stage.ask(question, bool)


def such_as(default: Value) -> str:
    """A typed answer cannot be filled in for the player, so the question suggests it."""
    if not isinstance(default, Expr) or default.fixed is None:
        return ""
    words = ex.spelt(default.fixed).strip()
    return f" (such as {words})" if words else ""


def _ratio(top: Expr, bottom: Expr) -> Value:
    if top.fixed is not None and bottom.fixed and not top.fixed % bottom.fixed:
        return ex.constant(top.fixed // bottom.fixed)
    return top if bottom == ex.ONE else Ratio(top, bottom)
