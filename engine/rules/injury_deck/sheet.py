"""What the injury deck remembers about a character, and their hit points rising and falling."""

from attrs import Factory, define

from engine import kit
from engine.kit import Handlers, Member, Play, Sheet, take_out
from engine.rules.injury_deck.events import HitPointsLost, HitPointsRegained
from engine.rules.injury_deck.keys import MOST_HP, CharacterKeys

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

    def misfit(self) -> str:
        fits = 0 <= self.hp <= self.most and self.most > 0
        return "" if fits else f"a character cannot have {self.hp} of {self.most} hit points"

    def penalty(self, tag: str) -> int:
        return sum(kept.penalty.get(tag, 0) for kept in self.kept)


def body_of(member: Member) -> Body:
    return member.sheet(Body)


@handlers.hears(kit.Mustered)
def start_sheet(play: Play, mustered: kit.Mustered) -> None:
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


@handlers.resolves(kit.HealBody)
@handlers.resolves(kit.TreatBody)
def heal(play: Play, request: kit.HealBody | kit.TreatBody) -> None:
    change_hp(play, request.member, max(request.amount, 0))


@handlers.resolves(kit.NeedsTreatment)
def is_hurt(play: Play, request: kit.NeedsTreatment) -> bool:
    body = body_of(request.member)
    return body.hp < body.most


@handlers.resolves(kit.BodyTrack)
def track(play: Play, request: kit.BodyTrack) -> tuple[int, int]:
    body = body_of(request.member)
    return body.hp, body.most


@handlers.hears(kit.MemberRevived)
def revive(play: Play, revived: kit.MemberRevived) -> None:
    body = body_of(play.state.cast[revived.who])
    body.hp = max(body.hp, 1)


@handlers.hears(kit.LastingHarm)
def wounds_last(play: Play, harm: kit.LastingHarm) -> None:
    """A card that still has a penalty is this module's severe condition."""
    words = f"A lasting injury, from {play.adventure.title}."
    harm.found.extend((kept.name, words) for kept in body_of(harm.member).kept if kept.penalty)
