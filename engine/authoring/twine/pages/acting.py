"""The nodes that change the page: links, gotos and changes to its regions."""

from attrs import Factory, define

from engine.authoring.twine import tree
from engine.authoring.twine.library import UNKNOWN_PASSAGE
from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic import values
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.storing import store
from engine.authoring.twine.logic.terms import came_from
from engine.authoring.twine.logic.values import Value
from engine.authoring.twine.pages.assigning import Assigner
from engine.authoring.twine.pages.page import Offer, Page, Sighting
from engine.authoring.twine.pages.runs import Do, Go, Guard, Held, Piece, Question, Run
from engine.authoring.twine.pages.walking import Where
from engine.authoring.twine.tree import BACK, BREAK, RESTART, NotConverted, Term

# Each passage that a link may lead to, with the test for it as it stood. None starts again.
Ways = list[tuple[Held | None, str | None]]
# Parts of the story format's own page.
_FURNITURE = {"sidebar", "page", "passage", "link", "#passages", ".passage", "#story"}


@define
class Actor(Assigner):
    # The story's vars that each page set in the last conversion, for a link that undoes them.
    undone: dict[str, list[Expr]] = Factory(dict)
    _offers: dict[object, Offer] = Factory(dict)
    # Each region, with those around it, and the words that are put in it.
    _regions: dict[str, dict[tree.Region, tuple[str, ...]]] = Factory(dict)
    _filled: dict[str, list[tuple[list[Piece], Sighting]]] = Factory(dict)
    # When each region comes on to the page, in the run that brings it.
    _placed: dict[tuple[Run, str], Guard] = Factory(dict)
    # What waits for the end of each run.
    _gotos: dict[Run, list[tuple[tree.Goto, Ways, Where]]] = Factory(dict)
    _clicks: list[tuple[Offer, Value | str, Where]] = Factory(list)
    _changes: list[tuple[tree.Change, str, Where]] = Factory(list)

    def whole_page(self) -> Page:
        page, name = self.page, self.page.passage.name
        where = Where(page.main, page.main.pieces, set(), {})
        if name == self.setting.start and self.library.startup:
            self._start_up(where)
        for var in self.undone.get(name, ()):
            page.main.ops.append(Do((), self._saved(var, name), var))
        for count in self.reckoner(where).counts():
            page.main.ops.append(Do((), count, ex.worked("+", count, ex.ONE)))
            page.written[count] = None
        for body, is_framing in self.library.shown(page.passage):
            self.walk(body, where._replace(framing=is_framing, within=(name,)))
            self.say(BREAK, where)
        self._finish(where)
        self._find_anchors()
        for node, target, there in self._changes:
            if target not in self._regions and target not in _FURNITURE:
                with self.converting(node.at, there):
                    self.doubt("what it changes is not on the page")
        for path in sorted((x for x in page.risked if str(x[0])[0] == "_" and not x[1:]), key=str):
            cleared = store(self.reckoner(where), path, values.Unset())
            page.first += [Do((), var, blank) for var, blank, _ in cleared]
        for run in page.runs:
            run.index()
        return page

    def _start_up(self, where: Where) -> None:
        visits = ex.call("visited", int, ex.constant(self.setting.ids[self.setting.start]))
        self._startup = self.narrowed((), ex.compared("==", visits, ex.ONE), where)[0] or ()
        for body in self.library.startup:
            self.walk(body, where._replace(guard=self._startup))
            self.say(BREAK, where)
        self._startup = None

    def _finish(self, where: Where) -> None:
        """A goto that stops nothing is taken now, and the last of several wins."""
        run, gotos = where.run, self._gotos.pop(where.run, [])
        for goto, ways, there in reversed(gotos):
            if not there.later:
                self._go(ways, there, goto.to == BACK)
        run.ops += self._boxes.pop(run, [])
        has_links = run is self.page.main and any(not x.is_framing for x in self.page.offers)
        for goto, ways, there in gotos:
            if there.later and has_links:
                wait = tree.Link(goto.at, (tree.Text(goto.label),), goto.to)
                self.walk((wait,), there._replace(pieces=[]))
            elif there.later:
                self._go(ways, there, goto.to == BACK)

    def _ways(self, to: Term, where: Where, is_link: bool) -> Ways:
        """One that cannot be worked out must lead somewhere, or its page would be an ending."""
        try:
            return self._known_ways(to, where)
        except NotConverted as error:
            back = self._known_ways(tree.PREVIOUS, where) if is_link else []
            self.doubt(f"{error}, so it leads {'back' if back else 'to a stand-in ending'}")
            return back or self._known_ways(tree.value(UNKNOWN_PASSAGE), where)

    def _known_ways(self, to: Term, where: Where) -> Ways:
        if to == RESTART:
            return [(None, None)]
        reckoner = self.reckoner(where)
        if to == BACK:
            self.memory.need("undo", self.page.passage.name)
            self.memory.need("own counts")
        named = reckoner.on_previous() if to == BACK else reckoner.value(to)
        ways = [way for way in reckoner.passages(named) if way[0] != ex.FALSE]
        if not ways and named != ex.EMPTY:
            raise NotConverted("nothing gives it the name of a passage")
        assert self._at is not None
        for _, name in ways:
            self.library.expect(name, self._at)
        # A name that is no passage's would be the story's fault, so the last way needs no test.
        held: Ways = [(where.run.hold(test, where.guard), name) for test, name in ways[:-1]]
        return held + [(None, name) for _, name in ways[-1:]]

    def on_goto(self, node: tree.Goto, where: Where) -> None:
        ways = self._ways(node.to, where, is_link=False)
        where = where._replace(later=True) if ways == [(None, UNKNOWN_PASSAGE)] else where
        if self.setting.javascript or where.later:
            self._gotos.setdefault(where.run, []).append((node, ways, where))
        else:
            self._go(ways, where, node.to == BACK)

    def _go(self, ways: Ways, where: Where, undoes: bool) -> None:
        run, here = where.run, self.page.passage.name
        if run.has_left or not ways:
            return
        if undoes:
            self._restore(here, where.guard, run)
        for held, name in ways:
            guard = (*where.guard, (held, True)) if held else where.guard
            if name is not None and undoes:
                self._restore(name, guard, run)
            elif name is not None:
                self.page.ways.append((name, frozenset(where.sure)))
                self._note_coming(name, where._replace(guard=guard))
            # Only the way that is taken may change anything, so each is tried before the next.
            run.ops.append(Go(guard, name, where.later))
        run.has_left = not where.guard

    def _saved(self, var: Expr, name: str) -> Expr:
        return self.memory.var(("saved", var, name), [var.source, "before", name.lower()], var.kind)

    def _restore(self, name: str, guard: Guard, run: Run) -> None:
        """Going back undoes a page, and then shows the one before it afresh."""
        run.ops += [Do(guard, var, self._saved(var, name)) for var in self.undone.get(name, ())]

    def _note_coming(self, name: str, where: Where) -> None:
        here = self.page.passage.name
        if ("previous", name) in self.memory.needs and not (
            name == here and self.setting.javascript
        ):
            for var, new, _ in store(self.reckoner(where), came_from(name), ex.constant(here)):
                if len(self.memory.shape(came_from(name)).known) > 1 or name == self.setting.start:
                    where.run.ops.append(Do(where.guard, var, new))

    def on_link(self, node: tree.Link, where: Where) -> None:
        if where.pieces is None or where.link:
            self.walk(node.label, where)
            return
        key, first = (node, frozenset(where.bound.items())), len(where.pieces)
        self.walk(node.label, where._replace(link=key))
        if key in self._offers:
            self._offers[key].sightings.append(self.sighting(where))
            return
        ways = self._ways(node.to, where, is_link=True) if node.to else []
        if node.to and not ways:
            return
        label = [x._replace(guard=x.guard[len(where.guard) :]) for x in where.pieces[first:]]
        offer = self._offers[key] = Offer(node, self.page.new_run(), label, where.framing)
        offer.goes_back = node.to is not None and tree.text_of(node.to) is None
        if node.on:
            self._clicks.append((offer, self._target(node.on, where), where))
        offer.sightings.append(self.sighting(where))
        offer.run.ops.append(offer.used)
        self.page.offers.append(offer)
        there = Where(offer.run, offer.run.pieces, set(where.sure), where.bound, depth=where.depth)
        there = there._replace(regions=where.regions, framing=where.framing)
        self.walk(node.body, there)
        if self.setting.javascript and ways:
            goto = tree.Goto(node.at, node.to or BACK)
            self._gotos.setdefault(offer.run, []).insert(0, (goto, ways, there))
        else:
            self._go(ways, there, node.to == BACK)
        self._finish(there)
        if not (offer.leads or node.on or any(_matters(op) for op in offer.run.ops)):
            self._drop_if_idle(offer, where, first)

    def _drop_if_idle(self, offer: Offer, where: Where, first: int) -> None:
        """A link that does nothing is only its words."""
        shows = any(isinstance(x.content, Held) or x.content.strip() for x in offer.run.pieces)
        changes = any(each.run is offer.run for _, each in self.page.clearings)
        if not (shows or changes) and self.page.offers[-1] is offer and where.pieces:
            self.page.offers.pop()
            where.run.todo += offer.run.todo
            where.pieces[first:] = [x._replace(link=None) for x in where.pieces[first:]]

    def _target(self, target: Term, where: Where) -> Value | str:
        """A region's name, or else some words."""
        return target.args[0] if target.op == "region" else self.reckoner(where).value(target)

    def _find_anchors(self) -> None:
        for offer, target, where in self._clicks:
            words = target.fixed if isinstance(target, Expr) and target.kind is str else None
            if words:
                offer.anchors = [
                    x for text, x in self.sighted if words in text and x.run is not offer.run
                ]
                offer.label = [Piece(words, (), "", None, 0)]
            elif target in ("page", "passage"):
                offer.label = [Piece("Go on", (), "", None, 0)]
            elif isinstance(target, str):
                found = self._filled.get(target, [])
                offer.anchors = [x for _, x in found if x.run is not offer.run]
                offer.label = found[0][0] if found else []
            else:
                offer.anchors = []
                with self.converting(offer.link.at, where):
                    raise NotConverted("the words to click are worked out in play")

    def on_region(self, node: tree.Region, where: Where) -> None:
        for name in node.names:
            self._regions.setdefault(name, {})[node] = where.regions
            self._placed[where.run, name] = where.guard
        self._fill(node.names, () if node.hidden else node.body, where)

    def _fill(self, names: tuple[str, ...], body: tree.Body, where: Where) -> None:
        first = len(where.pieces or ())
        self.walk(body, inside := where._replace(regions=(*where.regions, *names)))
        # This keeps the place of a region that is empty.
        self.put("", inside)
        if self.library.has_clicks and where.pieces:
            words = [x._replace(guard=x.guard[len(where.guard) :]) for x in where.pieces[first:]]
            if any(isinstance(x.content, Held) or x.content.strip() for x in words):
                for name in names:
                    self._filled.setdefault(name, []).append((words, self.sighting(where)))

    def on_change(self, node: tree.Change, where: Where) -> None:
        target = self._target(node.target, where)
        name = target if isinstance(target, str) else f"words {node.at.text}"
        if name == "sidebar" and not self.setting.javascript:
            where = where._replace(framing=True)
        if isinstance(target, str):
            self._changes.append((node, name, where))
        # It may be further down the page.
        ahead = dict.fromkeys(self.library.regions(self.page.passage).get(name, ()), ())
        regions = self._regions.get(name) or ahead
        outer = next(iter(regions.values()), ())
        if node.how in ("replace", "rerun"):
            self.page.clearings.append((name, self.sighting(where)))
        bodies = [node.body]
        if node.how in ("show", "rerun"):
            bodies = [x.body for x in regions if x.hidden or node.how == "rerun"]
        there = where._replace(regions=outer, pieces=where.run.pieces, link=None)
        places = [
            n for n, x in enumerate(where.run.pieces) if name in x.regions and not where.later
        ]
        if places:
            there = there._replace(pieces=[])
        elif where.run is self.page.main and not (where.later or isinstance(target, str)):
            self.doubt("the words that it changes stay as they are, and the new ones follow")
        for body in bodies if f"?{name}" not in where.within or node.body else ():
            self.say("" if places else BREAK, there)
            self._fill((name,), body, there._replace(within=(*where.within, f"?{name}")))
            self.say("" if places else BREAK, there)
        if places:
            self._splice(name, places, node.how in ("replace", "rerun"), there)

    def _splice(self, name: str, places: list[int], replaces: bool, where: Where) -> None:
        """A region is changed before the player has seen it, so only the result is shown."""
        pieces, new = where.run.pieces, where.pieces or []
        self.library.notes.work(len(pieces) // 10)
        placed = self._placed.get((where.run, name), ())
        if replaces:
            flag = self.page.scratch("replaced", bool) if where.guard[1:] else None
            if flag:
                where.run.ops += [Do((), flag, ex.FALSE), Do(where.guard, flag, ex.TRUE)]
            changed = ((where.run.hold(flag, ()), True),) if flag else where.guard
            for n in places:
                kept = (*pieces[n].guard, *((held, not wanted) for held, wanted in changed))
                pieces[n] = pieces[n]._replace(
                    guard=kept, content=pieces[n].content if changed else ""
                )
        pieces[places[-1] + 1 : places[-1] + 1] = [
            x._replace(guard=(*placed, *x.guard)) for x in new
        ]


def _matters(op: object) -> bool:
    return isinstance(op, Do | Question) and op.var is not None
