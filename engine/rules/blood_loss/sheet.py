"""What blood loss adds to an adventure's tables, and what it remembers about a character."""

from engine.kit import Content, Member, Sheet, content, define, key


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
