"""What Fathach remembers about a character, an encounter and the game."""

from attrs import Factory, define

from engine.core.state import Sheet, State
from engine.rules.fathach.keys import APPROACHES, STARTING_DICE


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
    fight = state.fight
    return fight.sheet(Meeting) if fight and Meeting.key in fight.sheets else Meeting()


def expedition_of(state: State) -> Expedition:
    """The game's sheet, or a blank before the first encounter."""
    return state.sheet(Expedition) if Expedition.key in state.sheets else Expedition()
