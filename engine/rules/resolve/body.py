"""Hit points: armour, wounds, being bloodied, and healing. A wound module takes most of it over."""

from engine.kit import Handlers, Member, Play
from engine.rules.resolve.armour import worn
from engine.rules.resolve.events import Bloodied, HitPointsLost, HitPointsRestored
from engine.rules.resolve.sheet import sheet_of
from engine.rules.resolve.tables import ARMOUR, title
from engine.story.contract.body import (
    Blow,
    BodyTrack,
    HealBody,
    HurtBody,
    NeedsTreatment,
    TreatBody,
    Wounded,
)
from engine.story.contract.events import MemberRevived
from engine.story.contract.requests import Gauge, ReadBody
from engine.story.party import take_out

handlers = Handlers()


def keeps_the_body(play: Play) -> bool:
    return all(module.role != "wounds" for module in play.adventure.rules.modules)


def is_bloodied(play: Play, member: Member) -> bool:
    left, most = play.request(BodyTrack(member))
    return 2 * left <= most


@handlers.resolves(Blow)
def armour_takes_its_share(play: Play, blow: Blow) -> None:
    victim = blow.victim
    if blow.amount <= 0 or victim.fate:
        return
    kind = worn(play, victim)
    stopped = min(blow.amount, ARMOUR[kind]) if blow.resist else 0
    if stopped:
        share = "all of it" if stopped == blow.amount else stopped
        play.remark(f"{victim.name}'s {title(kind).lower()} stops {share}.")
    if stopped < blow.amount:
        play.request(HurtBody(blow, blow.amount - stopped))


@handlers.resolves(HurtBody)
def lose_hit_points(play: Play, hurt: HurtBody) -> None:
    victim = hurt.blow.victim
    sheet, was_bloodied = sheet_of(victim), is_bloodied(play, victim)
    sheet.hp = max(0, sheet.hp - hurt.through)
    play.emit(HitPointsLost(victim.id, hurt.through, sheet.hp))
    if not sheet.hp:
        take_out(play, victim, "dead")
    elif not was_bloodied and is_bloodied(play, victim):
        play.emit(Bloodied(victim.id))
    play.emit(Wounded(hurt.blow))


@handlers.resolves(HealBody)
@handlers.resolves(TreatBody)
def heal(play: Play, request: HealBody | TreatBody) -> None:
    sheet = sheet_of(request.member)
    gain = min(request.amount, sheet.max_hp - sheet.hp)
    if gain > 0 and request.member.fate != "dead":
        sheet.hp += gain
        play.emit(HitPointsRestored(request.member.id, gain, sheet.hp))


@handlers.hears(MemberRevived)
def come_round(play: Play, revived: MemberRevived) -> None:
    sheet = sheet_of(play.state.cast[revived.who])
    sheet.hp = max(sheet.hp, min(1, sheet.max_hp))
    sheet.resolve = max(sheet.resolve, 1)


@handlers.resolves(NeedsTreatment)
def is_hurt(play: Play, request: NeedsTreatment) -> bool:
    sheet = sheet_of(request.member)
    return sheet.hp < sheet.max_hp


@handlers.resolves(BodyTrack)
def hit_points(play: Play, request: BodyTrack) -> tuple[int, int]:
    sheet = sheet_of(request.member)
    return sheet.hp, sheet.max_hp


@handlers.resolves(ReadBody)
def read_hit_points(play: Play, request: ReadBody) -> list[Gauge]:
    sheet = sheet_of(request.member)
    note = "bloodied" if sheet.hp and is_bloodied(play, request.member) else ""
    return [points_gauge("HP", sheet.hp, sheet.max_hp, note)]


def points_gauge(name: str, left: int, most: int, note: str) -> Gauge:
    reading = f"{left} of {most}, {note}" if note else f"{left} of {most}"
    return Gauge(name, reading, f"{left}/{most}", left, most, left, 1 - left / max(most, 1))
