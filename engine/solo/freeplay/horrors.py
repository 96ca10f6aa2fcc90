"""The premises and twists that are made from the horror tables."""

from engine.core.dice.chance import Stream
from engine.kit import State, Told, event
from engine.solo.freeplay.board import Board, Clock, sentence, short_name
from engine.solo.freeplay.decks import Roller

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
    "has gone, and left something behind",
    "has changed in some small, wrong way",
)
# What else someone may do, by their disposition.
_IN_CHARACTER = {
    "hostile": ("has set a trap for you", "has told it where you are", "turns others against you"),
    "wary": (
        "is caught in a lie",
        "has been following you",
        "bars the way",
    ),
    "neutral": ("offers help, and wants something for it", "is in danger, now", "must pick a side"),
    "friendly": ("is in danger, now", "brings a warning", "has tried to help, and made it worse"),
    "loyal": ("comes when most needed", "has gone to face it alone", "takes a blow meant for you"),
}


@event
class Twist(Told):
    tone = "harm"
    # "thread", "person", "clock", "omen", "complication" or "clue".
    kind: str
    result: str

    def describe(self, state: State) -> str:
        return f"Twist: {sentence(self.result)}"


# The parts of a premise, each with its table.
PARTS = {
    "place": "places",
    "person": "people",
    "omen": "omens",
    "lead": "clues",
    "complication": "complications",
}


def premise(roll: Roller) -> dict[str, str]:
    return {part: roll(table) for part, table in PARTS.items()}


def told(parts: dict[str, str]) -> str:
    return (
        "Summoned by {person}, you come to {place}. From the first, {omen}. "
        "All that you have to go on is {lead}. Worse, {complication}."
    ).format_map(parts)


def twist(
    board: Board, stream: Stream, roll: Roller, has_clue: bool = False
) -> tuple[Twist, Clock | None]:
    """One of six kinds, and the clock that it moves, if any. An empty list gives something new.

    With `has_clue`, a clue is one of the secret's, and is for the caller to give.
    """
    kind = stream.pick(("thread", "person", "clock", "omen", "complication", "clue"))
    if kind == "thread" and board.threads:
        return Twist(kind, stream.pick(_THREAD_TURNS).format(stream.pick(board.threads))), None
    if kind == "person" and board.people:
        person = stream.pick(board.people)
        turn = stream.pick((*_PERSON_TURNS, *_IN_CHARACTER[board.tie(person).disposition]))
        return Twist(kind, f"{short_name(person)} {turn}"), None
    if kind == "person":
        return Twist(kind, f"you meet {roll('people')}"), None
    if kind == "clock" and board.threats:
        clock = stream.pick(board.threats)
        return Twist(kind, f"there is less time than you thought for “{clock.name}”"), clock
    if kind in ("clue", "thread"):
        found = "a piece of the truth" if has_clue else roll("clues")
        return Twist("clue", f"you come upon {found}"), None
    if kind == "omen":
        return Twist(kind, roll("omens")), None
    return Twist("complication", roll("complications")), None
