"""What the injury deck adds to an adventure's tables, and the faults that those can have."""

from typing import Annotated

from engine.adventure.model import Adventure, Id
from engine.adventure.schema.keys import keys_of
from engine.adventure.steps import Step
from engine.core.limits import POOL
from engine.core.text import capital
from engine.kit import Character, Content, content, key
from engine.script.vocabulary import Refers, Tag

CardId = Annotated[str, Refers("cards", "card")]
DeckId = Annotated[str, Refers("decks", "deck")]
MOST_HP = 5


@content
class Card(Step):
    """One kind of card. As a step, it runs when the card is kept and its victim lives."""

    name: str = key("The name that the player sees. Left out, its id.", default="")
    description: str = key("A short sentence on the card, such as what its `do` does.", default="")
    hp: int = key("The change in hit points: -1 for a hit.", default=0, low=-POOL, high=POOL)
    penalty: dict[Tag, int] = key(
        "Taken off rolls with each skill or tag, while it is kept.", default={}, low=1, high=POOL
    )

    @property
    def id(self) -> str:
        return str(self.path[-1])

    @property
    def title(self) -> str:
        return self.name or capital(self.id.rpartition(":")[2].replace("-", " ").replace("_", " "))

    @property
    def is_scripted(self) -> bool:
        return bool(self.do or self.decider or self.choices or self.exits())


@content
class Deck(Content):
    """A set of cards: a whole body, one part of one, or what a skill adds."""

    name: str = key("What the sheet calls it. Left out, its id.", default="")
    description: str = key("A sentence or two about it.", default="")
    cards: dict[CardId, int] = key("How many of each card.", default={}, low=0, high=POOL)
    made_of: tuple[DeckId, ...] = key(
        "Decks shuffled into it. Repeat an id for two.", default=(), spelt="parts"
    )
    skill: Tag = key("Everyone trained in this skill gets this deck as well.", default="")


@content
class BookKeys(Content):
    cards: dict[Id, Card] = key("The kinds of injury card.", default={})
    decks: dict[Id, Deck] = key("Sets of injury cards.", default={})


@content
class CharacterKeys(Content):
    decks: tuple[DeckId, ...] = key("The decks shuffled together as their own.", default=("human",))
    hp: int = key("Their hit points, which are at most 5.", default=MOST_HP, low=1)


@content
class ItemKeys(Content):
    cards: dict[CardId, int] = key(
        "Cards in the deck of whoever carries it.", default={}, low=0, high=POOL
    )


@content
class MonsterKeys(Content):
    draw: int = key(
        "Cards added to the draw for its blows. Fewer is worse.", default=0, low=-POOL, high=POOL
    )


def validate(adventure: Adventure) -> None:
    """Faults that show only when the adventure and the library have both been read."""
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
    # Where the system has an `hp` of its own, a larger one is fair, and is capped in play.
    if sum("hp" in keys_of(part) for part in adventure.rules.parts[Character]) > 1:
        return
    for character in adventure.book.characters.values():
        if (character.part(CharacterKeys).hp or 0) > MOST_HP:
            message = f"with the injury deck, a character has at most {MOST_HP} hit points"
            reader.fault((*character.path, "hp"), message, "range")
