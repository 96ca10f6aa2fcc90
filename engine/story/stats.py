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
