"""Hit points: armour, wounds, being bloodied, and healing. A wound module takes most of it over."""

from engine import kit
from engine.kit import Handlers, Member, Play, take_out
from engine.rules.resolve import armour, events, tables
from engine.rules.resolve.sheet import sheet_of

handlers = Handlers()


def keeps_the_body(play: Play) -> bool:
    return all(module.role != "wounds" for module in play.adventure.rules.modules)


def is_bloodied(play: Play, member: Member) -> bool:
    left, most = play.request(kit.BodyTrack(member))
    return 2 * left <= most


@handlers.resolves(kit.Blow)
def armour_takes_its_share(play: Play, blow: kit.Blow) -> None:
    victim = blow.victim
    if blow.amount <= 0 or victim.fate:
        return
    kind = armour.worn(play, victim)
    stopped = min(blow.amount, tables.ARMOUR[kind]) if blow.resist else 0
    if stopped:
        share = "all of it" if stopped == blow.amount else stopped
        play.remark(
            f"{victim.name}'s {tables.title(kind).lower()} stops {share}.", kit.Brief(victim.name)
        )
    if stopped < blow.amount:
        play.request(kit.HurtBody(blow, blow.amount - stopped))


@handlers.resolves(kit.HurtBody)
def lose_hit_points(play: Play, hurt: kit.HurtBody) -> None:
    victim = hurt.blow.victim
    sheet, was_bloodied = sheet_of(victim), is_bloodied(play, victim)
    sheet.hp = max(0, sheet.hp - hurt.through)
    turns_bloodied = not was_bloodied and is_bloodied(play, victim)
    play.emit(events.HitPointsLost(victim.id, hurt.through, sheet.hp))
    if not sheet.hp:
        take_out(play, victim, "dead")
    elif turns_bloodied and is_bloodied(play, victim):
        play.emit(events.Bloodied(victim.id))
    play.emit(kit.Wounded(hurt.blow))


@handlers.resolves(kit.HealBody)
@handlers.resolves(kit.TreatBody)
def heal(play: Play, request: kit.HealBody | kit.TreatBody) -> None:
    sheet = sheet_of(request.member)
    gain = min(request.amount, sheet.max_hp - sheet.hp)
    if gain > 0 and request.member.fate != "dead":
        sheet.hp += gain
        play.emit(events.HitPointsRestored(request.member.id, gain, sheet.hp))


@handlers.hears(kit.MemberRevived)
def come_round(play: Play, revived: kit.MemberRevived) -> None:
    sheet = sheet_of(play.state.cast[revived.who])
    sheet.hp = max(sheet.hp, min(1, sheet.max_hp))
    sheet.resolve = max(sheet.resolve, 1)


@handlers.resolves(kit.NeedsTreatment)
def is_hurt(play: Play, request: kit.NeedsTreatment) -> bool:
    sheet = sheet_of(request.member)
    return sheet.hp < sheet.max_hp


@handlers.resolves(kit.BodyTrack)
def hit_points(play: Play, request: kit.BodyTrack) -> tuple[int, int]:
    sheet = sheet_of(request.member)
    return sheet.hp, sheet.max_hp


@handlers.resolves(kit.ReadBody)
def read_hit_points(play: Play, request: kit.ReadBody) -> list[kit.Gauge]:
    sheet = sheet_of(request.member)
    note = "bloodied" if sheet.hp and is_bloodied(play, request.member) else ""
    return [points_gauge("HP", sheet.hp, sheet.max_hp, note)]


def points_gauge(name: str, left: int, most: int, note: str) -> kit.Gauge:
    reading = f"{left} of {most}, {note}" if note else f"{left} of {most}"
    return kit.Gauge(name, reading, f"{left}/{most}", left, most, left, 1 - left / max(most, 1))
