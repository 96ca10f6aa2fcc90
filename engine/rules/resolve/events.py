"""Resolve's events."""

from engine.core.events import Told, event
from engine.core.state import State
from engine.core.text import counted, listed
from engine.rules.resolve.tables import title


@event
class HitPointsLost(Told):
    tone = "harm"
    who: str
    amount: int
    left: int

    def describe(self, state: State) -> str:
        left = f", and has {self.left} left" if self.left else ""
        return f"{state.name_of(self.who)} loses {counted(self.amount, 'hit point')}{left}."


@event
class HitPointsRestored(Told):
    tone = "boon"
    who: str
    amount: int
    left: int

    def describe(self, state: State) -> str:
        gain = counted(self.amount, "hit point")
        return f"{state.name_of(self.who)} regains {gain}, and has {self.left}."


@event
class Bloodied(Told):
    tone = "harm"
    who: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} is bloodied: -1 on every d20."


@event
class ResolveLost(Told):
    tone = "harm"
    who: str
    amount: int
    left: int

    def describe(self, state: State) -> str:
        left = f", and has {self.left} left" if self.left else ""
        return f"{state.name_of(self.who)} loses {self.amount} Resolve{left}."


@event
class ResolveRestored(Told):
    tone = "boon"
    who: str
    amount: int
    left: int

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} regains {self.amount} Resolve, and has {self.left}."


@event
class Panicked(Told):
    tone = "harm"
    who: str
    # False with nowhere to run.
    runs: bool

    def describe(self, state: State) -> str:
        # Where they go is told next: a scene's `panic` step may keep them where they are.
        how = "" if self.runs else " with nowhere to run, and will lose an action"
        return f"{state.name_of(self.who)} panics{how}."


@event
class SkillLearned(Told):
    """A pick made in play, with the player's own account of it."""

    tone = "boon"
    who: str
    skill: str
    account: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} turns out to know {title(self.skill)}: {self.account}"


@event
class FaithShared(Told):
    tone = "boon"
    who: str
    allies: list[str]
    each: int

    def describe(self, state: State) -> str:
        allies = listed(map(state.name_of, self.allies))
        share = "each to" if len(self.allies) > 1 else "to"
        return (
            f"{state.name_of(self.who)}'s Faith gives up to {self.each} Resolve {share} {allies}."
        )


@event
class InitiativeSettled(Told):
    order: list[str]

    def describe(self, state: State) -> str:
        return f"Order of turns: {', '.join(self.order)}."
