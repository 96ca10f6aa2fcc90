"""Which links are no way on, since they only start the story again or open a side page."""

import re

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.pages.page import Offer, Page
from engine.authoring.twine.pages.runs import Go, Piece, tests_of

_AGAIN = re.compile(
    r"\b(?:(?:play|start|try|begin|read)(?: \w+)? (?:again|anew)|(?:start|begin) over|new game"
    r"|re-?(?:start|play|try))\b|^\W*(?:go )?again\W*$",
    re.IGNORECASE,
)
_HOME = re.compile(r"(?i)\b(?:(?:the|to) (?:beginning|start)|(?:main|title) (?:menu|screen))\b")
_OVER = re.compile(r"THE END|(?i:game over|^\W*(?:the )?end\W*$)")
_BACK = re.compile(r"\b(?:back|return|leave|exit)\b", re.IGNORECASE)


class Endings:
    def __init__(self, pages: list[Page], start: Page) -> None:
        self._start = start
        self._side = _side_pages(pages)
        # Those that are one click from the start, as help and credits are.
        doors = [*start.offers, *(x for page in pages for x in page.offers if x.is_framing)]
        self._near = {to for offer in doors for to in offer.leads}
        # Links to the start that mean "play again".
        self._restarts = {
            x for page in pages for x in self._to_start(page) if self._says_so(page, x)
        }
        if not any(map(self.has_no_way_on, pages)):
            self._restarts |= {x for page in pages for x in self._likely(page)}

    def _to_start(self, page: Page) -> list[Offer]:
        """Its links to the start, if it has no other way on and keeps nothing for next time."""
        ways = [offer for offer in page.offers if offer.leads and not self._is_aside(offer)]
        is_only = all(set(x.leads) <= {None, self._start.passage.name} for x in ways)
        is_kept = page.written.keys() - self._start.written.keys()
        is_left = any(isinstance(op, Go) for op in page.main.ops)
        # Where another branch ends the story, this one sends the player back to earn that.
        guards = (x.mark.guard for offer in ways for x in offer.sightings)
        is_sure = ex.is_exhaustive([ex.every(tests_of(x, lambda held: held.value)) for x in guards])
        return (
            ways if is_only and is_sure and not (is_kept or is_left or page is self._start) else []
        )

    def _says_so(self, page: Page, offer: Offer) -> bool:
        words = (x.content for x in page.main.pieces if isinstance(x.content, str))
        label, is_over = _words(offer.label), any(map(_OVER.search, words))
        if page.passage.name in self._near:
            is_back = _HOME.search(label) or _BACK.search(label)
            return bool(_AGAIN.search(label) or (is_over and not is_back))
        return bool(_AGAIN.search(label) or _HOME.search(label) or is_over)

    def _likely(self, page: Page) -> list[Offer]:
        """In a story with no other ending, less is taken as a sign."""
        found = [x for x in self._to_start(page) if not _BACK.search(_words(x.label))]
        home = (
            x for x in page.offers if x.leads == [self._start.passage.name] and not x.is_framing
        )
        return found + [
            x for x in home if page is not self._start and _AGAIN.search(_words(x.label))
        ]

    def is_presumed(self, page: Page) -> bool:
        """Whether a link of its own to the start is taken for the end of the story."""
        return any(x in self._restarts and not x.is_framing for x in page.offers)

    def restarts(self, offer: Offer) -> bool:
        return offer in self._restarts or (offer.run.has_left and offer.leads == [None])

    def _is_aside(self, offer: Offer) -> bool:
        return offer.is_framing and set(offer.leads) <= {None, *self._side}

    def has_no_way_on(self, page: Page) -> bool:
        ways = (x for x in page.offers if x.leads and not (self.restarts(x) or self._is_aside(x)))
        return not any(ways) and not page.main.has_left

    def offers(self, page: Page) -> list[Offer]:
        """Those that the adventure has."""
        if self.has_no_way_on(page):
            return [x for x in page.offers if not (x.is_framing or self.restarts(x))]
        return [x for x in page.offers if not (x.is_framing and self.restarts(x))]


def _words(label: list[Piece]) -> str:
    return "".join(piece.content for piece in label if isinstance(piece.content, str))[:200]


def _side_pages(pages: list[Page]) -> set[str]:
    """Those, such as an inventory, from which the player can only go back."""
    own = {page.passage.name: [x for x in page.offers if not x.is_framing] for page in pages}
    onward = {name: {to for x in own[name] if not x.goes_back for to in x.leads} for name in own}
    side = {name for name in own if any(offer.goes_back for offer in own[name])}
    side |= {to for name in side for to in onward[name] if to and onward.get(to) == {name}}
    return {name for name in side if onward[name] <= side | {None}}
