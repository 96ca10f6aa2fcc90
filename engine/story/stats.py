"""Telling the player of the vars that have a name."""

from engine.adventure.reactions import ShownVar
from engine.core.events import Record, Told, event
from engine.core.state import State, Value


@event
class StatChanged(Told):
    var: ShownVar
    name: str
    value: Value
    was: Value

    def record(self, state: State) -> Record:
        return Told.record(self, state) | {"value": self.value, "was": self.was}

    def describe(self, state: State) -> str:
        return f"{self.name}: {reading(self.value)} (was {reading(self.was)})."


def reading(value: Value) -> str:
    """A var's value as the player is shown it."""
    return ("no", "yes")[value] if type(value) is bool else str(value) or "nothing"


def full_reading(stat: Record, out_of: str = " of ") -> str:
    """The reading of one of a question's `stats`, with its most if it counts from nothing."""
    is_share = "max" in stat and stat.get("min", 0) == 0 and type(stat["value"]) is int
    most = f"{out_of}{stat['max']}" if is_share and stat["value"] >= 0 else ""
    return reading(stat["value"]) + most
