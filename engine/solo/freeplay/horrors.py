"""The horror tables, and the premises and twists that are made from them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from engine.core.dice.chance import Stream
from engine.core.text import one_line
from engine.kit import Play, State, Told, event
from engine.solo.freeplay.board import Board, Clock, board_of, sentence
from engine.story.tables import pick_row

HORRORS = Path(__file__).with_name("horrors.toml")
# Given a table's id, gives one of its rows.
Roller = Callable[[str], str]

_THREAD_TURNS = (
    "“{}” is more urgent than you knew",
    "you have been wrong about “{}”",
    "someone else is ahead of you on “{}”",
    "what you have just learned bears on “{}”",
    "you could settle “{}” now, at a price",
    "the thing itself takes an interest in “{}”",
)
_PERSON_TURNS = (
    "turns up where they have no business to be",
    "has lied to you, and you have just seen how",
    "is in danger, now",
    "has gone, and left something behind",
    "offers help, and wants something for it",
    "has changed in some small, wrong way",
)


@event
class Twist(Told):
    tone = "harm"
    # "thread", "person", "clock", "omen", "complication" or "clue".
    kind: str
    result: str

    def describe(self, state: State) -> str:
        return f"Twist: {sentence(self.result)}"


class Premise(NamedTuple):
    place: str
    person: str
    omen: str
    clue: str
    complication: str
    want: str

    def __str__(self) -> str:
        return (
            f"Summoned by {self.person}, you come to {self.place}, where {self.omen}. "
            f"Your one clue is {self.clue}; {self.complication}; "
            f"and the thing behind it all wants {self.want}."
        )


def premise(roll: Roller) -> Premise:
    return Premise(*map(roll, ("places", "people", "omens", "clues", "complications", "wants")))


def roller(play: Play) -> Roller:
    """Rolls on the game's own copy of the tables, which its save holds."""
    tables, chance = play.adventure.book.tables, board_of(play).chance
    return lambda table: one_line(pick_row(tables[table], chance.below).text.render(play))


def twist(board: Board, stream: Stream, roll: Roller) -> tuple[Twist, Clock | None]:
    """One of six kinds, and the clock that it moves, if any. An empty list gives something new."""
    kind = stream.pick(("thread", "person", "clock", "omen", "complication", "clue"))
    if kind == "thread" and board.threads:
        return Twist(kind, stream.pick(_THREAD_TURNS).format(stream.pick(board.threads))), None
    if kind == "person" and board.people:
        name = stream.pick(board.people).partition(",")[0].rstrip(".")
        return Twist(kind, f"{name} {stream.pick(_PERSON_TURNS)}"), None
    if kind == "person":
        return Twist(kind, f"you meet {roll('people')}"), None
    if kind == "clock" and board.clocks:
        clock = stream.pick(board.clocks)
        return Twist(kind, f"there is less time than you thought for “{clock.name}”"), clock
    if kind in ("clue", "thread"):
        return Twist("clue", f"you come upon {roll('clues')}"), None
    if kind == "omen":
        return Twist(kind, roll("omens")), None
    return Twist("complication", roll("complications")), None
