"""What a story's vars hold, and the vars of the adventure that stand for them.

A story never declares a var, so its shape is learnt from all that is put in it. The story is
converted again until no shape changes.
"""

import keyword
import re
from collections.abc import Iterable
from typing import Literal
from unicodedata import normalize

from attrs import Factory, define, evolve

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Constant, Expr
from engine.authoring.twine.logic.values import Bag, Path, Record, Row, Unset, Value
from engine.authoring.twine.tree import NotConverted
from engine.core import limits

Form = Literal["", "single", "row", "bag", "record"]
_MOST_KNOWN = 300


@define
class Shape:
    form: Form = ""
    kinds: set[type] = Factory(set)
    known: dict[tuple[type, Constant], None] = Factory(dict)
    open: bool = False
    keys: dict[Constant, None] = Factory(dict)

    @property
    def kind(self) -> type:
        """The one that can stand for all that it holds."""
        return next((kind for kind in (str, int) if kind in self.kinds), bool)


class Memory:
    def __init__(self, built_in: Iterable[str]) -> None:
        # A var would hide the built-in of the same name, which the author may want later.
        self._reserved = {"true", "false", "event", *built_in}
        self.shapes: dict[Path, Shape] = {}
        self.changed = self.frozen = False
        # Places that may be read before they are set, and so have a var that says whether they are.
        self.doubtful: set[Path] = set()
        # Vars that only unconverted code sets.
        self.spoilt: set[Constant] = set()
        # The passages that ask where the player came from, and the other things a story may need.
        self.needs: set[tuple[str, Constant]] = set()
        self.forget()

    def forget(self) -> None:
        """Start a conversion, with only what has been learnt."""
        self.changed = False
        self.starts: dict[str, Constant] = {}
        self.tables: dict[tuple[str, ...], str] = {}
        self.derived: dict[str, str] = {}
        self._names: dict[object, str] = {}
        self._taken: dict[str, int] = {}

    def learn(self) -> None:
        if self.frozen:
            raise NotConverted("what its vars hold could not be worked out")
        self.changed = True

    def need(self, what: str, where: Constant = "") -> None:
        if (what, where) not in self.needs:
            self.learn()
            self.needs.add((what, where))

    def name(self, key: object, words: Iterable[Constant]) -> str:
        if key not in self._names:
            bare = normalize("NFKC", "_".join(str(word)[:40] for word in words))
            bare = "".join(c if f"a{c}".isidentifier() else "_" for c in bare)
            stem = normalize("NFKC", re.sub("_+", "_", bare)[:80].strip("_")) or "var"
            if not stem.isidentifier() or keyword.iskeyword(stem) or stem in self._reserved:
                stem = f"the_{stem}"
            name = stem
            while name in self._taken:
                self._taken[stem] += 1
                name = f"{stem}_{self._taken[stem]}"
            self._taken[name], self._names[key] = 1, name
        return self._names[key]

    def var(self, key: object, words: Iterable[Constant], kind: type) -> Expr:
        name = self.name((key, kind), words)
        self.starts.setdefault(name, kind())
        return ex.named(name, kind)

    def var_at(self, path: Path, kind: type) -> Expr:
        if path[0] in self.spoilt and not self.shape(path).form:
            raise NotConverted(f"what sets {path[0]} is not converted")
        return self.var(path, path, kind)

    def is_set(self, path: Path) -> Expr:
        return self.var(("is set", path), (*path, "is_set"), bool)

    def table(self, rows: tuple[str, ...], words: Iterable[Constant]) -> Expr:
        name = self.tables.setdefault(rows, self.name(("table", rows), (*words, "text")))
        return ex.call("table", str, ex.constant(name))

    def shape(self, path: Path) -> Shape:
        return self.shapes.get(path) or Shape()

    def is_constant(self, path: Path) -> bool:
        """An item of a list that is set only at the start needs no var."""
        shape, is_item = self.shape(path), self.shape(path[:-1]).form == "row"
        is_one = len(shape.known) == 1 and not shape.open
        return is_item and is_one and ("changes", path[0]) not in self.needs

    def derive(self, words: Path, expr: Expr) -> Expr:
        """A long expression that comes again and again is given a name."""
        if len(expr.source) < 30 or len(expr.source) > 300:
            return expr
        name = self.name(("derived", expr.source), words)
        self.derived[name] = expr.source
        return evolve(expr, source=name, rank=ex.ATOM, opposite=None, terms=(), subject="")

    def read(self, path: Path) -> Value:
        shape = self.shape(path)
        match shape.form:
            case "single" if self.is_constant(path):
                return ex.constant(next(iter(shape.known))[1])
            case "single":
                known = (_as(shape.kind, value) for _, value in shape.known)
                single = self.var_at(path, shape.kind)
                return evolve(single, known=tuple(dict.fromkeys(known)), open=shape.open)
            case "row":
                return Row(tuple(self.read((*path, at)) for at in range(len(shape.keys))))
            case "bag":
                return Bag(tuple((key, self.var_at((*path, key), int)) for key in shape.keys), path)
            case "record":
                return Record(tuple((key, self.read((*path, key))) for key in shape.keys), path)
        return Unset(path)

    def reshape(self, path: Path, form: Form, keys: Iterable[Constant] = ()) -> Shape:
        """Make room for a value. A var that has held only a blank, such as 0, can be anything."""
        shape, keys = self.shape(path), dict.fromkeys(keys)
        is_blank = shape.form == "single" and not (shape.open or any(x for _, x in shape.known))
        if shape.form != form:
            if shape.form and not is_blank and (shape.form != "row" or form == "single"):
                raise NotConverted("the var holds things of different kinds")
            self.learn()
            shape = self.shapes[path] = Shape(form, keys=shape.keys if form == "record" else {})
        if keys.keys() - shape.keys.keys():
            if len(path) > 6 or len(self.shapes) + len(keys) > limits.STORY_VARS:
                raise NotConverted("it would take too many vars")
            self.learn()
            shape.keys |= keys
        return shape

    def admit(self, path: Path, new: Expr) -> Shape:
        shape = self.reshape(path, "single")
        more = [(type(x), x) for x in new.known if (type(x), x) not in shape.known]
        room = _MOST_KNOWN - len(shape.known)
        is_open = shape.open or (new.open and new.kind is not bool) or len(more) > room
        if new.kind is bool and new.fixed is None and (bool, True) not in shape.known:
            more += [(bool, True), (bool, False)]
        if new.kind not in shape.kinds or more[:room] or is_open != shape.open:
            self.learn()
            shape.kinds.add(new.kind)
            shape.known |= dict.fromkeys(more[:room])
            shape.open = is_open
        return shape


def _as(kind: type, value: Constant) -> Constant:
    return ex.spelt(value) if kind is str else int(value) if kind is int else value
