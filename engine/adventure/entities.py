"""The model of what a story is about: characters, items, monsters, clues and marks."""

from typing import Annotated, Any

from engine.adventure.moves import Move
from engine.adventure.passages import Handout
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import NewMark
from engine.adventure.schema.reader import Reader
from engine.adventure.schema.reading import converter
from engine.adventure.secrets import RulesOut
from engine.adventure.steps import Use, bad_id
from engine.core.faults import KeyPath
from engine.core.text import is_id
from engine.script.vocabulary import ItemId, MarkId


@content
class Thing(Content):
    name: str = key("The name that the player sees.")
    description: str = key("A sentence or two about it.", default="")

    @property
    def id(self) -> str:
        return str(self.path[-1])


@content
class Mark(Thing):
    """A scar, a deed or a debt, which a character takes to every later adventure."""


def _marks(reader: Reader, value: object, path: KeyPath) -> Any:
    """Ids of the adventure's own marks, or the definitions that a character's file holds."""
    if not isinstance(value, dict):
        return dict.fromkeys(converter(tuple[MarkId, ...], 0, 0)(reader, value, path))
    for name in (name for name in value if not is_id(name)):
        reader.fault((*path, name), bad_id(name), "bad-id", at_key=True)
    return converter(dict[str, Mark], 0, 0)(reader, value, path)


_MARKS = Form("marks", _marks, Mark, lambda: (MarkId, dict[NewMark, Mark]))


@content
class Exploit(Content):
    """An adventure that a character has come through."""

    adventure: str = key("Its title.")
    ending: str = key("The title of the ending that they reached.", default="")
    outcome: str = key("That ending's kind, such as `victory`.", default="", prose=False)
    date: str = key("When it was played, as text.", default="")
    game: str = key("The id of that game, which is filled in for you.", default="", prose=False)


@content
class Character(Thing):
    """Someone who can be in the party."""

    background: str = key("What they do, in a few words.", default="")
    items: tuple[ItemId, ...] = key("What they carry. Repeat an id for several.", default=())
    marks: Annotated[dict[str, Mark | None], _MARKS] = key(
        "The marks that they start with.", default={}
    )
    history: tuple[Exploit, ...] = key("Their earlier adventures, in order.", default=())
    auto: bool = key("They take their own turns in a fight.", default=False)
    playable: bool = key("False for a companion who cannot be picked at the start.", default=True)


@content
class Item(Thing):
    """Something that can be carried."""

    use: Use | None = key("A step offered as `use ITEM`.", default=None)


@content
class Monster(Thing):
    """Something that can be fought."""

    moves: tuple[Move, ...] = key("What it may do in place of its attack.", default=())
    immune: bool = key("It cannot be attacked, only wounded by wound().", default=False)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        first: dict[str, Move] = {}
        for move in self.moves:
            if move.id and first.setdefault(move.id, move) is not move:
                reader.twice((*move.path, "id"), (*first[move.id].path, "id"), move.id)


@content
class Clue(Content):
    """Something that can be discovered."""

    name: str = key("The name that the player sees.")
    description: Handout = key("What it says, which the player can read again.", default=())
    rules_out: RulesOut = key("The values of each secret that it shows to be false.", default={})
