"""A draw from an injury deck."""

from collections.abc import Mapping
from math import comb

from engine.adventure.source.toml import parse_toml
from engine.authoring.odds.tables import Table, part
from engine.core.files import read_text
from engine.rules.injury_deck import RULES
from engine.rules.injury_deck.keys import MOST_HP, CharacterKeys

# How many there are of each card, the mildest first.
Deck = Mapping[str, int]


def usual_deck() -> Deck:
    assert RULES.built_in is not None
    decks = parse_toml(read_text(RULES.built_in, []), str(RULES.built_in))["decks"]
    cards: Deck = decks[CharacterKeys().decks[0]]["cards"]
    return cards


def mildest(deck: Deck, drawn: int) -> list[float]:
    """For each kind of card, the chance that it is the mildest in the hand."""
    left, hands, found = sum(deck.values()), comb(sum(deck.values()), drawn), []
    for copies in deck.values():
        found.append(part(comb(left, drawn) - comb(left - copies, drawn), hands))
        left -= copies
    return found


def in_hand(deck: Deck, drawn: int) -> list[float]:
    size = sum(deck.values())
    hands = comb(size, drawn)
    return [part(hands - comb(size - copies, drawn), hands) for copies in deck.values()]


def draw(deck: Deck, drawn: int | None) -> list[Table]:
    size = sum(deck.values())
    sizes = [min(drawn, size)] if drawn else range(min(MOST_HP, size), 0, -1)
    headings = ("Drawn", *deck)
    cards = ", ".join(f"{name} {copies}" for name, copies in deck.items())
    offered = [(count, *in_hand(deck, count)) for count in sizes]
    kept = [(count, *mildest(deck, count)) for count in sizes]
    note = "A character draws a card for each hit point left, plus the source's `draw`."
    return [
        Table(f"At least one in the hand, from {cards}", headings, offered),
        Table("The card kept, taking the mildest", headings, kept, len(deck), note),
    ]
