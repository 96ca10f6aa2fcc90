"""Converts every passage, again and again, until all that it needs to know is known."""

import re

from engine.authoring.twine.library import Library
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.logic.memory import Memory
from engine.authoring.twine.logic.terms import Setting, came_from
from engine.authoring.twine.pages.acting import Actor
from engine.authoring.twine.pages.page import Page
from engine.authoring.twine.story import TwinePassage
from engine.authoring.twine.tally import Tally
from engine.core.graphs import reached
from engine.rules.catalogue import CATALOGUE, DEFAULT_RULES

# Real stories settle in a handful.
_MOST_ROUNDS = 20


class Conversion:
    def __init__(self, library: Library) -> None:
        self.library, self.tally = library, Tally()
        self.memory = Memory(CATALOGUE.rulebook([DEFAULT_RULES]).words.names)
        self.pages: list[Page] = []
        self._undone: dict[str, list[Expr]] = {}
        for round in range(1, _MOST_ROUNDS + 1):
            self.memory.frozen = round == _MOST_ROUNDS
            if not self._convert():
                break

    def _convert(self) -> bool:
        """Whether something was learnt that calls for another round."""
        library, memory, unset = self.library, self.memory, len(self.tally.unset)
        memory.forget()
        library.notes.start_work()
        library.missing.clear()
        self.tally, self.pages = Tally(self.tally.unset), []
        found = {library.named(library.start): self._page(library.named(library.start))}
        self._follow(found, [*found])
        # A passage that is only ever included in others is no scene.
        for passage in library.passages:
            is_part = passage.name in library.included_names
            if passage not in found and (not is_part or ("scene", passage.name) in memory.needs):
                found[passage] = self._page(passage)
                self._follow(found, [passage])
        first, *others = found
        rest = set(others)
        self.pages = [found[first], *(found[x] for x in library.passages if x in rest)]
        if memory.frozen:
            return False
        learnt = [self._learn_doubts(), self._learn_undoing(), len(self.tally.unset) > unset]
        return memory.changed or any(learnt) or self._learn_spoilt()

    def _page(self, passage: TwinePassage) -> Page:
        library = self.library
        is_javascript = library.format.JAVASCRIPT
        setting = Setting(passage, library.ids, library.named, library.start, is_javascript)
        page = Page(passage, self.memory)
        return Actor(
            library, self.memory, self.tally, setting, page, undone=self._undone
        ).whole_page()

    def _follow(self, found: dict[TwinePassage, Page], pending: list[TwinePassage]) -> None:
        """In the order of play, so that most vars are met where they are set."""
        for passage in pending:
            for name in found[passage].leads:
                if name in self.library.ids and (to := self.library.named(name)) not in found:
                    found[to] = self._page(to)
                    pending.append(to)

    def _learn_doubts(self) -> bool:
        """A place is doubtful if some way to a page that tests it does not set it."""
        memory, before = self.memory, len(self.memory.doubtful)
        pages = {page.passage.name: page for page in reversed(self.pages)}
        for path in set().union(*(page.risked for page in self.pages)) - memory.doubtful:
            self.library.notes.work(len(pages) // 10)
            ways = {
                name: [to for to, sure in x.ways if path not in sure] for name, x in pages.items()
            }
            unsure = (pages[x] for x in reached([self.library.start], ways) if x in pages)
            is_unset = path in self.tally.unset or str(path[0]).startswith("_")
            if is_unset or any(path in page.risked for page in unsure):
                memory.doubtful.add(path)
        return len(memory.doubtful) > before

    def _learn_undoing(self) -> bool:
        names = {str(name) for what, name in self.memory.needs if what == "undo"}
        names |= {str(x) for name in names for _, x in self.memory.shape(came_from(name)).known}
        undone = {x.passage.name: list(x.written) for x in self.pages if x.passage.name in names}
        before, self._undone = self._undone, undone
        return before != undone

    def _learn_spoilt(self) -> bool:
        """Only now can a var that nothing sets be told from one that is not yet understood."""
        code = " ".join(at.text for page in self.pages for at in page.unconverted)
        names = re.findall(r"[$.]([\w$]++)\s*+(?:[-+]?=(?!=)|to\b)|\b(setup|settings)\b", code)
        spoilt = self.tally.spoilt | {own or f"${name}" for name, own in names}
        is_new = not spoilt <= self.memory.spoilt
        self.memory.spoilt |= spoilt
        return is_new
