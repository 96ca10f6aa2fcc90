"""What is settled before a game starts."""

from typing import Any

from attrs import Factory, define

from engine.adventure.model import Adventure
from engine.adventure.secrets import unknown_case
from engine.adventure.validate import unknown_difficulty
from engine.core import limits
from engine.core.dice.chance import SEEDS, Stream
from engine.core.faults import WrongCall, did_you_mean
from engine.core.state import State
from engine.core.text import listed
from engine.story.secrets import deal


@define(kw_only=True)
class Setup:
    seed: int
    # Who the player has already picked: ready-made characters, or keys of `guests`.
    characters: list[str] = Factory(list)
    # The player's own characters, each as a [characters.ID] table.
    guests: dict[str, dict[str, Any]] = Factory(dict)
    # The definitions of what the guests own, by section and id.
    gear: dict[str, dict[str, dict[str, Any]]] = Factory(dict)
    # The items that each guest could not bring. They are still theirs when they are kept again.
    left_behind: dict[str, list[str]] = Factory(dict)
    # Each guest's own skill for any that the adventure calls something else.
    matches: dict[str, dict[str, str]] = Factory(dict)
    # Marks that the party starts with, for trying a sequel: "ID", or "2:ID" for its second member.
    marks: list[str] = Factory(list)
    # The secrets that an author has fixed. The seed deals the rest.
    secrets: dict[str, str] = Factory(dict)
    difficulty: str = ""
    faces: list[int] = Factory(list)
    asks_dice: bool = False
    ironman: bool = False
    # Another first scene than the adventure's, for debugging.
    start: str = ""

    def vet(self, adventure: Adventure) -> None:
        """Raise WrongCall if this will not do for the adventure."""
        if not -SEEDS <= self.seed < SEEDS:
            raise WrongCall("the seed must be under 2**63")
        if self.start and self.start not in adventure.scenes:
            hint = did_you_mean(self.start, adventure.scenes)
            raise WrongCall(f"there is no scene '{self.start}'{hint}")
        if problem := unknown_difficulty(adventure, self.difficulty):
            raise WrongCall(problem)
        if problem := unknown_case(adventure.book.secrets, self.secrets):
            raise WrongCall(problem)
        if any(not 1 <= face <= limits.INTEGER for face in self.faces):
            raise WrongCall("a die's face is a whole number from 1 up")
        known = dict.fromkeys([*playable(adventure), *adventure.about.party, *self.guests])
        for name in self.characters:
            if name not in known:
                hint = did_you_mean(name, known) or f"; choose {listed(known, 'or') or 'none'}"
                raise WrongCall(f"there is no character '{name}' to play{hint}")
        size = adventure.party_size
        if len(set(self.characters)) < len(self.characters):
            raise WrongCall("the same character is named twice")
        if len(self.characters) > size:
            raise WrongCall(f"too many characters: this adventure is for a party of {size}")

    def first_state(self, adventure: Adventure) -> State:
        default = adventure.about.difficulty or next(iter(adventure.rules.difficulties), "")
        return State(
            difficulty=self.difficulty or default,
            vars=dict(adventure.vars),
            secrets=deal(adventure, self.seed) | self.secrets,
            dice=Stream.of(self.seed, "dice"),
            picks=Stream.of(self.seed, "picks"),
            wording=Stream.of(self.seed, "wording"),
            faces=list(self.faces),
            asks_dice=self.asks_dice,
        )


def playable(adventure: Adventure) -> list[str]:
    return [name for name, character in adventure.book.characters.items() if character.playable]
