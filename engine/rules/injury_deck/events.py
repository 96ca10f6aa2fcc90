"""The injury deck's events."""

from collections.abc import Mapping

from engine.kit import AboutMember, counted, event
from engine.rules.injury_deck.keys import CardId


@event
class CardsDrawn(AboutMember):
    tone = "harm"
    cards: list[str]
    names: list[str]
    hp: int
    # What the source of the blow added to the draw.
    draw: int
    # Whether the deck ran out, and the discards became a new one.
    shuffled: bool

    def sentence(self, name: str) -> str:
        first = "The deck runs out, and the discards are shuffled. " if self.shuffled else ""
        drawn = counted(len(self.cards), "card")
        if len(self.cards) < self.hp + self.draw:
            drawn += " (all there are)"
        elif self.draw:
            floor = ", never below 1" if self.hp + self.draw < 1 else ""
            drawn += f" ({counted(self.hp, 'hit point')}, {self.draw:+} for this blow{floor})"
        return f"{first}{name} draws {drawn}: {', '.join(self.names)}."

    def in_short(self) -> str:
        return f"{'Reshuffles, and draws' if self.shuffled else 'Draws'} {', '.join(self.names)}."


@event
class CardKept(AboutMember):
    card: CardId
    name: str
    # The character's whole penalty now, for each tag that this card adds to.
    penalties: dict[str, int]

    def sentence(self, name: str) -> str:
        now = f" (now {penalty_text(self.penalties)})" if self.penalties else ""
        return f"{name} keeps: {self.name}{now}."


@event
class CardDiscarded(AboutMember):
    tone = "boon"
    card: CardId
    name: str

    def sentence(self, name: str) -> str:
        return f"{name} discards a kept card: {self.name}."


@event
class DeckChanged(AboutMember):
    """An item has brought its cards, or taken them away."""

    item: str
    name: str
    change: int

    def sentence(self, name: str) -> str:
        way, cards = "into" if self.change > 0 else "out of", counted(abs(self.change), "card")
        return f"{self.name}: {cards} {way} {name}'s deck."


@event
class HitPointsLost(AboutMember):
    tone = "harm"
    amount: int
    hp: int

    def sentence(self, name: str) -> str:
        points = counted(self.amount, "hit point")
        return f"{name} loses {points}, and has {self.hp or 'none'} left."


@event
class HitPointsRegained(AboutMember):
    tone = "boon"
    amount: int
    hp: int

    def sentence(self, name: str) -> str:
        points = counted(self.amount, "hit point")
        return f"{name} regains {points}, and has {self.hp}."


def penalty_text(penalties: Mapping[str, int]) -> str:
    return ", ".join(f"-{amount} {tag}" for tag, amount in penalties.items())
