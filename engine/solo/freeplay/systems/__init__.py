"""All that free play knows of each rule system. Each has a file, and its ready-made characters."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from attrs import frozen

from engine.adventure.rulebook import Rulebook
from engine.core.faults import WrongCall
from engine.core.state import Member
from engine.core.text import listed
from engine.solo.freeplay.board import board_of
from engine.story.play import Play

KNOWN = ("horrorcraft", "resolve", "fathach")


class Effect(NamedTuple):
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

    # Each is given the opponent's strength.
    dice: Callable[[int], str]
    targets: Callable[[int], Mapping[int, float]]
    roll: Callable[[Play, int], int]


def _board_xp(play: Play, member: Member) -> int:
    return board_of(play).xp.get(member.id, 0)


def _add_board_xp(play: Play, member: Member, amount: int) -> None:
    board_of(play).xp[member.id] = _board_xp(play, member) + amount


@frozen(kw_only=True)
class System:
    # What a character can roll, and whether anything else that the player names will do.
    skills: Callable[[Play, Member], Sequence[str]]
    any_skill: bool = False
    # The keys of a check with this skill and these tags.
    check: Callable[[str, Sequence[str]], dict[str, Any]]
    targets: Mapping[str, int]
    opponents: Mapping[str, int]
    rival: Rival | None = None
    # For "fright", "wound", "heal" and "calm".
    effects: Mapping[str, Effect]
    # Statements, with {} for the hours.
    rest: Sequence[str]
    # The next step up in a skill, if it has one.
    advance: Callable[[Member, str], Advance | None]
    xp: Callable[[Play, Member], int] = _board_xp
    add_xp: Callable[[Play, Member, int], None] = _add_board_xp
    # For the frame: any monster in the library, the ways out of a fight, and keys for the scene.
    monster: str
    outcomes: Sequence[str] = ("victory", "fled")
    scene: Mapping[str, Any] = {}


def system_for(rules: Rulebook) -> System:
    name = rules.names[0]
    if name not in KNOWN:
        raise WrongCall(f"free play knows {listed(KNOWN)}, but not '{name}'")
    system: System = import_module(f"{__name__}.{name}").SYSTEM
    return system


def system_of(play: Play) -> System:
    return system_for(play.adventure.rules)
