"""What the story asks of a rule system.

A system must resolve MakeCheck, CheckOdds, FoeHealth, FightActions and (unless it takes over
OpenFight and NextTurns) MonsterAttack. Without BuildCharacter there is no builder, and the other
requests have defaults. The facts here gather: each listener adds to their lists.
"""

from typing import Any

from engine.adventure.entities import Monster
from engine.adventure.freeplay_terms import Advance
from engine.adventure.steps import Check
from engine.core.events import Event, Request, event
from engine.core.questions import Odds, Option, Question
from engine.core.state import Foe, Member


@event
class MakeCheck(Request[str]):
    """Roll, and give the outcome: "success", "critical", "failure" or "tie"."""

    check: Check
    member: Member
    # Whether the author wrote a `tie`.
    can_tie: bool
    # The dice or points that advantage() has given the character.
    advantage: int = 0


@event
class CheckOdds(Request[Odds]):
    """The exact chance that MakeCheck would give a success or a critical."""

    check: Check
    member: Member
    can_tie: bool
    advantage: int = 0


@event
class FoeHealth(Request[int]):
    monster: Monster


@event
class OpenFight(Request[None]):
    """What comes before the first round. By default: first sights, then any ambush."""

    ambush: bool


@event
class TurnOrder(Request[list[Member | Foe]]):
    """Who acts this round. By default: the party, then the monsters."""


@event
class NextTurns(Request[None]):
    """Nobody is waiting to act, so fill `fight.waiting`. By default a new round begins."""


@event
class MonsterAttack(Request[None]):
    foe: Foe
    victim: Member


@event
class FightActions(Request[Question]):
    """The question for a character's turn. It must change nothing: it is asked again on resume."""

    member: Member
    # The encounter's own choices and the items that can be used, to go among the options.
    others: list[Option]


@event
class OfferActions(Event):
    """Options to follow a scene's choices."""

    options: list[Option]


@event
class OfferCommands(Event):
    """Actions in exploration that can be typed but are not options."""

    commands: list[Option]


@event
class Posing(Event):
    """A choice or a turn in a fight is about to be put to a player. A listener may rework it."""

    asked: Question


@event
class OfferRecovery(Event):
    """Options for the aftermath, to come before `continue`."""

    options: list[Option]


@event
class DescribeCost(Event):
    """What a fight has cost, besides the changes to gauges and the items used."""

    costs: list[str]


@event
class Gauge:
    """One measure of a character, for the status bar, the sheet and the journal's chart."""

    name: str
    # In words, such as "level 2, 1 of 2 ticks", and at its shortest, such as "2".
    reading: str
    short: str
    # A bar with `filled` of `size` cells, and a height for the chart.
    filled: int
    size: int
    value: float
    # How near it is to putting the character out, from 0 to 1.
    danger: float


@event
class ReadBody(Request[list[Gauge]]):
    member: Member


@event
class ReadMind(Request[list[Gauge]]):
    member: Member


@event
class DescribeSheet(Event):
    """Lines for a character's sheet, each a heading and what goes under it."""

    member: Member
    lines: list[tuple[str, str]]


@event
class DescribeItem(Event):
    """Short notes on what an item does under the rules, such as "+2 damage"."""

    member: Member
    item: str
    notes: list[str]


@event
class DescribeClues(Event):
    """Lines for `clues`, each a heading and what goes under it."""

    lines: list[tuple[str, str]]


@event
class Closing(Event):
    """The game is about to end, in "victory", "survival" or "defeat". Last words go here."""

    kind: str


@event
class BuildCharacter(Request[dict[str, Any]]):
    """Ask the player for the rules' own keys of a new [characters.ID] table."""

    name: str


@event
class CarryOver(Event):
    """Fill in the [characters.ID] table that takes this character to another adventure."""

    member: Member
    table: dict[str, Any]


@event
class LastingHarm(Event):
    """What a character who is being kept will never be quite rid of. Each becomes a mark."""

    member: Member
    # Each one's name and description.
    found: list[tuple[str, str]]


@event
class OfferAdvances(Event):
    """What a survivor's XP could buy after an ending, by id, whether or not they have enough."""

    member: Member
    advances: dict[str, Advance]


@event
class SpendXp(Request[int]):
    """Take the cost, which may be 0, and give what is left. Without it, nobody advances."""

    member: Member
    cost: int
