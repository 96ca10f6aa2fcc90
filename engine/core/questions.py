"""What the rules ask, and whoever answers: a player, a recording or a playtest."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from engine.core.events import Record, event
from engine.core.state import State

# The kind of question that is only a way of saying something, which the next events then tell.
FREE = "free"
# The kind that is an author's own. Its answer may be any word, even a command's.
INPUT = "input"
NAME_LENGTH = 60


@event
class Odds:
    chance: float
    # What will be rolled, such as "Athletics, 4 dice, 3 successes needed".
    roll: str
    # False when other dice, rolled before this check, could still change it.
    exact: bool = True


@event
class Option:
    id: str
    text: str
    # What taking it does, given the game in play. Only the main questions use this.
    act: Callable[[Any], None] | None = None
    # For a playtest policy: "choice", "attack", "flee", "heal", "prepare", "use", "continue"...
    kind: str = "choice"
    odds: Odds | None = None
    detail: str = ""
    # The rules' own advice, where they have any: a careful player takes the highest.
    worth: float | None = None
    # What the author says is at risk.
    stakes: str = ""
    # The author's choice, if it is one, for their tools. No player is shown it.
    source: Any = None

    def record(self) -> Record:
        record: Record = {"id": self.id, "text": self.text}
        if self.odds:
            record |= {"odds": self.odds.chance, "roll": self.odds.roll}
            if not self.odds.exact:
                record["exact"] = False
        if self.detail:
            record["detail"] = self.detail
        if self.stakes:
            record["stakes"] = self.stakes
        return record


class Lock(NamedTuple):
    """An option that is shown, but cannot be taken."""

    id: str
    text: str
    reason: str


@event
class Question:
    # "choice", "action", "aftermath", "who", "target", "push", "dice", "text", "input", and so on.
    kind: str
    text: str
    options: Sequence[Option] = ()
    locked: Sequence[Lock] = ()
    # Answers that are accepted but are not options, such as `refund`.
    commands: Sequence[Option] = ()
    # For free text: says what is wrong with an answer, or nothing if it will do.
    vet: Callable[[str], str] | None = None
    # Takes any line that is no option's number or id. It gives an option, or raises Refused.
    reads: Callable[[str], Option] | None = None
    # The commands that `reads` understands, each as it is typed and with what it does.
    forms: Sequence[tuple[str, str]] = ()
    # Whether the answer may be a passage of the story, whose paragraphs are then kept.
    paragraphs: bool = False
    # The author's `input` or `push`, for the tools that play by themselves. No player is shown it.
    source: Any = None
    # The vars that are shown while it is asked, for a status bar.
    stats: Sequence[Record] = ()

    def record(self) -> Record:
        record: Record = {"event": "question", "kind": self.kind, "text": self.text}
        record["options"] = [option.record() for option in self.options]
        if self.locked:
            record["locked"] = [{"text": text, "reason": why} for _, text, why in self.locked]
        if self.commands:
            record["commands"] = [command.record() for command in self.commands]
        if self.reads:
            record["open"] = True
        if self.paragraphs:
            record["paragraphs"] = True
        if self.kind == INPUT:
            record["detail"] = "Type your answer, or /help. Commands need a slash here."
        if self.stats:
            record["stats"] = [dict(stat) for stat in self.stats]
        return record


def set_apart(added: Sequence[Option], among: Sequence[Option]) -> None:
    """Put a slash before the id of each of the rules' options that an author's choice has too."""
    for option in added:
        if any(other.id.casefold() == option.id for other in among if other is not option):
            option.id = f"/{option.id}"


def over_length(answer: str, most: int = NAME_LENGTH) -> str:
    """For a `vet`: the complaint about an answer that is too long, or nothing."""
    return f"Use at most {most} characters." if len(answer) > most else ""


class Driver(Protocol):
    """Answers questions. One that has no answer yet raises, and the step is run again later."""

    # Odds cost time, so they are worked out only for a driver that reads them.
    wants_odds: bool

    def checkpoint(self, state: State) -> None:
        """Play can start again from this state: a main question comes next."""

    def choose(self, question: Question) -> Option: ...

    def write(self, question: Question) -> str: ...
