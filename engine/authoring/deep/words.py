"""The words of the search's copy of an adventure: guesses, in place of gauges and dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any

from engine.adventure.loader import load
from engine.adventure.model import Adventure
from engine.adventure.rulebook import Rulebook, RuleModule
from engine.adventure.source.files import Sources
from engine.authoring.deep import party
from engine.authoring.deep.powers import outlooks
from engine.authoring.deep.unknowns import Unknown
from engine.core import limits
from engine.core.dice.notation import Dice
from engine.core.dice.totals import TooManyTotals
from engine.core.state import Member
from engine.script.vocabulary import Vocabulary, Word
from engine.story import words as story
from engine.story.outlook import Outlook

if TYPE_CHECKING:
    from engine.authoring.deep.explorer import Explorer


class _Only:
    """A catalogue that has one rulebook."""

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def rulebook(self, names: Sequence[str]) -> Rulebook:
        return self._rules

    def modules(self) -> Sequence[RuleModule]:
        return self._rules.modules


def reloaded(sources: Sources, rules: Rulebook) -> Adventure:
    return load(Sources(dict(sources.texts), sources.folder), _Only(rules))


def guessing(real: Rulebook) -> Rulebook:
    """The same rules, with their words taken over."""
    rules, known = copy(real), outlooks(real)
    words = rules.words = Vocabulary(real.words)
    for section in (words.names, words.functions, words.verbs):
        for spelling, word in section.items():
            if word.run in _STAND_INS:
                section[spelling] = _taken_over(word, _STAND_INS[word.run])
            elif word.run.__module__ != story.__name__ and section is not words.verbs:
                section[spelling] = _taken_over(word, _gauge(word, known))
    return rules


def _taken_over(word: Word, run: Callable[..., Any]) -> Word:
    # These are read from the real function, and kept.
    _ = word.parameters, word.kind
    word = copy(word)
    word.run = run
    return word


def _gauge(word: Word, known: list[Outlook]) -> Callable[..., Any]:
    name = word.spelling
    low = min((o.least[name] for o in known if name in o.least), default=-inf)
    high = max((o.most[name] for o in known if name in o.most), default=inf)
    among: Sequence[Any] = [value for o in known for value in o.among.get(name, ())]
    floors = [o.least_for[name] for o in known if name in o.least_for]
    if word.kind is bool:
        among = False, True

    def gauge(play: "Explorer", *arguments: Any) -> Any:
        guesses, whose = play.guesses, 0
        if word.personal:
            member, *_ = arguments
            everyone, arguments = play.state.party, arguments[1:]
            whose = everyone.index(member.id) if member.id in everyone else 0
        if word.rolls or any(type(each) is Unknown for each in arguments):
            return guesses.fresh(name) != 0 if word.kind is bool else guesses.fresh(name, low, high)
        label = f"{name}({', '.join(map(repr, arguments))})" if arguments else name
        if among:
            return guesses.one_of(f"{label}@{whose}", label, among)
        least = low
        if floors and play.adventure.about.party:
            # Any of them may be the one who is acting.
            party = [play.adventure.book.characters[who] for who in play.state.party]
            least = min((floor(one, *arguments) for floor in floors for one in party), default=low)
        return guesses.named(f"{label}@{whose}", label, least, high)

    return gauge


def _roll(play: "Explorer", dice: Dice) -> Any:
    low, high = dice.bounds()
    total = play.guesses.fresh(f"the roll of {dice.notation}", low, high)
    with suppress(TooManyTotals):
        if high - low < limits.TOTALS and isinstance(totals := dice.possible(int(high)), list):
            total.span.ruled_out = frozenset(range(totals[0], totals[-1])).difference(totals)
    return total


def _round(play: "Explorer") -> Any:
    return play.guesses.named("round", "round", 0) if play.state.fight else 0


def _count(play: "Explorer", item: str) -> Any:
    """The search counts what the story gave, and the rules may have used some of that."""
    count = play.state.count(item)
    if count and item in play.plan.powers.taken_items:
        return play.guesses.named(f"count {item} {count}", f"count('{item}')", 0, count)
    return count


def _has(play: "Explorer", item: str) -> bool:
    return bool(_count(play, item) > 0)


def _holder(play: "Explorer", member: Member) -> Member:
    return party.acting(play, member) if play.plan.leavers else member


def _give(play: "Explorer", member: Member, item: Any, n: Any) -> None:
    item = item.value() if type(item) is Unknown else item
    if n > 0:
        scale = play.plan.scales.of.get(("item", item))
        most = scale.high if scale else 1
        story.give(play, _holder(play, member), item, int(most if n >= most else n))


def _lose(play: "Explorer", member: Member, item: Any, n: Any) -> None:
    item = item.value() if type(item) is Unknown else item
    if n > 0:
        count = play.state.count(item)
        if type(n) is Unknown and item in play.plan.powers.taken_items:
            # What is left of an item that the rules use is only ever an upper limit.
            return
        story.lose(play, _holder(play, member), item, int(count if n >= count else n))


_STAND_INS: dict[object, Callable[..., Any]] = {
    story.roll: _roll,
    story.round_: _round,
    story.count: _count,
    story.has: _has,
    story.give: _give,
    story.lose: _lose,
    story.leave: party.leave,
    story.able: party.able,
    story.actor: party.actor,
    story.name: party.name,
    story.revive: party.revive,
}
