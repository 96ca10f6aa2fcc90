"""Makes up adventures from the model's own keys and words, so that most of them load."""

import random
import typing
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from engine.adventure.bonuses import Reason
from engine.adventure.model import Book
from engine.adventure.passages import Passage
from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.forms import Guarded, Route
from engine.adventure.schema.keys import Form, keys_of
from engine.adventure.schema.values import is_table, without_none
from engine.adventure.steps import Trigger
from engine.authoring.schema import TABLE_FORMS
from engine.core import limits
from engine.core.dice.notation import Dice
from engine.script.vocabulary import CASELESS, Refers, Word

T = TypeVar("T")
Document = dict[str, Any]

NUMBERS = (0, 1, 1, 2, 2, 3, 5, 6, 20, 100, -1, -7, limits.POOL, 10**9, limits.INTEGER, -(10**15))
DICE = ("1d6", "2d6+1", "d66", "4d6kh3", "d2!", "0d6", "-1d4", "7", "4dF", "6d6>=5", "99d1000000")
WORDS = ("a", "all", "flee", "attack", "done", "Éa 漢", "\x1b[2J\x9b\x07x", "x" * 300, "1", "")
TAGS = ("athletics", "movement", "fire", "language", "stealth", "a")
# The keys that are left out of a new table less often than not.
_USUAL = ("do", "goto", "target", "use", "into", "on")
# The keys that mean nothing without another.
_BESIDE = {"push": "check", "success": "input", "failure": "input", "else": "if", "image": "text"}


class Picker:
    """Reads its picks from the fuzzer's bytes, and carries on by chance when they run out."""

    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)
        self._chance = random.Random(data[:4])

    def below(self, limit: int) -> int:
        byte = next(self._bytes, None) if limit <= 256 else None
        return self._chance.randrange(limit) if byte is None else byte % limit

    def one(self, among: Sequence[T]) -> T:
        return among[self.below(len(among))]


class Inventor:
    def __init__(self, pick: Picker, rules: Rulebook, document: Document) -> None:
        self.pick, self.rules, self.document = pick, rules, document

    def add_a_key(self) -> None:
        """Walk down from the top of the file, and set one key of some table."""
        table, kind = self.document, typing.cast(type, Book)
        while True:
            keys = self._keys(kind)
            inner = [
                (each, cls)
                for name, key in keys.items()
                for each, cls in _tables_in(table.get(name), key.hint)
            ]
            if not inner or not self.pick.below(8 if kind is Book else 3):
                break
            table, kind = self.pick.one(inner)
        name = self.pick.one(list(keys))
        made = self._under(name, keys[name])
        both_tables = isinstance(made, dict) and isinstance(table.get(name), dict)
        table[name] = table[name] | made if both_tables else made
        if (other := _BESIDE.get(name)) in keys and table.keys().isdisjoint((other, "check")):
            table[other] = self._under(other, keys[other])

    def _under(self, name: str, key: Any) -> Any:
        """Some keys are typed as any string, but load only if they name something."""
        known = {
            "on": list(self.rules.events),
            "into": list(self.document.get("vars", {})),
            **{each: ["night"] for each in ("pool", "draw", "offer")},
        }.get(name)
        if known and key.hint is str and self.pick.below(8):
            return self.pick.one(known)
        return self.value(key.hint, key.low, key.high)

    def _keys(self, kind: type) -> dict[str, Any]:
        owners = (kind, *self.rules.parts.get(kind, ()))
        return {name: key for owner in owners for name, key in keys_of(owner).items()}

    def table(self, kind: type) -> Document:
        return {
            name: self._under(name, key)
            for name, key in self._keys(kind).items()
            if key.required or (name in _USUAL and self.pick.below(3))
        }

    def value(self, hint: Any, low: int, high: int) -> Any:
        hint, pick = without_none(hint), self.pick
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is Annotated:
            mark = arguments[1]
            return self._form(mark.name) if isinstance(mark, Form) else self._marked(mark)
        if origin is Literal:
            return pick.one(arguments)
        if origin is tuple:
            return [self.value(arguments[0], low, high) for _ in range(pick.one((1, 1, 2, 4, 0)))]
        if origin is dict:
            return {str(self.value(arguments[0], low, high)): self.value(arguments[1], low, high)}
        if is_table(hint):
            return self.table(hint)
        if hint is int:
            return min(max(pick.one(NUMBERS), low), high)
        return bool(pick.below(3)) if hint is bool else pick.one(WORDS)

    def _marked(self, mark: object) -> str:
        if isinstance(mark, Refers):
            return self.pick.one(list(self.document.get(mark.section) or ["a"]))
        if mark is Dice:
            return self.pick.one(DICE)
        return self.pick.one(TAGS if mark == CASELESS else ("Hush, {name}.", "*a* {round}"))

    def _form(self, name: str) -> Any:
        def some(plain: Any, kind: type) -> list[Any]:
            count = 1 + self.pick.below(3)
            return [plain() if self.pick.below(5) else self.table(kind) for _ in range(count)]

        def words() -> str:
            return f"*{self.pick.one(WORDS)}* {{{self.expression(self.pick.one((int, str)))}}}"

        match name:
            case "condition":
                return self.expression(bool)
            case "statements":
                return some(self.statement, Guarded)
            case "text":
                return [self._passage(words) for _ in range(1 + self.pick.below(3))]
            case "lines of text":
                return f"{words()}\n  {words()}"
            case "bonus" if self.pick.below(2):
                return [self.table(Reason) | {"why": words()} for _ in range(self.pick.below(3))]
            case "bonus":
                return self.expression(int)
            case "trigger":
                return {"if": self.expression(bool)} | self.table(Trigger)
            case "identifier":
                return self.pick.one(("a", "b", "é", "event", "round"))
            case "var":
                return self._var()
            case "goto":
                return some(lambda: self._marked(Refers("scenes", "scene")), Route)
            case "dice":
                return self.pick.one(DICE)
            case "line of text" | "paragraphs" | "row":
                return words()
        return self.expression(int) if "expression" in name else self.pick.one((*TAGS, *NUMBERS))

    def _passage(self, words: Any) -> Any:
        match self.pick.below(10):
            case 0:
                inner = [self._passage(words) for _ in range(1 + self.pick.below(3))]
                return {self.pick.one(("sequence", "cycle", "shuffle")): inner}
            case 1:
                return {"if": self.expression(bool), "text": words(), "else": self._passage(words)}
            case 2:
                return {"lines": self._form("lines of text")}
            case 3:
                return self.table(Passage) | {"text": words()}
        return words()

    def _var(self) -> Any:
        low, start, high = sorted(self.pick.one(NUMBERS) for _ in range(3))
        bounded, listed = {"start": start, "min": low, "max": high}, {"start": "a", "values": WORDS}
        stat = self.pick.one((bounded, listed, {"start": False}))
        return self.pick.one((stat["start"], stat, stat | {"name": self.pick.one(WORDS)}))

    def _variables(self) -> list[tuple[str, Any]]:
        written = self.document.get("vars", {}).items()
        return [(name, x.get("start") if isinstance(x, dict) else x) for name, x in written]

    def statement(self) -> str:
        variables = self._variables()
        if variables and not self.pick.below(4):
            name, value = self.pick.one(variables)
            return f"{name} = {self.expression(type(value), rolls=True)}"
        verb = self.pick.one(list(self.rules.words.verbs.values()))
        takes_who = all(parameter.name != "who" for parameter in verb.parameters)
        return self._call(verb, ["who='all'"] if takes_who and not self.pick.below(4) else [])

    def expression(self, kind: type, rolls: bool = False) -> str:
        words, pick = self.rules.words, self.pick
        names = [name for name, word in words.names.items() if word.kind is kind]
        names += [name for name, was in self._variables() if type(was) is kind]
        names += self.document.get("derived", ()) if kind is bool else ()
        calls = [w for w in words.functions.values() if w.kind is kind and w.rolls <= rolls]
        match pick.below(8):
            case 0 if names:
                return pick.one(names)
            case 1 if calls:
                return self._call(pick.one(calls), [])
            case 2 | 3 if kind is not str:
                sign = pick.one(("+", "-", "*", "//", "%") if kind is int else ("<", "==", ">="))
                return f"({self.expression(int, rolls)} {sign} {self.expression(int, rolls)})"
        if kind is bool:
            return pick.one(("true", "true", "false"))
        return repr(pick.one(NUMBERS) if kind is int else pick.one(WORDS))

    def _call(self, word: Word, more: list[str]) -> str:
        arguments = [
            f"{p.name}={repr(self._marked(p.mark)) if p.mark else self.expression(p.kind)}"
            for p in word.parameters
            if p.required or self.pick.below(2)
        ]
        return f"{word.spelling}({', '.join([*arguments, *more])})"


def _tables_in(value: Any, hint: Any) -> list[tuple[Document, type]]:
    hint = without_none(hint)
    if is_table(hint):
        return [(value, hint)] if isinstance(value, dict) else []
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated and isinstance(form := arguments[1], Form):
        inner = form.table or TABLE_FORMS.get(form.name)
        written = value if isinstance(value, list) else [value]
        return [(each, inner) for each in written if inner and isinstance(each, dict)]
    if origin is tuple and isinstance(value, list):
        return [found for each in value for found in _tables_in(each, arguments[0])]
    if origin is dict and isinstance(value, dict):
        return [found for each in value.values() for found in _tables_in(each, arguments[1])]
    return []
