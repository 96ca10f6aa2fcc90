"""Works out a story's expressions as far as can be done before play.

Each `op` of a term has a method here. One named `on_` is given the values of its arguments, and
one named `lazy_` the terms themselves. This file has vars, logic and comparisons. `numbers`,
`visits` and `lists` each add their own to the last, to make the `Reckoner`.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partialmethod
from typing import Any, NamedTuple

from attrs import evolve

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.casting import Casting, Stage
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.memory import Memory
from engine.authoring.twine.logic.values import (
    Bag,
    Path,
    Ratio,
    Record,
    Row,
    Unset,
    Value,
    cases,
    is_text,
)
from engine.authoring.twine.story import TwinePassage
from engine.authoring.twine.tree import NotConverted, Term, value, var

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "%": "rest", "==": "equal"}
_SIGNS |= {"<": "less", "<=": "at_most", ">": "more", ">=": "at_least"}
MOST_ITEMS = 200


class Setting(NamedTuple):
    """Where a page stands in its story."""

    passage: TwinePassage
    # Each passage's scene, by its name.
    ids: Mapping[str, str]
    named: Callable[[str], TwinePassage]
    start: str
    javascript: bool


def came_from(name: str) -> Path:
    return ("before ", name)


class Terms(Casting):
    def __init__(
        self,
        memory: Memory,
        stage: Stage,
        setting: Setting,
        bound: Mapping[Term, Value],
        is_sure: Callable[[Path], bool],
    ) -> None:
        super().__init__(memory, stage)
        self._setting, self._bound, self._is_sure = setting, bound, is_sure
        self.it: Term | None = None
        self._steps = 0

    def value(self, given: Term) -> Value:
        self._steps += 1
        if self._steps > 20_000:
            raise NotConverted("it is too long")
        if self._bound and given.depth < 4 and given in self._bound:
            return self._bound[given]
        op = _SIGNS.get(given.op, given.op)
        method, args = getattr(self, f"lazy_{op}", None), list(given.args)
        if method is None:
            method, args = getattr(self, f"on_{op}", None), self._values(given.args)
        if method is None:
            raise NotConverted("its code could not be read")
        try:
            return method(*args)  # type: ignore[no-any-return]
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise
            raise NotConverted("it is given too much or too little") from None

    def _values(self, terms: Sequence[Term]) -> list[Value]:
        found: list[Value] = []
        for each in terms:
            found += (
                self._items(self.value(each.args[0])) if each.op == "spread" else [self.value(each)]
            )
        return found

    def _items(self, given: Value) -> list[Value]:
        if isinstance(given, Row):
            return list(given.items)
        raise NotConverted("a list that changes does not keep its order here")

    def paths(self, target: Term) -> list[tuple[Expr, Path]]:
        """Each place that an assignment may be to, with the test for it."""
        if target.op == "var" and target not in self._bound:
            return [(ex.TRUE, (target.args[0],))]
        if target.op == "named":
            return self.paths(self._var_named(self.value(target.args[0])))
        if target.op not in ("get", "nth"):
            raise NotConverted("what it sets is not a var")
        found = []
        for test, path in self.paths(target.args[0]):
            key = self.single(self.value(target.args[1]))
            is_place = target.op == "nth" and self.memory.shape(path).form == "row"
            key = ex.worked("-", key, ex.ONE) if is_place and key.kind is int else key
            if key.open:
                keys = [x for x in self.memory.shape(path).keys if type(x) is key.kind]
                key = evolve(key, known=tuple(keys), open=not keys)
            found += [(ex.every([test, x]), (*path, one)) for one, x in values.tests_for(key)]
        if len(found) > MOST_ITEMS:
            raise NotConverted("it would take too many vars")
        return found

    def _path(self, given: Term) -> Path:
        """The place that it reads, if that is plain to see."""
        if given in self._bound:
            return ()
        match given:
            case Term("it") if self.it:
                return self._path(self.it)
            case Term("var", (name,)):
                return (name,)
            case Term("get" | "nth", (owner, Term("value", (str(key), _)))) if key != "length":
                return (*path, key) if (path := self._path(owner)) else ()
        return ()

    def lazy_value(self, constant: Any, kind: type) -> Value:
        if isinstance(constant, Fraction):
            return Ratio(ex.constant(constant.numerator), ex.constant(constant.denominator))
        return Unset() if constant is None else ex.constant(constant)

    def lazy_var(self, name: str) -> Value:
        if name.startswith("_"):
            self._is_sure((name,))
        return self.memory.read((name,))

    def _var_named(self, name: Value) -> Term:
        if not (isinstance(name, Expr) and isinstance(name.fixed, str) and name.fixed):
            raise NotConverted("the name of its var is worked out in play")
        return var(name.fixed)

    def on_named(self, name: Value) -> Value:
        return self.value(self._var_named(name))

    def lazy_it(self) -> Value:
        it, self.it = self.it, None
        if it is None:
            raise NotConverted("'it' stands for nothing here")
        try:
            return self.value(it)
        finally:
            self.it = it

    def lazy_unknown(self, what: str) -> Value:
        raise NotConverted(f"{what} has no equal in an adventure")

    def lazy_region(self, name: str) -> Value:
        raise NotConverted("a hook cannot be used as a value")

    def lazy_naked(self, shown: Term, written: Term) -> Value:
        """A name in the prose stays as it is until something sets it."""
        found, name = self.value(shown), evolve(ex.constant(written.args[0]), open=True)
        is_prose = isinstance(found, Unset) and not self.memory.spoilt & {*found.path[:1]}
        return name if is_prose else self._if_set(shown, found, name)

    def printed(self, shown: Term) -> Value:
        """Harlowe shows a var that is not yet set as 0."""
        found = self.value(shown)
        if self._setting.javascript or (isinstance(found, Expr) and found.kind is int):
            return found
        return self._if_set(shown, found, ex.ZERO)

    def _if_set(self, given: Term, found: Value, otherwise: Expr) -> Value:
        if not (self._path(given) and isinstance(found, Expr)):
            return found
        return cases([(self.lazy_defined(given), found), (ex.TRUE, otherwise)])

    def on_attached(self, changer: Value) -> Value:
        return changer if isinstance(changer, Expr) and changer.kind is bool else ex.TRUE

    def on_same(self, given: Value) -> Value:
        return given

    def lazy_defined(self, given: Term) -> Expr:
        if not (path := self._path(given)):
            return ex.constant(not isinstance(self.value(given), Unset))
        if path[0] in self.memory.spoilt and not self.memory.shape(path).form:
            raise NotConverted(f"what sets {path[0]} is not converted")
        is_sure = self._is_sure(path) or path not in self.memory.doubtful
        return ex.TRUE if is_sure else self.memory.is_set(path)

    def on_type(self, given: Value) -> Value:
        names = {int: "number", str: "string", bool: "boolean"}
        return ex.constant(names[given.kind] if isinstance(given, Expr) else "object")

    def truth(self, given: Term) -> Expr:
        """A list or a table counts as true once it is set."""
        found = self.value(given)
        return (
            self.lazy_defined(given) if isinstance(found, Row | Bag | Record) else self.test(found)
        )

    def lazy_not(self, given: Term) -> Value:
        return ex.denial(self.truth(given))

    def lazy_and(self, left: Term, right: Term) -> Value:
        first = self.truth(left)
        return first if first == ex.FALSE else ex.checked(ex.every([first, self.truth(right)]))

    def on_or(self, left: Value, right: Value) -> Value:
        is_truth = isinstance(right, Expr) and right.kind is bool
        if self._setting.javascript and not is_truth and not isinstance(right, Unset):
            # Such as `$name || "Stranger"`.
            is_unset = isinstance(left, Unset)
            return right if is_unset else cases([(self.test(left), left), (ex.TRUE, right)])
        return ex.checked(ex.some([self.test(left), self.test(right)]))

    def on_if(self, test: Value, yes: Value, no: Value) -> Value:
        return cases([(self.test(test), yes), (ex.TRUE, no)])

    def on_cond(self, first: Value, *rest: Value) -> Value:
        *pairs, last = first, *rest
        ways = zip(map(self.test, pairs[::2]), pairs[1::2], strict=False)
        return cases([*ways, (ex.TRUE, last)])

    def _compare(self, sign: str, left: Term, right: Term) -> Value:
        if left.op in ("any", "all"):
            tests = []
            for has, item in values.members(self.value(left.args[0])):
                test = self._compared(sign, item, self.value(right))
                tests.append(ex.every([has, test if left.op == "any" else ex.denial(test)]))
            return ex.checked(ex.some(tests) if left.op == "any" else ex.denial(ex.some(tests)))
        if left.op == "value" and sign == "==":
            left, right = right, left
        if right == value(None):
            return ex.denial(self.lazy_defined(left))
        ours = self.value(left)
        self.it = self.it if left.op == "it" else left
        theirs = self.value(right)
        result = self._compared(sign, ours, theirs)
        if not (self._path(left) and isinstance(theirs, Expr) and theirs.fixed is not None):
            return result
        # Here an unset var is its type's blank. In Harlowe it is 0, and in JavaScript nothing.
        kind = ours.kind if isinstance(ours, Expr) else theirs.kind
        if not isinstance(ours, Expr | Unset):
            return (
                ex.denial(self.lazy_defined(left)) if theirs == ex.ZERO and sign == "==" else result
            )
        truly = ex.FALSE
        if not self._setting.javascript and theirs.kind is int:
            truly = self._compared(sign, ex.ZERO, theirs)
        if truly == self._compared(sign, ex.constant(kind()), theirs):
            return result
        is_set = self.lazy_defined(left)
        return ex.some([ex.denial(is_set), result]) if truly.fixed else ex.every([is_set, result])

    lazy_equal = partialmethod(_compare, "==")

    lazy_less, lazy_at_most = partialmethod(_compare, "<"), partialmethod(_compare, "<=")

    lazy_more, lazy_at_least = partialmethod(_compare, ">"), partialmethod(_compare, ">=")

    def _compared(self, sign: str, left: Value, right: Value) -> Expr:
        if sign == "==" and (isinstance(left, Row | Bag) or isinstance(right, Row | Bag)):
            differences = values.combined(left, right, lambda a, b: ex.worked("-", a, b)).counts
            return ex.checked(ex.every(ex.compared("==", n, ex.ZERO) for _, n in differences))
        if sign == "==" and (is_text(left) or is_text(right)):
            return ex.compared(sign, self.text(left), self.text(right))
        kinds = {
            x.kind if isinstance(x, Expr) else int
            for x in (left, right)
            if x.__class__ is not Unset
        }
        if sign == "==" and kinds == {bool}:
            return ex.compared(sign, self.test(left), self.test(right))
        a, b = self.ratio(left), self.ratio(right)
        return ex.compared(sign, ex.worked("*", a.top, b.bottom), ex.worked("*", b.top, a.bottom))
