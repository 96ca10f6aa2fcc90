"""The injury deck's events."""

from collections.abc import Mapping

from engine.core.events import Told, event
from engine.core.state import State
from engine.core.text import counted


@event
class CardsDrawn(Told):
    tone = "harm"
    who: str
    cards: list[str]
    names: list[str]
    hp: int
    # What the source of the blow added to the draw.
    draw: int
    # Whether the deck ran out, and the discards became a new one.
    shuffled: bool

    def describe(self, state: State) -> str:
        first = "The deck runs out, and the discards are shuffled. " if self.shuffled else ""
        drawn = counted(len(self.cards), "card")
        if len(self.cards) < self.hp + self.draw:
            drawn += " (all there are)"
        elif self.draw:
            floor = ", never below 1" if self.hp + self.draw < 1 else ""
            drawn += f" ({counted(self.hp, 'hit point')}, {self.draw:+} for this blow{floor})"
        return f"{first}{state.name_of(self.who)} draws {drawn}: {', '.join(self.names)}."


@event
class CardKept(Told):
    who: str
    card: str
    name: str
    # The character's whole penalty now, for each tag that this card adds to.
    penalties: dict[str, int]

    def describe(self, state: State) -> str:
        now = f" (now {penalty_text(self.penalties)})" if self.penalties else ""
        return f"{state.name_of(self.who)} keeps: {self.name}{now}."


@event
class CardDiscarded(Told):
    tone = "boon"
    who: str
    card: str
    name: str

    def describe(self, state: State) -> str:
        return f"{state.name_of(self.who)} discards a kept card: {self.name}."


@event
class DeckChanged(Told):
    """An item has brought its cards, or taken them away."""

    who: str
    item: str
    name: str
    change: int

    def describe(self, state: State) -> str:
        way, cards = "into" if self.change > 0 else "out of", counted(abs(self.change), "card")
        return f"{self.name}: {cards} {way} {state.name_of(self.who)}'s deck."


@event
class HitPointsLost(Told):
    tone = "harm"
    who: str
    amount: int
    hp: int

    def describe(self, state: State) -> str:
        points = counted(self.amount, "hit point")
        return f"{state.name_of(self.who)} loses {points}, and has {self.hp or 'none'} left."


@event
class HitPointsRegained(Told):
    tone = "boon"
    who: str
    amount: int
    hp: int

    def describe(self, state: State) -> str:
        points = counted(self.amount, "hit point")
        return f"{state.name_of(self.who)} regains {points}, and has {self.hp}."


def penalty_text(penalties: Mapping[str, int]) -> str:
    return ", ".join(f"-{amount} {tag}" for tag, amount in penalties.items())
