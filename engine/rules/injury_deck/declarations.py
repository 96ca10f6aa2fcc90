"""The injury deck in outline, for the deep check. Which cards come up is not followed."""

from collections import Counter
from collections.abc import Collection

from engine import kit
from engine.adventure.model import Adventure
from engine.kit import Declarations, may
from engine.rules.injury_deck import events
from engine.rules.injury_deck.keys import (
    MOST_HP,
    BookKeys,
    Card,
    CharacterKeys,
    ItemKeys,
    MonsterKeys,
)

_TOLD = (events.CardsDrawn, events.CardKept, events.HitPointsLost)
_MENDING = [may.Sets("kept(card)", "kept(card) - 1"), may.Moves("penalty", 0, "penalty")]
DISCARDING = [may.when("kept(card) and not fate", _MENDING)]


def _most_held(adventure: Adventure) -> dict[Card, int]:
    """The cards that anyone can have, and the most copies of each."""
    book = adventure.book
    decks = book.part(BookKeys).decks

    def cards_in(names: tuple[str, ...]) -> Counter[str]:
        parts = (part for name in names for part in (name, *decks[name].made_of))
        return sum((Counter(decks[part].cards) for part in parts), Counter[str]())

    held = cards_in(CharacterKeys().decks)
    for character in book.characters.values():
        held |= cards_in(character.part(CharacterKeys).decks)
    held += cards_in(tuple(name for name, deck in decks.items() if deck.skill))
    for item in book.items.values():
        held += Counter(item.part(ItemKeys).cards)
    return {book.part(BookKeys).cards[name]: copies for name, copies in held.items()}


def _changing(hp: str) -> may.Effects:
    """Only revive() helps the dead."""
    told = may.Sends(events.HitPointsLost, {"amount": "had - body", "hp": "body"})
    change = [may.Sets("had", "body"), may.Sets("body", f"body + {hp}")]
    dying = may.when("body == 0", [may.Falls("dead")])
    return [may.when("body > 0", [*change, may.when("body < had", [told, dying])])]


def _card_by_card(where: may.Situation, held: Collection[Card]) -> may.Effects:
    """For a story that hears each part of a draw."""
    unknown = may.Needs("unknown('which card is drawn')")
    kinds: list[may.Effects] = []
    for card in held:
        counts = {f"penalty({tag!r})": lost for tag, lost in card.penalty.items()}
        counts[f"kept({card.id!r})"] = 1
        adding = [may.Sets(name, f"{name} + {more}") for name, more in counts.items()]
        kinds.append(
            [unknown, may.Sets("keeps", repr(card.id)), may.Sets("cost", card.hp), *adding]
        )
    scripted = (card for card in held if card.is_scripted)
    keeping = [
        may.Either(*kinds),
        may.Sends(events.CardKept, {"card": "keeps"}),
        *_changing("cost"),
        *(may.when(f"can_act and keeps == {x.id!r}", [may.Runs(x)]) for x in scripted),
    ]
    fields = {"draw": where.monster.part(MonsterKeys).draw} if where.monster else {}
    drawing = [
        may.Sends(events.CardsDrawn, {"hp": "body", **fields}),
        may.when("not fate", keeping),
    ]
    is_empty = "unknown('whether any card is left')"
    return [may.when(is_empty, _changing("-1"), drawing), may.Sends(kit.Wounded)]


def _drawing(where: may.Situation) -> may.Effects:
    """With no card left to draw, a hit point is lost instead."""
    held = _most_held(where.adventure)
    if where.hears(*_TOLD):
        return _card_by_card(where, held)
    changes = [-1, *(card.hp for card in held)]
    most = Counter[str]()
    for card, copies in held.items():
        most.update({tag: lost * copies for tag, lost in card.penalty.items()})
    tops = {f"penalty({tag!r})": top for tag, top in most.items()}
    unknown = may.Needs("unknown('which card is drawn')")
    steps = [[unknown, may.Runs(card)] for card in held if card.is_scripted]
    scripted = [may.Either([unknown], *steps)] if steps else []
    return [
        may.Moves("kept", "kept", "kept + 1"),
        *(may.Moves(penalty, penalty, top) for penalty, top in tops.items()),
        may.Moves("body", f"body + {min(changes)}", f"body + {max(changes)}"),
        may.when("body == 0", [may.Falls("dead")], scripted),
        may.Sends(kit.Wounded),
    ]


def _hindering(where: may.Situation) -> may.Effects:
    held = {tag for card in _most_held(where.adventure) for tag in card.penalty}
    return [may.Sets("lost", f"lost + penalty({tag!r})") for tag in where.tags if tag in held]


DECLARATIONS = Declarations(
    sends=_TOLD,
    built=[may.Sets("max_body", MOST_HP)],
    events={
        kit.HurtBody: _drawing,
        kit.Hindrances: _hindering,
        kit.HealBody: [may.when("body > 0", [may.Sets("body", "body + amount")])],
        kit.TreatBody: [may.when("body > 0", [may.Moves("body", "body", None)])],
        kit.MemberRevived: [may.Sets("body", "max(body, 1)")],
    },
)
