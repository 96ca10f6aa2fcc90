"""The model of what a story is about: characters, items, monsters and clues."""

from engine.adventure.passages import Handout
from engine.adventure.schema.keys import Content, content, key
from engine.adventure.steps import Use
from engine.script.vocabulary import ItemId


@content
class Thing(Content):
    name: str = key("What the player sees it called.")
    description: str = key("A sentence or two about it.", default="")

    @property
    def id(self) -> str:
        return str(self.path[-1])


@content
class Character(Thing):
    """Someone who can be in the party."""

    background: str = key("What they do, in a few words.", default="")
    items: tuple[ItemId, ...] = key("What they carry. Repeat an id for several.", default=())
    playable: bool = key("False for a companion who cannot be picked at the start.", default=True)


@content
class Item(Thing):
    """Something that can be carried."""

    use: Use | None = key("A step offered as `use ITEM`.", default=None)


@content
class Monster(Thing):
    """Something that can be fought."""


@content
class Clue(Content):
    """Something that can be discovered."""

    name: str = key("What the player sees it called.")
    description: Handout = key("What it says, which the player can read again.", default=())
