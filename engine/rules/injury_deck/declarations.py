"""The injury deck in outline, for the deep check. Which cards come up is not followed."""

from collections import Counter

from engine.adventure.model import Adventure
from engine.adventure.rulebook import Declarations
from engine.rules.injury_deck.keys import MOST_HP, BookKeys, Card, CharacterKeys, ItemKeys
from engine.script.declarations import (
    Effects,
    Either,
    Falls,
    Moves,
    Needs,
    Runs,
    Sends,
    Sets,
    Situation,
    when,
)
from engine.story.contract.body import HealBody, Hindrances, HurtBody, TreatBody, Wounded
from engine.story.contract.events import MemberRevived

DISCARDING = [
    when(
        "kept(card) and not fate",
        [Sets("kept(card)", "kept(card) - 1"), Moves("penalty", 0, "penalty")],
    )
]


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


def _drawing(where: Situation) -> Effects:
    """With no card left to draw, a hit point is lost instead."""
    held = _most_held(where.adventure)
    changes = [-1, *(card.hp for card in held)]
    most = Counter[str]()
    for card, copies in held.items():
        most.update({tag: lost * copies for tag, lost in card.penalty.items()})
    penalties = [Moves(f"penalty({tag!r})", f"penalty({tag!r})", top) for tag, top in most.items()]
    unknown = Needs("unknown('which card is drawn')")
    steps = [[unknown, Runs(card)] for card in held if card.is_scripted]
    return [
        Moves("kept", "kept", "kept + 1"),
        *penalties,
        Moves("body", f"body + {min(changes)}", f"body + {max(changes)}"),
        when("body == 0", [Falls("dead")], [Either([unknown], *steps)] if steps else []),
        Sends(Wounded),
    ]


def _hindering(where: Situation) -> Effects:
    held = {tag for card in _most_held(where.adventure) for tag in card.penalty}
    return [Sets("lost", f"lost + penalty({tag!r})") for tag in where.tags if tag in held]


DECLARATIONS = Declarations(
    built=[Sets("max_body", MOST_HP)],
    events={
        HurtBody: _drawing,
        Hindrances: _hindering,
        HealBody: [when("body > 0", [Sets("body", "body + amount")])],
        TreatBody: [when("body > 0", [Moves("body", "body", None)])],
        MemberRevived: [Sets("body", "max(body, 1)")],
    },
)
