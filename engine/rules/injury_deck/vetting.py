"""Faults that show only when the adventure and the library have both been read."""

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.adventure.schema.keys import keys_of
from engine.rules.injury_deck.keys import MOST_HP, BookKeys, CharacterKeys


def vet(adventure: Adventure) -> None:
    reader, book = adventure.reader, adventure.book.part(BookKeys)
    for name, card in book.cards.items():
        if name.isdigit():
            message = f"'{name}' cannot be an id: it would be read as the number of an option"
            reader.fault(card.path, message, "bad-id", at_key=True)
    for deck in book.decks.values():
        for part in dict.fromkeys(deck.made_of):
            if part in book.decks and book.decks[part].made_of:
                message = f"'{part}' is made of parts, so it cannot be one; list its parts here"
                reader.fault((*deck.path, "parts"), message, near=part)
    _vet_hit_points(adventure)


def _vet_hit_points(adventure: Adventure) -> None:
    # Where the system has an `hp` of its own, a larger one is fair, and is capped in play.
    if sum("hp" in keys_of(part) for part in adventure.rules.parts[Character]) > 1:
        return
    for character in adventure.book.characters.values():
        if (character.part(CharacterKeys).hp or 0) > MOST_HP:
            message = f"with the injury deck, a character has at most {MOST_HP} hit points"
            adventure.reader.fault((*character.path, "hp"), message, "range")
