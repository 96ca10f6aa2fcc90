"""The two facts by which `check` consults the rules. A module need not listen to either."""

from engine.core.events import Event, event
from engine.core.faults import KeyPath, Problem
from engine.core.state import Member


@event
class Advising(Event):
    """No game has begun. Listeners read `play.adventure`, and warn of what looks like a slip."""

    problems: list[Problem]

    def warn(
        self, path: KeyPath, code: str, message: str, *, at_key: bool = False, near: str = ""
    ) -> None:
        self.problems.append(Problem(path, message, code, at_key, near, "warning"))


@event
class AtBest(Event):
    """Make a throwaway character as able as play could, to see whether a target can be met."""

    member: Member
