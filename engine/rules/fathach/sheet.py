"""What Fathach remembers, and a character's sheet: building it, showing it, carrying it over."""

from typing import Any

from attrs import Factory, define

from engine.core.text import capital
from engine.kit import Handlers, Option, Play, Question, Sheet, State, counted
from engine.rules.fathach.keys import APPROACHES, KILL, STARTING_DICE, CharacterKeys, ItemKeys
from engine.story.contract.events import Mustered
from engine.story.contract.requests import BuildCharacter, CarryOver, DescribeItem, DescribeSheet

handlers = Handlers()
_USES = {"body": "strength, weapons", "brain": "reason, magic", "bag": "reflexes, items"}


@define
class Delver(Sheet):
    key = "fathach"
    body: int = STARTING_DICE
    brain: int = STARTING_DICE
    bag: int = STARTING_DICE
    scared: bool = False

    def dice(self, approach: str) -> int:
        return {"body": self.body, "brain": self.brain, "bag": self.bag}.get(approach, 0)

    @property
    def best(self) -> str:
        return max(APPROACHES, key=self.dice)


@define
class Meeting(Sheet):
    """One encounter, from the reaction to the last consequence."""

    key = "fathach-meeting"
    fighting: bool = False
    surprise_die: bool = False
    # Each character who has had their turn, and their approach: none if they did something else.
    approaches: dict[str, str] = Factory(dict)
    # For counting the cost.
    came_true: int = 0
    scared: list[str] = Factory(list)
    routed: list[str] = Factory(list)


@define
class Expedition(Sheet):
    key = "fathach-expedition"
    # The latest one, which the story may still ask about when the encounter is over.
    reaction: str = ""
    # How often each consequence has come true.
    suffered: dict[str, int] = Factory(dict)


def meeting_of(state: State) -> Meeting:
    """The current encounter's sheet, or a blank outside one."""
    return state.fight.sheet_or_blank(Meeting) if state.fight else Meeting()


def expedition_of(state: State) -> Expedition:
    """The game's sheet, or a blank before the first encounter."""
    return state.sheet_or_blank(Expedition)


@handlers.hears(Mustered)
def start_sheet(play: Play, mustered: Mustered) -> None:
    keys = mustered.character.part(CharacterKeys)
    mustered.member.add(Delver(keys.body, keys.brain, keys.bag))


@handlers.resolves(BuildCharacter)
def build(play: Play, request: BuildCharacter) -> dict[str, Any]:
    """Everyone starts even, and may move one die from one approach to another."""
    dice = dict.fromkeys(APPROACHES, STARTING_DICE)
    even = Option("even", "An all-rounder", detail=f"{STARTING_DICE} dice in each approach")
    options = [even, *(_option(approach, STARTING_DICE + 1) for approach in APPROACHES)]
    text = f"What is {request.name} best at? An extra die comes out of another approach."
    best = play.choose(Question("build", text, options)).id
    if best != even.id:
        options = [_option(other, STARTING_DICE - 1) for other in APPROACHES if other != best]
        worst = play.choose(Question("build", "And worst at?", options)).id
        dice[best] += 1
        dice[worst] -= 1
    return dice


def _option(approach: str, dice: int) -> Option:
    text = f"{capital(approach)}, {counted(dice, 'die', 'dice')}"
    return Option(approach, text, detail=_USES[approach])


@handlers.hears(DescribeSheet)
def describe_sheet(play: Play, page: DescribeSheet) -> None:
    sheet = page.member.sheet(Delver)
    for approach in APPROACHES:
        dice = counted(sheet.dice(approach), "die", "dice")
        page.lines.append((capital(approach), f"{dice} ({_USES[approach]})"))
    if sheet.scared and not page.member.fate:
        page.lines.append(("Scared", "adds no dice to a fight, and is routed if forced into one"))


@handlers.hears(DescribeItem)
def describe_gear(play: Play, entry: DescribeItem) -> None:
    for tag, successes in play.adventure.book.items[entry.item].part(ItemKeys).free.items():
        end = "towards the kill" if tag == KILL else f"against {tag}"
        entry.notes.append(f"{counted(successes, 'free success', 'free successes')} {end}")


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    sheet = leaving.member.sheet(Delver)
    leaving.table |= {approach: sheet.dice(approach) for approach in APPROACHES}
