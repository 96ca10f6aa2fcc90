"""How a rule system and a wound module talk, without either knowing the other.

The system resolves Blow: it lets the victim resist, and passes on what gets through as HurtBody.
It resolves the other requests too, for games with no wound module. A module takes those over,
along with ReadBody.
"""

from collections.abc import Collection

from attrs import Factory

from engine.core.events import Event, Request, event
from engine.core.state import Foe, Member


@event
class Blow(Request[None]):
    victim: Member
    amount: int
    resist: bool = True
    # The monster whose attack this is, and whether the attack's dice showed a 6.
    foe: Foe | None = None
    shows_six: bool = False
    # What a wound module's own verb adds, such as {"bleed": 2}.
    extras: dict[str, int] = Factory(dict)


@event
class HurtBody(Request[None]):
    blow: Blow
    # At least 1.
    through: int


@event
class Wounded(Event):
    """A wound module has dealt with a blow. The system may now fire the monster's special."""

    blow: Blow


@event
class HealBody(Request[None]):
    """The `heal` verb."""

    member: Member
    amount: int


@event
class NeedsTreatment(Request[bool]):
    member: Member


@event
class TreatBody(Request[None]):
    """Treatment in an aftermath has achieved this much."""

    member: Member
    amount: int


@event
class Rested(Event):
    """The `rest` verb, whichever module's it is, so that the other still does its part."""

    member: Member


@event
class BodyTrack(Request[tuple[int, int]]):
    """What is left of the character's hit points or stamina, and the most there can be."""

    member: Member


@event
class HasSkill(Request[bool]):
    """Whether the character is trained in a skill. A wound module never takes this over."""

    member: Member
    skill: str


@event
class Hindrances(Event):
    """What counts against a roll with these tags. Each is a reason, and how much it takes off.

    Every system tags a close attack "strength" and fleeing "movement".
    """

    member: Member
    tags: Collection[str]
    found: list[tuple[str, int]]
