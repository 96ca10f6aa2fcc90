"""Lists, and tables of named values."""

from collections.abc import Callable, Sequence
from functools import partialmethod

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.terms import MOST_ITEMS
from engine.authoring.twine.logic.values import (
    Bag,
    Cases,
    History,
    Record,
    Row,
    Unset,
    Value,
    cases,
    is_text,
)
from engine.authoring.twine.logic.visits import Visits
from engine.authoring.twine.tree import NotConverted, Term, term


class Reckoner(Visits):
    def lazy_either(self, *items: Term) -> Value:
        is_list = len(items) == 1 and items[0].op == "spread"
        return self._either(*([self.value(items[0].args[0])] if is_list else self._values(items)))

    def _either(self, first: Value = ex.EMPTY, *rest: Value) -> Value:
        if not rest and isinstance(first, Bag):
            last = ex.worked("-", self.number(self._length(first)), ex.ONE)
            return values.item_at(first, self.on_random(ex.extreme("max", [last, ex.ZERO])))
        is_list = not rest and isinstance(first, Row | Bag)
        items = self._items(first) if is_list else [first, *rest]
        if len(items) < 2:
            return items[0] if items else Unset()
        return _picked(self.on_random(ex.ONE, ex.constant(len(items))), items, 1)

    def on_cycled(self, place: Value, first: Value, *rest: Value) -> Value:
        turn = ex.worked("-", self.number(place), ex.ONE)
        return _picked(ex.worked("%", turn, ex.constant(len(rest) + 1)), [first, *rest], 0)

    def lazy_list(self, *items: Term) -> Value:
        if len(items) == 1 and items[0].op == "spread":
            return self.value(items[0].args[0])
        return Row(tuple(self._values(items)))

    def on_array(self, *items: Value) -> Value:
        if len(items) == 1 and isinstance(items[0], Expr) and items[0].kind is int:
            return self.on_fill(self.on_count_up(ex.ONE, items[0]), Unset())
        return Row(items)

    def on_fill(self, items: Value, item: Value) -> Value:
        return Row((item,) * len(self._items(items)))

    def on_range(self, first: Value, last: Value) -> Value:
        ends = [self.number(first), self.number(last)]
        return self.on_count_up(ex.extreme("min", ends), ex.extreme("max", ends))

    def on_count_up(self, first: Value, last: Value) -> Value:
        low, high = self.number(first).fixed, self.number(last).fixed
        if low is None or high is None or high - low > MOST_ITEMS:
            raise NotConverted("how far it counts cannot be told before play")
        return Row(tuple(map(ex.constant, range(low, high + 1))))

    def on_record(self, *parts: Value) -> Value:
        keys = [self.single(key).fixed for key in parts[::2]]
        if None in keys:
            raise NotConverted("its names are worked out in play")
        return Record(tuple(dict(zip(keys, parts[1::2], strict=False)).items()))

    def on_nth(self, owner: Value, key: Value) -> Value:
        """Harlowe counts from 1, and from the end with numbers below 0."""
        if is_text(key) or isinstance(owner, Record):
            return self.on_get(owner, key)
        place = self.number(key)
        if isinstance(owner, History) and place.fixed == -1:
            return self.on_previous()
        if isinstance(owner, Row | Bag) and (place.fixed or 0) < 0:
            return self.on_get(owner, ex.worked("+", self.number(self._length(owner)), place))
        return self.on_get(owner, ex.worked("-", place, ex.ONE))

    def on_get(self, owner: Value, key: Value) -> Value:
        if isinstance(owner, Cases):
            return values.in_each_case(owner, lambda item: self.on_get(item, key))
        wanted = self.single(key)
        if wanted.fixed == "length" and not isinstance(owner, Record):
            return self._length(owner)
        if isinstance(owner, Unset):
            is_plain = owner.path and wanted.fixed is not None
            return Unset((*owner.path, wanted.fixed) if is_plain else owner.path)
        if isinstance(owner, Bag) and wanted.kind is int:
            return values.item_at(self.in_order(owner), wanted)
        if not isinstance(owner, Row | Record):
            raise NotConverted("only a list can be read by position")
        fields = dict(owner.fields if isinstance(owner, Record) else enumerate(owner.items))
        if wanted.fixed is None:
            keys = (ex.constant(one) for one in fields if type(one) is wanted.kind)
            return cases((ex.compared("==", wanted, one), fields[one.fixed]) for one in keys)
        path = owner.path if isinstance(owner, Record) else ()
        return fields.get(wanted.fixed, Unset((*path, wanted.fixed) if path else ()))

    def _length(self, owner: Value) -> Value:
        match owner:
            case Row(items):
                return ex.constant(len(items))
            case Bag(counts, path):
                return self.memory.derive((*path, "length"), values.total(n for _, n in counts))
            case History():
                return ex.worked("-", self.on_turns(), ex.ONE)
            case Unset(path):
                return self.number(Unset((*path, "length") if path else ()))
        text = self.text(owner)
        if text.fixed is None:
            return self.on_get(values.spread_out(text), ex.constant("length"))
        return ex.constant(len(text.fixed))

    def on_count(self, among: Value, item: Value) -> Expr:
        wanted = self.single(item)
        if isinstance(among, History):
            is_here = wanted.fixed == self._setting.passage.name
            return ex.worked("-", self.on_visits(wanted), ex.constant(int(is_here)))
        if isinstance(among, Row):
            tests = (self._compared("==", each, wanted) for each in among.items)
            return values.total(ex.chosen(test, ex.ONE, ex.ZERO) for test in tests)
        if not isinstance(among, Bag | Unset):
            raise NotConverted("it needs a list")
        bag = values.as_bag(among)
        counts = dict(bag.counts)
        if wanted.fixed is not None:
            never = Unset((*bag.path, wanted.fixed) if bag.path else ())
            return counts.get(wanted.fixed) or self.number(never)
        tests = (self._compared("==", wanted, ex.constant(thing)) for thing in counts)
        return values.total(map(ex.chosen, tests, counts.values(), [ex.ZERO] * len(counts)))

    def lazy_contains(self, among: Term, item: Term) -> Value:
        if item.op in ("any", "all"):
            return self.value(term(f"contains_{item.op}", among, item.args[0]))
        if among.op == "var" or among.op in ("get", "nth"):
            self.it = among
        owner, wanted = self.value(among), self.value(item)
        if isinstance(owner, Record) and item.op == "value":
            return self.lazy_defined(term("get", among, item))
        return self._contains(owner, wanted)

    def _contains(self, among: Value, item: Value) -> Expr:
        if isinstance(among, Row):
            return ex.checked(ex.some(self._compared("==", x, item) for x in among.items))
        if isinstance(among, Cases):
            return self.test(values.in_each_case(among, lambda one: self._contains(one, item)))
        if not is_text(among):
            return ex.compared(">", self.on_count(among, item), ex.ZERO)
        text, part = self.text(among), self.text(item).fixed
        if text.open or part is None:
            raise NotConverted("an adventure cannot look inside a string")
        holders = (ex.constant(one) for one in text.known if part in str(one))
        return ex.checked(ex.some(ex.compared("==", text, one) for one in holders))

    def lazy_is_in(self, item: Term, among: Term) -> Value:
        return self.lazy_contains(among, item)

    def _contains_each(
        self, join: Callable[[list[Expr]], Expr], among: Value, *items: Value
    ) -> Value:
        wanted = [x for one in items for x in (one.items if isinstance(one, Row) else [one])]
        return ex.checked(join([self._contains(among, item) for item in wanted]))

    on_contains_any = partialmethod(_contains_each, ex.some)

    on_contains_all = partialmethod(_contains_each, ex.every)

    def on_place(self, among: Value, item: Value) -> Value:
        if isinstance(among, Row):
            tests = (self._compared("==", each, item) for each in among.items)
            places = [(test, ex.constant(at)) for at, test in enumerate(tests)]
            return cases([*places, (ex.TRUE, ex.constant(-1))])
        self.stage.doubt(
            "a list that changes does not keep its order, so what is in it counts as first"
        )
        return ex.chosen(self._contains(among, item), ex.ZERO, ex.constant(-1))

    def on_join(self, items: Value, between: Value | None = None) -> Value:
        return values.listing(self.in_order(items), between or ex.constant(","))

    def on_last(self, items: Value) -> Value:
        return self.on_nth(items, ex.constant(-1))

    def on_first(self, items: Value) -> Value:
        return self.on_nth(items, ex.ONE)


def _picked(place: Expr, items: Sequence[Value], first: int) -> Value:
    numbered = enumerate(items, first)
    return cases((ex.compared("==", place, ex.constant(at)), item) for at, item in numbered)
