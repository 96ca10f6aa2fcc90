"""The history of a game, one answer at a time."""

from attrs import Factory, define

from engine.core.events import Record
from engine.core.plain import Plain


@define
class Turn:
    # An option's id or typed text. It is empty for the opening, and for an author's meddling.
    answer: str
    # What followed, ending with the next question or the ending.
    events: list[Record]
    # The state at the main question that was reached, or None in the middle of a step.
    state: Plain | None
    # Each character's gauges afterwards, by the character's name and the gauge's.
    gauges: dict[str, dict[str, float]]
    # Notes and side rolls made at the question that was reached.
    asides: list[Record] = Factory(list)
    # This turn's part of the save, kept because encoding is the slow part of saving.
    encoded: bytes | None = None
    # How many values its state adds to those in memory.
    size: int = 0


def last_checkpoint(turns: list[Turn], before: int) -> int:
    """The latest of the first `before` turns that has a state. The opening always has one."""
    return next(at for at in range(before - 1, -1, -1) if turns[at].state is not None)
