"""What the injury deck remembers about a character, and their hit points rising and falling."""

from attrs import Factory, define

from engine.kit import Handlers, Member, Play, Sheet
from engine.rules.injury_deck.events import HitPointsLost, HitPointsRegained
from engine.rules.injury_deck.keys import MOST_HP, CharacterKeys
from engine.story.contract.body import BodyTrack, HealBody, NeedsTreatment, TreatBody
from engine.story.contract.events import MemberRevived, Mustered
from engine.story.party import take_out

handlers = Handlers()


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


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    keys = mustered.character.part(CharacterKeys)
    hp = min(keys.hp, MOST_HP)
    mustered.member.add(Body(hp, hp, list(keys.decks)))


def change_hp(play: Play, member: Member, change: int) -> None:
    """Only `revive()` helps the dead."""
    body = body_of(member)
    change = max(-body.hp, min(change, body.most - body.hp))
    if change and body.hp:
        body.hp += change
        told = HitPointsRegained if change > 0 else HitPointsLost
        play.emit(told(member.id, abs(change), body.hp))
        if not body.hp:
            take_out(play, member, "dead")


@handlers.resolves(HealBody)
@handlers.resolves(TreatBody)
def heal(play: Play, request: HealBody | TreatBody) -> None:
    change_hp(play, request.member, max(request.amount, 0))


@handlers.resolves(NeedsTreatment)
def is_hurt(play: Play, request: NeedsTreatment) -> bool:
    body = body_of(request.member)
    return body.hp < body.most


@handlers.resolves(BodyTrack)
def track(play: Play, request: BodyTrack) -> tuple[int, int]:
    body = body_of(request.member)
    return body.hp, body.most


@handlers.hears(MemberRevived)
def revive(play: Play, revived: MemberRevived) -> None:
    body = body_of(play.state.cast[revived.who])
    body.hp = max(body.hp, 1)
