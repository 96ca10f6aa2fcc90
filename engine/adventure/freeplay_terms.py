"""All that free play needs to be told about a rule system or a wound module."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.state import Member


class Graded(NamedTuple):
    """How a fright, a wound or relief from one is dealt."""

    # A statement in the rules' own words, with {} for how much.
    statement: str
    # Dice or numbers for a little, more and a lot. With none, it has no degrees.
    amounts: Sequence[str] = ()
    unit: str = ""


class Advance(NamedTuple):
    text: str
    cost: int
    take: Callable[[], None]


class Rival(NamedTuple):
    """An opposed roll for rules that have none: the opponent rolls first, and sets the target."""

    # Each is given the opponent's strength, and `roll` is given the game in play before that.
    dice: Callable[[int], str]
    targets: Callable[[int], Mapping[int, float]]
    roll: Callable[[Any, int], int]


class SystemTerms(NamedTuple):
    # A file of ready-made characters and degrees of danger, and any monster in the library.
    characters: Path
    monster: str
    # What a character can roll, and the keys of a check with such a skill and these tags.
    skills: Callable[[Member], Sequence[str]]
    check: Callable[[str, Sequence[str]], dict[str, Any]]
    targets: Mapping[str, int]
    # For "fright", "wound", "heal" and "calm".
    effects: Mapping[str, Graded]
    any_skill: bool = False
    opponents: Mapping[str, int] = {}
    rival: Rival | None = None
    # Statements, with {} for the hours.
    rest: Sequence[str] = ()
    # The next step up in a skill, if it has one.
    advance: Callable[[Member, str], Advance | None] = lambda member, skill: None
    # A character's sheet with a field `xp`. Without one, free play keeps the count.
    xp_sheet: type[Any] | None = None
    # The ways out of a fight, and keys for the player's scene.
    outcomes: Sequence[str] = ("victory", "fled")
    scene: Mapping[str, Any] = {}
    # The dice or points in one step of advantage.
    edge: int = 1


class WoundTerms(NamedTuple):
    # What its injure() takes besides the amount, the least that can be, and what a light, a bad
    # and a terrible wound give it.
    keyword: str = ""
    least: int = 0
    grades: tuple[int, int, int] = (0, 0, 0)
    # Its own rest, with {} for the hours.
    rest: str = ""
