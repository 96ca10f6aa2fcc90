"""Goes through a passage's tree as a story format would show it, taking every branch."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import Factory, define, evolve

from engine.authoring.twine import tree
from engine.authoring.twine.library import Library
from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.lists import Reckoner
from engine.authoring.twine.logic.memory import Memory
from engine.authoring.twine.logic.terms import Setting
from engine.authoring.twine.logic.values import Path, Value
from engine.authoring.twine.pages.page import Page, Sighting
from engine.authoring.twine.pages.runs import Do, Guard, Held, Piece, Question, Run
from engine.authoring.twine.tally import Tally
from engine.authoring.twine.tree import BREAK, SEAM, Body, NotConverted, Source, Term
from engine.core import limits

_BREAKS = re.compile(f"([\n{BREAK}{SEAM}])")
# A value, shown here as a null, in the middle of a macro or a link.
_CODE_ACROSS = re.compile(r"(?:<<[^<>\0]*+|\([\w-]++:[^()\0]*+|\[\[[^\[\]\0]*+|<\w[^<>\0]*+)\0")
# The most characters in the conditions around something, before they are put in a var.
_LONGEST_GUARD = 600


class Where(NamedTuple):
    """All that the nodes around a node mean for it."""

    run: Run
    # Where its words go, or None if they are not shown.
    pieces: list[Piece] | None
    # The places that are sure to be set by now.
    sure: set[Path]
    # What the arguments of a widget and the names in a loop stand for.
    bound: dict[Term, Value]
    guard: Guard = ()
    regions: tuple[str, ...] = ()
    style: str = ""
    link: object = None
    joined: bool = False
    later: bool = False
    framing: bool = False
    # The passages and widgets that it is included by way of.
    within: tuple[str, ...] = ()
    depth: int = 0


@define
class Walker:
    """Text, conditions and prints. Its subclasses add what changes the story or the page."""

    library: Library
    memory: Memory
    tally: Tally
    setting: Setting
    page: Page
    # Each piece of text with where it is sighted, since a click can be on any words.
    sighted: list[tuple[str, Sighting]] = Factory(list)
    _at: Source | None = None
    _where: Where | None = None

    def walk(self, body: Body, where: Where) -> None:
        if where.depth > limits.STORY_NESTING:
            raise self.library.notes.too_deep(self._at or self.library.source(self.page.passage))
        where, missed = where._replace(depth=where.depth + 1), None
        for node in body:
            if where.run.has_left:
                return
            self.library.notes.work(1 + len(where.guard))
            if isinstance(node, tree.If):
                missed = self._if(node, where, missed if node.chained else where.guard)
            elif isinstance(node, tree.Code):
                with self.converting(node.at, where):
                    self.visit(node, where)
            else:
                self.visit(node, where)

    def visit(self, node: tree.Node, where: Where) -> None:
        getattr(self, f"on_{type(node).__name__.lower()}")(node, where)

    @contextmanager
    def converting(self, at: Source, where: Where) -> Iterator[None]:
        outer, self._at, self._where = (self._at, self._where), at, where
        self.tally.meet(at)
        try:
            yield
        except NotConverted as error:
            self.page.unconverted.append(at)
            where.run.todo += self.tally.miss(at, str(error))
        finally:
            self._at, self._where = outer

    def reckoner(self, where: Where) -> Reckoner:
        def is_sure(path: Path) -> bool:
            self.page.risked |= {path} - where.sure
            return path in where.sure

        return Reckoner(self.memory, self, self.setting, where.bound, is_sure)

    def keep(self, name: str, rolled: Expr) -> Expr:
        assert self._where is not None
        var = self.page.scratch(name, rolled.kind)
        self._where.run.ops.append(Do(self._where.guard, var, rolled))
        return var

    def ask(self, question: Value, kind: type) -> Expr:
        assert self._where is not None
        where, var, words = self._where, self.page.scratch("answer", kind), list[Piece]()
        self.show(question, where._replace(pieces=words, guard=(), link=var))
        self.say(BREAK, where)
        where.run.ops.append(Question(where.guard, var, words))
        return var

    def doubt(self, why: str) -> None:
        assert self._where is not None
        assert self._at is not None
        self._where.run.todo += self.tally.miss(self._at, why, "is not converted exactly")

    def plain(self, markup: str) -> str:
        return re.sub(rf"\s+|{SEAM}", " ", "".join(_words_in(self.parsed(markup))))

    def parsed(self, markup: str) -> Body:
        assert self._at is not None
        return self.library.parsed(markup, self._at)

    def sighting(self, where: Where) -> Sighting:
        where.run.ops.append(mark := Do(where.guard))
        return Sighting(where.run, mark, where.regions)

    def put(self, content: str | Held, where: Where) -> None:
        if where.pieces is not None:
            at = len(where.run.ops)
            where.pieces.append(
                Piece(content, where.guard, where.style, where.link, at, where.regions)
            )

    def say(self, words: str, where: Where) -> None:
        if self.library.has_clicks and where.pieces is not None and words.strip():
            self.sighted.append((words, self.sighting(where)))
        self.library.notes.work(len(words) // 200)
        for part in filter(
            None, _BREAKS.split(words.replace("\n", " ") if where.joined else words)
        ):
            self.put(part, where)

    def narrowed(self, guard: Guard, test: Expr, where: Where) -> tuple[Guard | None, Guard | None]:
        """The guard for where the test holds, and for where it does not. None is never."""
        if test.fixed is not None:
            return (guard, None) if test.fixed else (None, guard)
        if sum(len(held.value.source) + 12 for held, _ in guard) > _LONGEST_GUARD:
            flag = self.page.scratch("reached", bool)
            where.run.ops += [Do((), flag, ex.FALSE), Do(guard, flag, ex.TRUE)]
            guard = ((where.run.hold(flag, ()), True),)
        held = where.run.hold(test, guard)
        return (*guard, (held, True)), (*guard, (held, False))

    def branches(self, tests: Sequence[Expr], where: Where) -> list[Where | None]:
        """Where each is the first to hold. All are judged before anything comes of any."""
        # Tests of one var against different values need not deny each other.
        are_rivals = len({test.subject or n for n, test in enumerate(tests[:-1])}) == 1
        found: list[Where | None] = []
        rest: Guard | None = where.guard
        for test in tests:
            if are_rivals and test.subject == tests[0].subject != "":
                guard = self.narrowed(where.guard, test, where)[0]
                needs_rest = tests[-1].subject != test.subject
                rest = (
                    self.narrowed(rest, test, where)[1] if needs_rest and rest is not None else rest
                )
            else:
                guard, rest = (None, None) if rest is None else self.narrowed(rest, test, where)
            found.append(None if guard is None else _under(guard, where))
        return found

    def _if(self, node: tree.If, where: Where, missed: Guard | None) -> Guard | None:
        if missed is None:
            return None
        test = None
        with self.converting(node.at, there := where._replace(guard=missed)):
            reckoner = self.reckoner(there)
            try:
                test = ex.checked(reckoner.truth(node.test))
            except NotConverted as error:
                test = self._stand_in(node)
                raise NotConverted(f"{error}, so `{test.source}` in [derived] stands in") from None
        guard, missed = self.narrowed(missed, test or ex.TRUE, where)
        if guard is not None:
            self.walk(node.body, _under(guard, where))
        return missed

    def _stand_in(self, node: tree.If) -> Expr:
        """Both branches are kept. The first is taken, unless it would carry the player off."""
        name = self.memory.name(node.at, ["unconverted"])
        leaves = any(isinstance(each, tree.Goto) for each in node.body)
        asks_for_save = re.search(r"\bSave\.|\(saved-?games:", node.at.text)
        self.memory.derived[name] = "false" if leaves or asks_for_save else "true"
        return Expr(bool, name)

    def on_text(self, node: tree.Text, where: Where) -> None:
        self.say(node.words, where)

    def on_styled(self, node: tree.Styled, where: Where) -> None:
        changes = {
            "joined": where._replace(joined=True),
            "silent": where._replace(pieces=None),
            "later": where._replace(later=True),
        }
        self.walk(node.body, changes.get(node.style) or where._replace(style=node.style))

    def on_unconverted(self, node: tree.Unconverted, where: Where) -> None:
        self.say(SEAM, where)
        raise NotConverted(node.why)

    def on_print(self, node: tree.Print, where: Where) -> None:
        self.show(self.reckoner(where).printed(node.shown), where)

    def show(self, shown: Value, where: Where) -> None:
        """A story format reads a printed string as markup."""
        self.library.notes.work(1)
        match shown:
            case Expr() if shown.fixed is not None:
                words = ex.spelt(shown.fixed)
                if shown.open or where.within.count("") > 3:
                    self.say(words, where)
                else:
                    self.walk(self.parsed(words), where._replace(within=(*where.within, "")))
            case Expr():
                marked = [ex.constant(x) for x in shown.known if self._has_markup(x)]
                ways: list[tuple[Expr, Value]] = [(ex.compared("==", shown, x), x) for x in marked]
                if ways:
                    self.show(values.cases([*ways, (ex.TRUE, evolve(shown, known=()))]), where)
                elif where.pieces is not None:
                    self.put(where.run.hold(shown, where.guard), where)
                    self._sight_values(shown, where)
            case values.Cases(cases):
                places = self.branches([test for test, _ in cases], where)
                for (_, item), there in zip(cases, places, strict=True):
                    if there:
                        self.show(item, there)
            case values.Joined(parts):
                self._show_joined(parts, where)
            case values.Row() | values.Bag():
                comma = ex.constant(self.library.comma)
                self.show(self.reckoner(where).on_join(shown, comma), where)
            case values.Ratio(top, bottom) if top.fixed is not None and bottom.fixed:
                self.say(str(top.fixed / bottom.fixed), where)
            case values.Unset(path) if self.setting.javascript or not path:
                self.show(self.reckoner(where).text(shown), where)
            case _:
                self.show(self.reckoner(where).single(shown), where)

    def _sight_values(self, shown: Expr, where: Where) -> None:
        for words in shown.known if self.library.has_clicks and shown.kind is str else ():
            test = ex.compared("==", shown, ex.constant(words))
            guard = (*where.guard, (where.run.hold(test, where.guard), True))
            self.sighted.append((str(words), self.sighting(where._replace(guard=guard))))

    def _has_markup(self, known: ex.Constant) -> bool:
        if not isinstance(known, str):
            return False
        nodes = self.parsed(known)
        words = "".join(node.words if isinstance(node, tree.Text) else "\0" for node in nodes)
        return words != known or "\n" in known

    def _show_joined(self, parts: Sequence[Value], where: Where) -> None:
        """Markup may run across the values, so each stands in it as a print of its own."""
        fixed = [x.fixed if isinstance(x, Expr) and x.kind is str else None for x in parts]
        gapped = "".join("\0" if words is None else words for words in fixed)
        if _CODE_ACROSS.search(gapped):
            at = fixed.index(None)
            spread = parts[at]
            if not isinstance(spread, values.Cases):
                spread = values.spread_out(self.reckoner(where).single(spread))

            def whole(part: Value) -> Value:
                return values.joined([*parts[:at], part, *parts[at + 1 :]])

            self.show(values.in_each_case(spread, whole), where)
        elif re.search(r"[\[<(*/]|''|@@", gapped):
            names = [f"_part{where.depth}x{n}" for n in range(len(parts))]
            prints = (self.library.printing(name) for name in names)
            markup = "".join(x if y is None else y for x, y in zip(prints, fixed, strict=True))
            bound = where.bound | dict(zip(map(tree.var, names), parts, strict=True))
            self.walk(self.parsed(markup), where._replace(bound=bound))
        else:
            for part in parts:
                self.show(part, where)

    def on_each(self, node: tree.Each, where: Where) -> None:
        try:
            reckoner = self.reckoner(where)
            members = values.members(reckoner.in_order(reckoner.value(node.among)))
        except NotConverted as error:
            raise NotConverted(f"{error}, so what it repeats is left out") from None
        guards = [self.narrowed(where.guard, test, where)[0] for test, _ in members]
        for n, (guard, (_, item)) in enumerate(zip(guards, members, strict=True)):
            bound = {node.name: item}
            if node.how == "place":
                place = values.total(ex.chosen(test, ex.ONE, ex.ZERO) for test, _ in members[:n])
                bound = {node.name: place, tree.term("get", node.among, node.name): item}
            if guard is not None:
                self.walk(node.body, _under(guard, where)._replace(bound=where.bound | bound))

    def on_include(self, node: tree.Include, where: Where) -> None:
        reckoner = self.reckoner(where)
        if node.args is None:
            ways = reckoner.passages(reckoner.value(node.name))
            places = self.branches([test for test, _ in ways], where)
            for (_, name), there in zip(ways, places, strict=True):
                if there:
                    self._include(name, self.library.included(name), there)
        else:
            name = tree.text_of(node.name) or ""
            body, args = self.library.widget(name), reckoner.value(Term("list", node.args))
            bound = where.bound | {tree.var("_args"): args, tree.var("$args"): args}
            self._include(f"<<{name}>>", body, where._replace(bound=bound))

    def _include(self, name: str, body: Body, where: Where) -> None:
        if name in where.within:
            raise NotConverted(f"'{name}' includes itself")
        self.walk(body, where._replace(within=(*where.within, name)))


def _under(guard: Guard, where: Where) -> Where:
    """What is set under a condition is not sure to be set after it."""
    return where if guard == where.guard else where._replace(guard=guard, sure=set(where.sure))


def _words_in(body: Body) -> Iterator[str]:
    for node in body:
        if isinstance(node, tree.Text):
            yield node.words
        elif isinstance(node, tree.Styled | tree.Region):
            yield from _words_in(node.body)
        elif isinstance(node, tree.Code):
            raise NotConverted("it puts code together in a string")
