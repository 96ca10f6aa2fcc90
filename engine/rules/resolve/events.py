"""Resolve's events."""

from engine.core.text import listed
from engine.kit import AboutMember, State, Told, counted, event
from engine.rules.resolve.tables import title


@event
class _PointsChanged(AboutMember):
    """Hit points or Resolve. The tone says whether they fell or rose."""

    # What one is called, and several.
    unit = ("hit point", "hit points")
    amount: int
    left: int

    def sentence(self, name: str) -> str:
        points = counted(self.amount, *self.unit)
        if self.tone == "boon":
            return f"{name} regains {points}, and has {self.left}."
        return f"{name} loses {points}{f', and has {self.left} left' if self.left else ''}."

    def in_short(self) -> str:
        sign = "+" if self.tone == "boon" else "-"
        return f"{sign}{counted(self.amount, *self.unit)}, now {self.left}."


class HitPointsLost(_PointsChanged):
    tone = "harm"


class HitPointsRestored(_PointsChanged):
    tone = "boon"


class ResolveLost(_PointsChanged):
    tone, unit = "harm", ("Resolve", "Resolve")


class ResolveRestored(_PointsChanged):
    tone, unit = "boon", ("Resolve", "Resolve")


@event
class Bloodied(AboutMember):
    tone = "harm"

    def sentence(self, name: str) -> str:
        return f"{name} is bloodied: -1 on every d20."

    def in_short(self) -> str:
        return "Bloodied: -1 on every d20."


@event
class Panicked(AboutMember):
    tone = "harm"
    # False with nowhere to run.
    runs: bool

    def sentence(self, name: str) -> str:
        # Where they go is told next: a scene's `panic` step may keep them where they are.
        how = "" if self.runs else " with nowhere to run, and will lose an action"
        return f"{name} panics{how}."


@event
class SkillLearned(AboutMember):
    """A pick made in play, with the player's own account of it."""

    tone = "boon"
    skill: str
    account: str

    def sentence(self, name: str) -> str:
        return f"{name} turns out to know {title(self.skill)}: {self.account}"

    def briefly(self, state: State) -> None:
        """The player's own words have a line to themselves."""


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
