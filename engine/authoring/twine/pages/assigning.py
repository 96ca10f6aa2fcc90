"""The nodes that change a var: assignments and text boxes."""

import re
from collections.abc import Sequence

from attrs import Factory, define, evolve

from engine.authoring.twine import tree
from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.numbers import such_as
from engine.authoring.twine.logic.storing import Assignment, store
from engine.authoring.twine.logic.values import Path, Value
from engine.authoring.twine.pages.runs import Do, Guard, Keep, Piece, Question, Run
from engine.authoring.twine.pages.walking import Walker, Where
from engine.authoring.twine.tree import NotConverted, Term
from engine.script.templates import escape


@define
class Assigner(Walker):
    # The questions that wait for the end of each run.
    _boxes: dict[Run, list[Question]] = Factory(dict)
    # While the start-up passages are walked: their guard, and the vars that their ops have used.
    _startup: Guard | None = None
    _touched: set[str] = Factory(set)
    _looked_at: int = 0

    def on_set(self, node: tree.Set, where: Where) -> None:
        reckoner, before = self.reckoner(where), len(where.run.ops)
        reckoner.it = node.target
        try:
            paths = reckoner.paths(node.target)
            if where.guard != self._startup and self._is_list(_root(node.target)):
                self.memory.need("changes", _root(node.target))
            new = self._from_table(node.to, paths) or reckoner.value(node.to)
            made = [
                (var, value, (*[test] * (test != ex.TRUE), *when))
                for test, path in paths
                for var, value, when in store(reckoner, path, new)
            ]
            self._assign(made, where, before)
        except NotConverted:
            self.tally.spoilt.add(_root(node.target))
            raise
        for test, path in paths:
            if isinstance(new, values.Unset):
                self.tally.unset.add(path)
            elif test == ex.TRUE and path not in self.tally.unset:
                where.sure.update(_places(path, new))
        if not _root(node.target).startswith("_"):
            self.page.written |= {var: None for var, _, _ in made if self._startup is None}

    def _is_list(self, name: str) -> bool:
        return self.memory.shape((name,)).form in ("row", "record")

    def _from_table(self, new: Term, paths: Sequence[tuple[Expr, Path]]) -> Expr | None:
        """One of several strings at random is what a table is for."""
        words = [tree.text_of(each) or "" for each in new.args] if new.op == "either" else []
        if (
            len(paths) != 1
            or len(words) < 2
            or not all(re.fullmatch(r"\S(.*\S)?", x) for x in words)
        ):
            return None
        if any(len(each) > 1000 or each != " ".join(each.split()) for each in words):
            return None
        table = self.memory.table(tuple(map(escape, words)), paths[0][1])
        return evolve(table, known=tuple(dict.fromkeys(words)), open=False)

    def _assign(self, made: list[Assignment], where: Where, before: int) -> None:
        ops = where.run.ops
        guards = [self._guard(when, where) for _, _, when in made]
        for (var, new, _), guard in zip(made, guards, strict=True):
            if self._is_first_value(var, new, guard):
                self.memory.starts[var.source] = new.fixed
            elif guard is not None:
                ops.append(Do(guard, var, ex.checked(new)))
        # A roll or an answer that is used once needs no var of its own.
        match ops[before:]:
            case [Question(_, kept) as first, Do(_, Expr() as var, new)] if new == kept:
                first.var = var
            case [Do(_, Expr() as kept, rolled) as first, Do(guard, Expr() as var, new)] if (
                len(parts := re.split(rf"\b{kept.source}\b", new.source)) == 2
                and (guard, len(made)) == (first.guard, 1)
                and not re.search("['\"]", new.source)
            ):
                source = rolled.source.join(parts)
                if len(source) > ex.LONGEST or new.depth + rolled.depth > 40:
                    return
                first.var, first.value = (
                    var,
                    evolve(new, source=source, reads=new.reads | rolled.reads),
                )
            case _:
                return
        ops.pop()

    def _guard(self, tests: Sequence[Expr], where: Where) -> Guard | None:
        return self.narrowed(where.guard, ex.every(tests), where)[0]

    def _is_first_value(self, var: Expr, new: Expr, guard: Guard | None) -> bool:
        """Whether it can be written under [vars]: nothing at start-up has used the var yet."""
        if guard is None or guard != self._startup or new.fixed is None:
            return False
        for op in self.page.main.ops[self._looked_at :]:
            self._touched |= op.held.value.reads if isinstance(op, Keep) else set()
            if isinstance(op, Do | Question) and op.var:
                self._touched |= op.var.reads | (op.value.reads if isinstance(op, Do) else set())
        self._looked_at = max(len(self.page.main.ops) - 1, 0)
        is_word = str(new.fixed).lower() in ("true", "false") and new.kind is str
        return var.source not in self._touched and not is_word and "\n" not in str(new.fixed)

    def on_ask(self, node: tree.Ask, where: Where) -> None:
        reckoner, kind = self.reckoner(where), int if node.number else str
        paths = reckoner.paths(node.target)
        if len(paths) != 1:
            raise NotConverted("the var that it fills is worked out in play")
        *flags, (var, _, _) = store(reckoner, paths[0][1], ex.Expr(kind, "an answer"))
        self._assign(flags, where, len(where.run.ops))
        self.page.written[var] = None
        self.say(tree.SEAM, where)
        words = list[Piece]()
        if example := node.default and such_as(reckoner.value(node.default)):
            self.say(f"Your answer{example}:", where._replace(pieces=words, guard=(), link=var))
        self._boxes.setdefault(where.run, []).append(Question(where.guard, var, words))


def _root(target: Term) -> str:
    while target.op in ("get", "nth"):
        target = target.args[0]
    return str(target.args[0]) if target.op == "var" else ""


def _places(path: Path, new: Value) -> list[Path]:
    fields = new.fields if isinstance(new, values.Record) else ()
    inner = (
        x
        for key, item in fields
        if not isinstance(item, values.Unset)
        for x in _places((*path, key), item)
    )
    return [path, *inner]
