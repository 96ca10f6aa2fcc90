"""What Resolve remembers about a character and about a fight."""

from attrs import Factory, define

from engine.core import limits
from engine.core.state import Fight
from engine.kit import Member, Sheet
from engine.rules.resolve.tables import ARMOUR, DAMAGE, LANGUAGE


@define(kw_only=True)
class Adventurer(Sheet):
    key = "resolve"
    calling: str
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    perception: int
    willpower: int
    skills: list[str] = Factory(list)
    # Where each skill that was picked in play was learned, in the player's words.
    accounts: dict[str, str] = Factory(dict)
    armour: str = "none"
    # The armour that the player chose to wear. Empty means the heaviest to hand.
    wearing: str = ""
    # Both 0 while a wound module keeps the body's track.
    hp: int = 0
    max_hp: int = 0
    resolve: int = 0
    max_resolve: int = 0
    faith: bool = False

    @property
    def picks(self) -> int:
        """How many more skills can be picked."""
        return self.intelligence - len(self.skills)

    def misfit(self) -> str:
        if self.calling not in DAMAGE:
            return f"there is no class '{self.calling}'"
        if not 0 <= self.strength <= limits.POOL:
            return f"a strength of {self.strength} cannot be added to damage"
        return "" if self.armour in ARMOUR else f"there is no armour '{self.armour}'"

    def score(self, attribute: str) -> int:
        return int(getattr(self, attribute))

    def knows(self, skill: str) -> bool:
        """Any language will do for a check that names none."""
        if skill == LANGUAGE:
            return any(known.startswith(LANGUAGE) for known in self.skills)
        return skill in self.skills


@define
class Skirmish(Sheet):
    key = "resolve-fight"
    # By "party:ID" and "foe:ID".
    initiative: dict[str, int] = Factory(dict)
    # The late picks turned down in this fight, as "ID:skill".
    declined: list[str] = Factory(list)


def sheet_of(member: Member) -> Adventurer:
    return member.sheet(Adventurer)


def skirmish_of(fight: Fight) -> Skirmish:
    """Made when it is first needed, since a reaction can roll before the fight opens."""
    fight.add(skirmish := fight.sheet_or_blank(Skirmish))
    return skirmish
