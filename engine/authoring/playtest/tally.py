"""Counts over many games. Their size depends on the adventure, never on the number of games."""

from collections import Counter
from typing import NamedTuple

from attrs import Factory, define, fields

from engine.core.faults import KeyPath

# What stands in place of an ending's id for a game that has none.
UNFINISHED = ""


class Outcome(NamedTuple):
    party: tuple[str, ...]
    difficulty: str
    ending: str


class Fall(NamedTuple):
    scene: str
    fate: str
    # The kinds of monster to blame. None outside a fight.
    monsters: tuple[str, ...]


@define
class Trouble:
    """The first of the games that went wrong in one way."""

    run: int
    scene: str
    message: str
    code: str
    sites: list[KeyPath] = Factory(list)


@define
class Tally:
    outcomes: Counter[Outcome] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    # The games in which each scene was entered, and each choice was taken.
    scenes: Counter[str] = Factory(Counter)
    choices: Counter[str] = Factory(Counter)
    falls: Counter[Fall] = Factory(Counter)
    # Both by scene and code. Games that never end are one kind, wherever they were stopped.
    troubled: Counter[tuple[str, str]] = Factory(Counter)
    troubles: dict[tuple[str, str], Trouble] = Factory(dict)

    def note(self, kind: tuple[str, str], trouble: Trouble) -> None:
        if kind not in self.troubles or trouble.run < self.troubles[kind].run:
            self.troubles[kind] = trouble

    def add(self, other: "Tally") -> None:
        for field in fields(Tally):
            if isinstance(counts := getattr(self, field.name), Counter):
                counts.update(getattr(other, field.name))
        for kind, trouble in other.troubles.items():
            self.note(kind, trouble)
