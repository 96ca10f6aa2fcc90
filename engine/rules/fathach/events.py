"""Fathach's events."""

from typing import Annotated

from engine.core.text import percent
from engine.kit import AboutMember, State, Told, counted, event
from engine.rules.fathach.keys import REACTIONS

_MOODS = {
    "hostile": "There will be a fight.",
    "wary": "A surprise attack would gain nothing.",
}


@event
class Reacted(Told):
    reaction: Annotated[str, REACTIONS]

    def describe(self, state: State) -> str:
        return f"The reaction is {self.reaction}. {_MOODS.get(self.reaction, '')}".strip()


@event
class FightPriced(Told):
    """What a fight would cost, and the chances if everyone takes the approach with most dice."""

    prices: list[str]
    dice: int
    # The chances of affording the death of every monster, and of affording everything.
    kill: float
    everything: float
    total: int

    def describe(self, state: State) -> str:
        chances = (
            f"With {counted(self.dice, 'die', 'dice')}: {percent(self.kill)} to afford the kill, "
            f"{percent(self.everything)} to afford everything ({self.total})."
        )
        lines = [f"- {price}" for price in self.prices]
        return "\n".join(["The price of a fight, in successes:", *lines, chances])


@event
class ConsequenceCameTrue(Told):
    tone = "harm"
    consequence: str
    name: str

    def describe(self, state: State) -> str:
        return f"Unpaid: {self.name}{'' if self.name.endswith(tuple('.!?')) else '.'}"


@event
class MemberScared(AboutMember):
    tone = "harm"

    def sentence(self, name: str) -> str:
        return f"{name} is Scared."


@event
class MemberCalmed(AboutMember):
    tone = "boon"

    def sentence(self, name: str) -> str:
        return f"{name} is steady again."
