"""Stamina: the keys and the sheet that hold it, losing it, and getting it back."""

from engine import kit
from engine.kit import Content, Handlers, Member, Play, Sheet, content, define, key
from engine.rules.blood_loss.events import StaminaLost, StaminaRestored

handlers = Handlers()


@content
class CharacterKeys(Content):
    stamina: int = key("What they can lose before they die.", default=20, low=1)


@content
class MonsterKeys(Content):
    bleed: int = key("The bleed points that each of its wounds adds.", default=0, low=0)


@define
class Blood(Sheet):
    key = "blood-loss"
    stamina: int
    most: int
    bleed: int = 0


def blood_of(member: Member) -> Blood:
    return member.sheet(Blood)


@handlers.hears(kit.Mustered)
def start_sheet(play: Play, mustered: kit.Mustered) -> None:
    stamina = mustered.character.part(CharacterKeys).stamina
    mustered.member.add(Blood(stamina, stamina))


def drain(play: Play, member: Member, amount: int, turns: int = 0) -> None:
    """`turns` are the turns of bleeding that took it, or none for a wound's own damage."""
    blood = blood_of(member)
    amount = min(amount, blood.stamina)
    blood.stamina -= amount
    play.emit(StaminaLost(member.id, amount, blood.stamina, turns))
    if not blood.stamina:
        blood.bleed = 0
        kit.take_out(play, member, "dead")


def restore(play: Play, member: Member, amount: int) -> None:
    """Only `revive()` helps the dead."""
    blood = blood_of(member)
    if blood.stamina and (amount := min(amount, blood.most - blood.stamina)) > 0:
        blood.stamina += amount
        play.emit(StaminaRestored(member.id, amount, blood.stamina))


@handlers.resolves(kit.HealBody)
def heal(play: Play, request: kit.HealBody) -> None:
    restore(play, request.member, request.amount)


@handlers.resolves(kit.BodyTrack)
def track(play: Play, request: kit.BodyTrack) -> tuple[int, int]:
    blood = blood_of(request.member)
    return blood.stamina, blood.most


@handlers.hears(kit.MemberRevived)
def revive(play: Play, revived: kit.MemberRevived) -> None:
    blood = blood_of(play.state.cast[revived.who])
    blood.stamina = max(blood.stamina, 1)
