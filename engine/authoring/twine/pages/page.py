"""What has been learnt of one page: its runs, and which links it can offer when."""

from collections.abc import Iterator

from attrs import Factory, define

from engine.authoring.twine import tree
from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.memory import Memory
from engine.authoring.twine.logic.values import Path
from engine.authoring.twine.pages.runs import Do, Flag, Go, Guard, Held, Piece, Run, tests_of
from engine.authoring.twine.story import TwinePassage


@define(eq=False)
class Sighting:
    """A place where a link, a region or some words come on to the page."""

    run: Run
    mark: Do
    regions: tuple[str, ...]


@define(eq=False)
class Offer:
    link: tree.Link
    run: Run
    label: list[Piece]
    # Whether it is in a header or a footer.
    is_framing: bool
    sightings: list[Sighting] = Factory(list)
    # Those of what is clicked, if that is elsewhere on the page.
    anchors: list[Sighting] | None = None
    goes_back: bool = False
    # The place in its run where it takes itself off the page.
    used: Do = Factory(lambda: Do(()))
    once: bool = False
    test: Expr = ex.TRUE

    @property
    def leads(self) -> list[str | None]:
        return [op.to for op in self.run.ops if isinstance(op, Go)]


class Page:
    def __init__(self, passage: TwinePassage, memory: Memory) -> None:
        self.passage, self._memory = passage, memory
        self._scratch: dict[str, int] = {}
        self.main = self.new_run()
        self.offers: list[Offer] = []
        # Where a region is emptied, with room for the statements that take its links away.
        self.clearings: list[tuple[str, Sighting]] = []
        # The story's own vars that it sets, and the places that it reads though they may be unset.
        self.written: dict[Expr, None] = {}
        self.risked: set[Path] = set()
        # Each passage that it can lead to, with the places that are sure to be set on the way.
        self.ways: list[tuple[str, frozenset[Path]]] = []
        self.unconverted: list[tree.Source] = []
        # Statements for the very start of the page, which are known only at the end.
        self.first: list[Do] = []
        self._changed_later: set[str] = set()

    def new_run(self) -> Run:
        return Run(self._copy_of, self.lasts)

    @property
    def runs(self) -> list[Run]:
        return [self.main, *(offer.run for offer in self.offers)]

    @property
    def leads(self) -> Iterator[str]:
        return (op.to for run in self.runs for op in run.ops if isinstance(op, Go) and op.to)

    def scratch(self, name: str, kind: type) -> Expr:
        """A var that matters only on this page, and so can serve others too."""
        number = self._scratch[name] = self._scratch.get(name, 0) + 1
        return self._memory.var(("scratch", name, number), [name], kind)

    def _copy_of(self, value: Expr) -> Expr:
        name = min(value.reads, default="it")
        return self.scratch(f"{name}_{'was' if value.source == name else 'test'}", value.kind)

    def lasts(self, held: Held) -> bool:
        """Whether it stays as it was for as long as the player is on the page."""
        run = held.run
        is_unchanged = run.last_write(held, len(run.ops)) == run.last_write(held, held.at)
        return is_unchanged and self._changed_later.isdisjoint(held.value.reads)

    def lasting(self, held: Held) -> Expr:
        return held.value if self.lasts(held) else held.run.copied(held)

    def is_always_there(self, offer: Offer) -> bool:
        return self.sure_when(offer) == ex.TRUE

    def sure_when(self, offer: Offer) -> Expr:
        """When it comes with the page and stays. Each condition is a name of its own in this."""
        first = offer.sightings[0]
        if offer.anchors is not None or not self._is_still([first]):
            return ex.FALSE
        if offer.link.once and not offer.run.has_left:
            return ex.FALSE

        def named(held: Held) -> Expr:
            is_changed = any(name in run.writes for run in self.runs for name in held.value.reads)
            return Expr(bool, f"test{id(held)}") if is_changed else held.value

        return ex.every(tests_of(first.mark.guard, named))

    def settle(self, can_use_once: bool) -> None:
        """Work out when each link is on offer. `once` is right only on a page that is seen once."""
        staying = (offer.run for offer in self.offers if not offer.run.has_left)
        self._changed_later = {name for run in staying for name in run.writes}
        extra: dict[Do, list[Do]] = {}
        for offer in self.offers:
            is_spent = offer.link.once and not offer.run.has_left
            offer.once = is_spent and can_use_once and self._is_still(offer.sightings)
            words = " ".join(x.content for x in offer.label if isinstance(x.content, str))
            name = "_".join(words.lower().split()[:4])
            used = offer.used if is_spent and not offer.once else None
            tests = [self._presence(offer.sightings, f"can_{name}", used, extra)]
            if offer.anchors is not None and not self._come_together(offer):
                tests.append(self._presence(offer.anchors, f"sees_{name}", None, extra))
            offer.test = ex.every(tests)
        for run in self.runs:
            run.insert(self.first if run is self.main else [], extra)

    def _is_still(self, sightings: list[Sighting]) -> bool:
        """Whether they all come with the page, and nothing takes them away."""
        cleared = {name for name, _ in self.clearings}
        return all(x.run is self.main and cleared.isdisjoint(x.regions) for x in sightings)

    def _come_together(self, offer: Offer) -> bool:
        """Whether what is clicked is on the page whenever the click can be."""
        still = (x for x in offer.anchors or () if self._is_still([x]))
        return any(
            all(
                x.run is self.main and x.mark.guard[: len(y.mark.guard)] == y.mark.guard
                for x in offer.sightings
            )
            for y in still
        )

    def _presence(
        self, sightings: list[Sighting], name: str, used: Do | None, extra: dict[Do, list[Do]]
    ) -> Expr:
        """Its own conditions if they will do, or else a var that follows it on and off the page."""
        guards: list[Guard] = [each.mark.guard for each in sightings]
        is_settled = all(self.lasts(held) for guard in guards for held, _ in guard)
        if not used and is_settled and self._is_still(sightings):
            test = ex.some(ex.every(tests_of(guard, self.lasting)) for guard in guards)
            if len(test.source) < ex.LONGEST - 10:
                return test
        flag, regions = self.scratch(name, bool), {x for each in sightings for x in each.regions}
        shown = [each.mark for each in sightings if each.run is self.main]
        if len(shown) != 1:
            self.first.append(Do((), flag, ex.FALSE))
        for mark in (each.mark for each in sightings):
            is_only = shown == [mark]
            extra.setdefault(mark, []).append((Flag if is_only else Do)(mark.guard, flag))
        for end in filter(None, [used, *(x.mark for name, x in self.clearings if name in regions)]):
            extra.setdefault(end, []).append(Do(end.guard, flag, ex.FALSE))
        return flag
