"""Something that a player can type that is not an answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.core.events import Record

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


class Command(NamedTuple):
    name: str
    # What may follow the name, as `help` shows it. With none, nothing may.
    takes: str
    # With nothing here, `help` leaves it out.
    does: str
    # Given the rest of the line. It raises Refused rather than print.
    run: Callable[["Sitting", str], list[Record]]

    @property
    def stands_alone(self) -> bool:
        """Whether its name is a whole command, as `save` is and `roll` is not."""
        return all(word.startswith("[") for word in self.takes.split())


def file_named(typed: str) -> tuple[str, bool]:
    """The name without its quotes, and whether a closing `!` lets it replace a file."""
    return typed.removesuffix("!").strip().strip("\"'"), typed.endswith("!")
