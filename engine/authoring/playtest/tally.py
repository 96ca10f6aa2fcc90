"""Counts over many games. Their size depends on the adventure, never on the number of games."""

from collections import Counter
from typing import NamedTuple

from attrs import Factory, define, evolve, fields

from engine.adventure.model import Adventure
from engine.core.faults import KeyPath

# What stands in place of an ending's id for a game that has none.
UNFINISHED = ""
ENDLESS = "endless"
PUSHED, ACCEPTED, RIGHT, WRONG = "pushed", "accepted", "right answer", "wrong answer"
# Where a push or an input is written, and which of those ways it was answered in.
Reply = tuple[KeyPath, str]


def kind_of(adventure: Adventure, ending: str) -> str:
    if ending == UNFINISHED:
        return "unfinished"
    scene = adventure.scenes.get(ending)
    return (scene and scene.ending) or "defeat"


class Outcome(NamedTuple):
    party: tuple[str, ...]
    difficulty: str
    ending: str


class CaseOutcome(NamedTuple):
    """How a game ended, under its whole case or under one secret's value."""

    secrets: tuple[tuple[str, str], ...]
    ending: str


class Fall(NamedTuple):
    scene: str
    fate: str
    # The kinds of monster to blame. None outside a fight.
    monsters: tuple[str, ...]


class Measure(NamedTuple):
    """One thing that is counted of the fights in a scene, such as ("rounds", 3)."""

    scene: str
    # One of the names in `fights.Fought`.
    what: str
    value: str | int


@define
class Trouble:
    """The first of the games that went wrong in one way, and how many did."""

    run: int
    scene: str
    message: str
    code: str
    sites: list[KeyPath] = Factory(list)
    runs: int = 1


@define
class Tally:
    outcomes: Counter[Outcome] = Factory(Counter)
    cases: Counter[CaseOutcome] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    # The games in which each scene was entered, and each choice was taken.
    scenes: Counter[str] = Factory(Counter)
    choices: Counter[str] = Factory(Counter)
    replies: Counter[Reply] = Factory(Counter)
    falls: Counter[Fall] = Factory(Counter)
    fights: Counter[Measure] = Factory(Counter)
    # By scene and code. Games that never end are one kind, wherever they were stopped.
    troubles: dict[tuple[str, str], Trouble] = Factory(dict)

    def note(self, trouble: Trouble) -> None:
        kind = ("" if trouble.code == ENDLESS else trouble.scene, trouble.code)
        if known := self.troubles.get(kind):
            first = trouble if trouble.run < known.run else known
            trouble = evolve(first, runs=known.runs + trouble.runs)
        self.troubles[kind] = trouble

    def add(self, other: "Tally") -> None:
        for field in fields(Tally):
            if isinstance(counts := getattr(self, field.name), Counter):
                counts.update(getattr(other, field.name))
        for trouble in other.troubles.values():
            self.note(trouble)
