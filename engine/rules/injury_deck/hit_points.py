"""Hit points: starting with them, losing them and getting them back."""

from engine.core.bus import Handlers
from engine.core.state import Member
from engine.rules.injury_deck.events import HitPointsLost, HitPointsRegained
from engine.rules.injury_deck.keys import MOST_HP, CharacterKeys
from engine.rules.injury_deck.sheet import Body, body_of
from engine.story.contract.body import BodyTrack, HealBody, NeedsTreatment, TreatBody
from engine.story.contract.events import MemberRevived, Mustered
from engine.story.party import take_out
from engine.story.play import Play

handlers = Handlers()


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
