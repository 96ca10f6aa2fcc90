"""What the injury deck remembers about a character."""

from attrs import Factory, define

from engine.core.state import Member, Sheet


@define
class Kept:
    """A card in front of the character. It has its own penalty, so an edit cannot change it."""

    card: str
    name: str
    penalty: dict[str, int] = Factory(dict)
    # The slot that it came out of. Empty once the item that brought it is gone.
    slot: str = ""


@define
class Body(Sheet):
    """The deck itself is not stored: it is all the character's cards, less those counted here.

    Cards are counted by slot, which is "SOURCE/CARD", so that an item can take back its own.
    """

    key = "injury-deck"
    hp: int
    most: int
    decks: list[str] = Factory(list)
    hand: list[str] = Factory(list)
    discards: dict[str, int] = Factory(dict)
    kept: list[Kept] = Factory(list)

    def penalty(self, tag: str) -> int:
        return sum(kept.penalty.get(tag, 0) for kept in self.kept)


def body_of(member: Member) -> Body:
    return member.sheet(Body)
