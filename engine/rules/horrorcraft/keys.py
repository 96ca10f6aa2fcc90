"""What Horrorcraft adds to an adventure's tables."""

from typing import Any, Literal

from engine.adventure.schema.reader import Reader
from engine.adventure.steps import Step
from engine.core.limits import POOL
from engine.kit import Bonus, Content, Number, content, key
from engine.script.vocabulary import ItemId, Tag


@content
class CheckKeys(Content):
    skill: Tag = key("The skill whose dice are rolled. Any field can be one.")
    target: Number | None = key("The successes needed.", default=None)
    against: Number | None = key("The opponent's dice, in an opposed roll.", default=None)
    bonus: Bonus | None = key("Dice to add, or to take off if negative.", default=None)
    tags: tuple[Tag, ...] = key("The situation, for flaws and conditions.", default=())
    mythos: bool = key(
        "Rolls the Madness level instead of the skill, if that is more dice.", default=False
    )

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if ("target" in written) == ("against" in written):
            message = "a check needs a 'target' or an 'against', and not both"
            reader.fault(self.path, message, "conflict" if "target" in written else "missing-key")


@content
class Flaw(Content):
    """A weakness that drops a pool to 1 die."""

    name: str = key("The name that the player sees.")
    description: str = key("A sentence or two about it.", default="")
    tags: tuple[Tag, ...] = key("The skills and tags of the checks that it spoils.", default=())


@content
class CharacterKeys(Content):
    skills: dict[Tag, int] = key(
        "Dice for each skill. Others roll 3.", default={}, low=1, high=POOL
    )
    flaws: tuple[Flaw, ...] = key("Weaknesses. Each is worth 3 XP, for up to two.", default=())
    xp: int = key("Unspent XP.", default=0, low=0)


@content
class Special(Step):
    """A monster's special attack."""

    name: str = key("The condition that it leaves on the sheet.")
    description: str = key("A sentence or two about it.", default="")


@content
class MonsterKeys(Content):
    health: int = key("The damage that kills it.", low=1)
    attack: int = key("Its attack dice. Each success is a tick of Injury.", low=0, high=POOL)
    defense: int = key("Dice that cancel an attack's successes.", default=0, low=0, high=POOL)
    toughness: int = key("Dice that cancel what gets past defense.", default=0, low=0, high=POOL)
    fear: int = key(
        "Dice on first sight. Successes are Madness ticks.", default=0, low=0, high=POOL
    )
    speed: int = key("Its dice against someone who flees.", default=3, low=0, high=POOL)
    greater: bool = key("Its fear comes again every round.", default=False)
    special: Special | None = key(
        "A special attack, for when an Injury threshold roll shows a 6.", default=None
    )
    critical: Step | None = key("Runs when it takes a critical hit.", default=None)


@content
class ItemKeys(Content):
    skill: Tag = key("The skill that attacks with it. Left out, brawling.", default="")
    damage: int | None = key("Added to a hit that gets through.", default=None, low=0)
    critical: Step | None = key("Runs when it lands a critical hit.", default=None)
    capacity: int = key("The rounds that it holds. This makes it a gun.", default=0, low=1)
    shots: int = key("A gun's largest volley.", default=3, low=1, high=10)
    ammo: ItemId = key("The item that reloads a gun, one for each round.", default="")

    @property
    def is_weapon(self) -> bool:
        return bool(self.skill or self.damage is not None or self.critical or self.capacity)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        for name in ("shots", "ammo"):
            if name in written and "capacity" not in written:
                message = f"'{name}' is for a gun, and a gun needs a 'capacity'"
                reader.fault((*self.path, name), message, "missing-key", at_key=True)


@content
class ConditionEntry(Content):
    """One result of a threshold roll."""

    name: str = key("What goes on the sheet.")
    description: str = key("What it is like.", default="")
    lose_action: bool = key("In a fight, the character's next action is lost.", default=False)
    penalty: dict[Tag, int] = key("Dice off rolls with each skill or tag.", default={}, low=1)
    whispers: tuple[str, ...] = key("False narration, mixed in while it lasts.", default=())


@content
class ConditionTables(Content):
    """One gauge's conditions. A list that is left out stays the built-in one."""

    minor: tuple[ConditionEntry, ...] = key("For 3 to 5 successes.", default=())
    severe: tuple[ConditionEntry, ...] = key("For 6 to 8 successes.", default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        for name, entries in written.items():
            if entries == []:
                reader.fault((*self.path, name), f"'{name}' needs at least one condition")


@content
class BookKeys(Content):
    conditions: dict[Literal["injury", "madness"], ConditionTables] = key(
        "Replaces the built-in tables of conditions.", default={}
    )
