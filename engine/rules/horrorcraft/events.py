"""Horrorcraft's events."""

from typing import Annotated

from engine.core.events import DETAIL, Record, Request
from engine.core.text import capital, lowered
from engine.kit import AboutMember, Brief, Member, State, Told, counted, event
from engine.rules.horrorcraft.sheet import INJURY, MADNESS

# Each takes three more successes than the one before.
SEVERITIES = ("none", "minor", "severe", "incapacitated", "fatal")
GaugeName = Annotated[str, (INJURY, MADNESS)]


@event
class FearAttack(Told, Request[None]):
    """Something frightful rolls its dice. What they score is Madness ticks."""

    tone, can_be_cancelled = "harm", True
    # A monster's id, or the scene's when the story itself does the frightening.
    source: str
    target: str
    dice: int
    name: str = ""
    resist: bool = True

    def describe(self, state: State) -> str:
        if self.name:
            return f"The sight of {lowered(self.name)} strikes at {state.name_of(self.target)}."
        return f"Fear strikes at {state.name_of(self.target)}."

    def briefly(self, state: State) -> Brief:
        """Its roll says as much."""
        return Brief(words="")


@event
class Madden(Request[None]):
    victim: Member
    ticks: int
    resist: bool = True


@event
class TickGained(AboutMember):
    tone = "harm"
    gauge: GaugeName
    ticks: int
    # The monster whose blow it was. It is for the rules, and stays out of the record.
    foe: str = ""

    def record(self, state: State) -> Record:
        return {name: value for name, value in super().record(state).items() if name != "foe"}

    def sentence(self, name: str) -> str:
        return f"{name} takes {counted(self.ticks, f'{capital(self.gauge)} tick')}."

    def in_short(self) -> str:
        return f"{counted(self.ticks, f'{capital(self.gauge)} tick')}."


@event
class TicksRemoved(AboutMember):
    tone = "boon"
    gauge: GaugeName
    ticks: int

    def sentence(self, name: str) -> str:
        return f"{name} sheds {counted(self.ticks, f'{capital(self.gauge)} tick')}."


@event
class LevelRose(AboutMember):
    """Its listener makes the threshold roll, before any more ticks land."""

    tone = "harm"
    gauge: GaugeName
    level: int
    # The monster whose attack did it.
    foe: str = ""

    def sentence(self, name: str) -> str:
        return f"{name}'s {capital(self.gauge)} rises to level {self.level}."

    def in_short(self) -> str:
        return f"{capital(self.gauge)} now {self.level}."


@event
class ThresholdRoll(AboutMember):
    """Its listener applies the result."""

    tone = "harm"
    gauge: GaugeName
    level: int
    successes: int
    severity: Annotated[str, SEVERITIES]
    stepped_up: bool
    shows_six: bool
    foe: str = ""

    def sentence(self, name: str) -> str:
        if self.severity == "none":
            return "No lasting harm."
        why = ", stepped up by the conditions already there" if self.stepped_up else ""
        return f"The result is {self.severity}{why}."

    def briefly(self, state: State) -> Brief:
        """The condition or the fate that follows says what came of it."""
        return Brief(words="No lasting harm." if self.severity == "none" else "", link=DETAIL)


@event
class ConditionGained(AboutMember):
    tone = "harm"
    gauge: GaugeName
    severity: Annotated[str, SEVERITIES[1:3]]
    name: str
    description: str
    effect: str

    def sentence(self, name: str) -> str:
        effect = f" ({self.effect})" if self.effect else ""
        return f"{name} suffers: {self.name}{effect}. {self.description}".strip()

    def in_short(self) -> str:
        effect = f" ({self.effect})" if self.effect else ""
        return f"{capital(self.severity)}: {self.name}{effect}."


@event
class ConditionRenewed(AboutMember):
    """It was held already, and is no worse. The result still counts towards a step up."""

    tone = "harm"
    gauge: GaugeName
    severity: Annotated[str, SEVERITIES[1:3]]
    name: str
    effect: str

    def sentence(self, name: str) -> str:
        effect = f" ({self.effect})" if self.effect else ""
        return (
            f"{name} still has: {self.name}{effect}. It counts as one more {self.severity} result."
        )

    def in_short(self) -> str:
        return f"{capital(self.severity)} again: {self.name}."


@event
class ConditionLifted(AboutMember):
    tone = "boon"
    name: str

    def sentence(self, name: str) -> str:
        return f"{name} recovers from: {self.name}."


@event
class XpGained(AboutMember):
    tone = "boon"
    xp: int

    def sentence(self, name: str) -> str:
        return f"{name} {'earns' if self.xp > 0 else 'loses'} {abs(self.xp)} XP."
