"""The model of a monster's moves, and of the counters that answer them."""

from typing import Any

from engine.adventure.passages import Text
from engine.adventure.schema.forms import Condition
from engine.adventure.schema.keys import content, key
from engine.adventure.schema.reader import Reader
from engine.adventure.steps import Choice, Step, bad_id
from engine.core import limits
from engine.core.text import is_id


@content
class Move(Step):
    """What a monster does in place of its attack. The victim is the acting character."""

    id: str = key("Its name in saves and in chosen().", prose=False)
    tell: Text = key(
        "The warning, shown as the round begins and before there is a victim.", default=()
    )
    when: Condition | None = key("It is picked only while this holds.", default=None, spelt="if")
    weight: int = key(
        "Its chance, compared with the monster's other moves.", default=1, low=1, high=10**9
    )
    cooldown: int = key("The rounds after it in which it is not picked.", default=0, low=0)
    counters: tuple[Choice, ...] = key("Actions offered while it is coming.", default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        Step.vet(self, written, reader)
        if self.id is not None and not is_id(self.id):
            reader.fault((*self.path, "id"), bad_id(self.id), "bad-id")
        if len(self.counters) > limits.CHOICES:
            message = f"a move is limited to {limits.CHOICES:,} counters"
            reader.fault((*self.path, "counters"), message, "limit", at_key=True)
