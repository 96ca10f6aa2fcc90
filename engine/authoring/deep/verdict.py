"""Runs the deep check, and decides how much it may claim."""

from attrs import frozen

from engine.adventure.rulebook import Rulebook
from engine.adventure.source.files import Sources
from engine.adventure.steps import Use
from engine.authoring.check.finding import Finding
from engine.authoring.deep.explorer import Explorer
from engine.authoring.deep.findings import Findings
from engine.authoring.deep.forks import Unsearchable
from engine.authoring.deep.moves import ENDING, FATE
from engine.authoring.deep.plan import Plan
from engine.authoring.deep.search import Search
from engine.authoring.deep.witness import Witness
from engine.authoring.deep.words import reloaded

_WITNESSED_GAMES = 30
# Of the limits, for a second search that takes no short cuts.
_SECOND_SHARE = 0.25
_CHANGES = {
    "var": "use the story's vars",
    "clue": "use the story's clues",
    "visits": "use the counts of visits",
    "chosen": "use the record of choices",
    "item": "give items",
    "scene": "move the story to another scene",
    "party": "change the party",
}


@frozen
class Searched:
    findings: list[Finding]
    states: int
    # Why the search is incomplete, if it is.
    shortfall: str


def deep_check(sources: Sources, rules: Rulebook, games: int = _WITNESSED_GAMES) -> Searched:
    try:
        search = _search(sources, rules)
    except Unsearchable as error:
        return Searched([], 0, str(error))
    shortfall = search.shortfall or _doubt(search) or _strays(sources, rules, search, games)
    return Searched(Findings(search, not shortfall).found, len(search.ways), shortfall)


def _search(sources: Sources, rules: Rulebook) -> Search:
    """It is done again with fewer short cuts if they may be the cause of what it found."""
    search = Search(Explorer(Plan(sources, rules, exact=False)))
    # A fall may be a way out, so where there is no other, all harm is followed.
    mortal = bool(search.explorer.plan.powers.deadly and search.cut_off(ENDING, False))
    if mortal:
        second = Search(Explorer(Plan(sources, rules, exact=False, mortal=True)))
        if second.shortfall and not search.shortfall:
            search.shortfall = f"in following the party's falls, {second.shortfall}"
            return search
        search = second
    if search.shortfall or not _short_cuts_matter(search):
        return search
    second = Search(Explorer(Plan(sources, rules, exact=True, mortal=mortal)), _SECOND_SHARE)
    return search if second.shortfall else second


def _short_cuts_matter(search: Search) -> bool:
    """An item that does nothing is still something to choose, and a blurred number is a guess."""
    skips_items = any(isinstance(step, Use) for step in search.explorer.plan.matters.idle)
    if not skips_items and not _is_blurred(search):
        return False
    return any(ways.faults for ways in search.ways) or bool(search.cut_off(ENDING, False))


def _is_blurred(search: Search) -> bool:
    return bool(search.blurred) or any(w.finishes != w.finishes_if_blurred for w in search.ways)


def _doubt(search: Search) -> str:
    explorer = search.explorer
    for shortfall in explorer.shortfalls:
        return shortfall
    if explorer.plan.aliases.fall_short:
        return "the story depends on what a character of the player's own is called"
    watched = {kind for kind, _ in explorer.plan.matters.slots} | {"scene", "party"}
    for kind in sorted(watched):
        if any(kind in reach.meddling for reach in explorer.plan.powers.every_reach):
            return f"these rules {_CHANGES[kind]} by themselves, which it cannot follow"
    if _is_blurred(search) and any(
        search.cut_off(ending) != search.cut_off(ending, False) for ending in (FATE, ENDING)
    ):
        return "a number goes up and down without limit, and reaching an ending depends on it"
    return ""


def _strays(sources: Sources, rules: Rulebook, search: Search, games: int) -> str:
    if scene := Witness(reloaded(sources, rules), search).strays(games):
        return f"in scene '{scene}', a real game came to a state that it had not foreseen"
    return ""
