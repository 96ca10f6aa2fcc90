"""Exact odds of a draw, for the `odds` command."""

import re
from collections.abc import Mapping, Sequence
from math import comb
from typing import Annotated

from engine.adventure.source.toml import parse_toml
from engine.core.faults import WrongCall
from engine.core.files import read_text
from engine.rules.injury_deck import RULES
from engine.rules.injury_deck.keys import MOST_HP, CharacterKeys
from engine.story.contract.odds import Argument, OddsTable, OddsTables, share

# How many there are of each card, the mildest first.
Copies = Mapping[str, int]


def usual_deck() -> Copies:
    assert RULES.built_in is not None
    decks = parse_toml(read_text(RULES.built_in, []), str(RULES.built_in))["decks"]
    cards: Copies = decks[CharacterKeys().decks[0]]["cards"]
    return cards


def mildest(deck: Copies, drawn: int) -> list[float]:
    """For each kind of card, the chance that it is the mildest in the hand."""
    left, hands, found = sum(deck.values()), comb(sum(deck.values()), drawn), []
    for copies in deck.values():
        found.append(share(comb(left, drawn) - comb(left - copies, drawn), hands))
        left -= copies
    return found


def in_hand(deck: Copies, drawn: int) -> list[float]:
    size = sum(deck.values())
    hands = comb(size, drawn)
    return [share(hands - comb(size - copies, drawn), hands) for copies in deck.values()]


def _read_deck(named: Sequence[str]) -> Copies:
    deck = {}
    for text in named:
        name, _, copies = text.strip(", ").rpartition("=")
        if not name or not re.fullmatch(r"\d{1,3}|1000", copies):
            raise WrongCall(f"'{text}' is not a card and its number up to 1,000, such as hit=8")
        if name in deck:
            raise WrongCall("a card is named twice")
        deck[name] = int(copies)
    if not any(deck.values()):
        raise WrongCall("the deck has no cards")
    return deck


def draw(
    *named: Annotated[str, Argument("mildest first (the human deck)", metavar="CARD=N")],
    drawn: Annotated[int | None, Argument("only a hand of this many", 1, 1000)] = None,
) -> OddsTables:
    """a draw from an injury deck"""
    deck = _read_deck(named) if named else usual_deck()
    size = sum(deck.values())
    sizes = [min(drawn, size)] if drawn else range(min(MOST_HP, size), 0, -1)
    headings = ("Drawn", *deck)
    cards = ", ".join(f"{name} {copies}" for name, copies in deck.items())
    offered = [(count, *in_hand(deck, count)) for count in sizes]
    kept = [(count, *mildest(deck, count)) for count in sizes]
    note = "A character draws a card for each hit point left, plus the source's `draw`."
    return [
        OddsTable(f"At least one in the hand, from {cards}", headings, offered),
        OddsTable("The card kept, taking the mildest", headings, kept, len(deck), note),
    ]


ROLLS = {"cards": draw}
