"""The board: tension, clocks, threads and people, and the events that tell of them."""

from attrs import Factory, define

from engine.core.dice.chance import Stream
from engine.core.events import Event
from engine.kit import Handlers, Member, Play, Sheet, State, Told, counted, event
from engine.solo.oracle import TWIST_DIE
from engine.story.contract.events import Mustered
from engine.story.contract.requests import DescribeSheet

handlers = Handlers()
CALMEST, TENSEST = 1, 6
# The scenes of free play's adventure, and the var that holds the title of the player's own scene.
STORY, FIGHT = "free-play", "free-fight"
TITLE = "free_title"
# The finale's clocks: the party's, and the thing's.
UNDOING, TRIUMPH = "Its undoing", "Its triumph"
DISPOSITIONS = ("hostile", "wary", "neutral", "friendly", "loyal")


def is_sentence(text: str) -> bool:
    return text.rstrip("\"'”’»)").endswith((".", "!", "?", "…", "。"))


def sentence(text: str) -> str:
    return text if is_sentence(text) else f"{text}."


def short_name(person: str) -> str:
    """Without the description that follows a comma."""
    return person.partition(",")[0].rstrip(".") or person


@event
class TryEnded(Event):
    """A try has been rolled, outside a fight."""

    member: Member
    succeeded: bool
    for_clue: bool


@event
class TensionChanged(Told):
    level: int
    was: int

    def describe(self, state: State) -> str:
        return f"Tension {'rises' if self.level > self.was else 'falls'} to {self.level}."


@event
class ClockMoved(Told):
    name: str
    filled: int
    size: int

    def describe(self, state: State) -> str:
        struck = " It strikes: say what happens." if self.filled == self.size else ""
        return f"Clock: {self.name} {self.filled}/{self.size}.{struck}"


@event
class Listed(Told):
    """A thread, a person or a clock goes on the board, or comes off it."""

    kind: str
    name: str
    open: bool

    def describe(self, state: State) -> str:
        what = f"New {self.kind}" if self.open else _STRUCK_OFF[self.kind]
        return f"{what}: {sentence(self.name)}"


_STRUCK_OFF = {
    "thread": "Thread closed",
    "person": "Out of the story",
    "clock": "Clock stopped",
}


@define
class Clock:
    name: str
    size: int
    filled: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.filled}/{self.size}"


@define
class Tie:
    """How a person stands towards the party, and what the player has noted of them."""

    disposition: str = "neutral"
    notes: list[str] = Factory(list)

    def __str__(self) -> str:
        return "; ".join([self.disposition, *(note.rstrip(".") for note in self.notes)])


@define
class Consequence:
    kind: str
    # The clock, item, person or table's row that it concerns.
    subject: str = ""


@define
class Setback:
    """The consequences on offer for a failed try. Any other move lets them go."""

    who: str
    consequences: list[Consequence]
    buys_clue: bool = False


@define
class Board(Sheet):
    key = "freeplay"
    # For the oracle and the horror tables, so that neither shifts the story's dice.
    chance: Stream
    tension: int = CALMEST
    clocks: list[Clock] = Factory(list)
    threads: list[str] = Factory(list)
    people: list[str] = Factory(list)
    # By character, under rules that keep no XP of their own.
    xp: dict[str, int] = Factory(dict)
    # Whether the player has made a move, and so needs no introduction.
    begun: bool = False
    ties: dict[str, Tie] = Factory(dict)
    # The threads that have been closed.
    settled: list[str] = Factory(list)
    # How many rows of each table the moves have used.
    dealt: dict[str, int] = Factory(dict)
    setback: Setback | None = None

    def tie(self, person: str) -> Tie:
        return self.ties.get(person, Tie())

    @property
    def threats(self) -> list[Clock]:
        """The clocks that bad luck can move."""
        return [clock for clock in self.clocks if clock.name != UNDOING]

    def misfit(self) -> str:
        odd = [tie.disposition for tie in self.ties.values() if tie.disposition not in DISPOSITIONS]
        return f"there is no disposition '{odd[0]}'" if odd else ""


def board_of(play: Play) -> Board:
    return play.state.sheet(Board)


def scene_number(play: Play) -> int:
    return play.state.visits.get(STORY, 0)


def has_board(state: State) -> bool:
    return Board.key in state.sheets


@handlers.hears(Mustered)
def lay_out(play: Play, mustered: Mustered) -> None:
    if not has_board(play.state):
        play.state.add(Board(Stream.of(play.state.picks.key, "oracle")))


def set_tension(play: Play, level: int) -> None:
    board, level = board_of(play), min(max(level, CALMEST), TENSEST)
    if level != board.tension:
        play.emit(TensionChanged(level, board.tension))
        board.tension = level


def shift_tension(play: Play, by: int) -> None:
    set_tension(play, board_of(play).tension + by)


def start_clock(play: Play, clock: Clock) -> None:
    board_of(play).clocks.append(clock)
    move_clock(play, clock, 0)


def move_clock(play: Play, clock: Clock, by: int) -> None:
    """A clock that fills has struck: it comes off the board, and the tension rises."""
    clock.filled = min(max(clock.filled + by, 0), clock.size)
    play.emit(ClockMoved(clock.name, clock.filled, clock.size))
    if clock.filled == clock.size:
        board_of(play).clocks.remove(clock)
        shift_tension(play, +1)


def in_brief(board: Board) -> str:
    parts = [f"Tension {board.tension}", *map(str, board.clocks)]
    parts += [counted(len(board.threads), "thread")] if board.threads else []
    parts += [counted(len(board.people), "person", "people")] if board.people else []
    return "; ".join(parts)


@handlers.hears(DescribeSheet)
def describe_board(play: Play, page: DescribeSheet) -> None:
    board = board_of(play)
    if xp := board.xp.get(page.member.id):
        page.lines.append(("XP", str(xp)))
    # Once, under the last of the party.
    if page.member.id == play.state.party[-1]:
        twists = f"a twist on {board.tension} in {TWIST_DIE} answers"
        page.lines.append(("Tension", f"{board.tension} of {TENSEST} ({twists})"))
        page.lines += [("Clock", str(clock)) for clock in board.clocks]
        page.lines += [("Thread", thread) for thread in board.threads]
        page.lines += [("Person", f"{person} ({board.tie(person)})") for person in board.people]
