"""What free play tells, beside the story and the rules."""

from engine.core.events import Told, event
from engine.core.state import State
from engine.core.text import percent

# Words that follow "tries" in a sentence, and start no skill.
DEED_OPENINGS = ("to", "the", "a", "an", "my")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "。")) else f"{text}."


@event
class Tried(Told):
    """What is attempted, and its chance. The roll comes next."""

    who: str
    # Such as "to force the door", or nothing.
    deed: str
    roll: str
    odds: float

    def describe(self, state: State) -> str:
        who, terms = state.name_of(self.who), f"{self.roll} ({percent(self.odds)})."
        if not self.deed:
            return f"{who} tries {terms}"
        joint = " " if self.deed.partition(" ")[0] in DEED_OPENINGS else ": "
        return f"{who} tries{joint}{sentence(self.deed)} {terms}"


@event
class Twist(Told):
    tone = "harm"
    # "thread", "person", "clock", "omen", "complication" or "clue".
    kind: str
    result: str

    def describe(self, state: State) -> str:
        return f"Twist: {sentence(self.result)}"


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
