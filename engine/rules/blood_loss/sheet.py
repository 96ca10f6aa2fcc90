"""What blood loss remembers about a character."""

from attrs import define

from engine.core.state import Member, Sheet


@define
class Blood(Sheet):
    key = "blood-loss"
    stamina: int
    most: int
    bleed: int = 0


def blood_of(member: Member) -> Blood:
    return member.sheet(Blood)
