"""What Fathach adds to an adventure's tables."""

from typing import Any, Literal, get_args

from engine.adventure.inputs import Input
from engine.adventure.passages import Text
from engine.adventure.schema.forms import Condition, Goto, Line
from engine.adventure.schema.keys import hidden
from engine.adventure.schema.reader import Reader
from engine.adventure.steps import Choice, Push, Step, bad_id, must_lead_on
from engine.core.text import is_id
from engine.kit import Bonus, Check, Content, Number, content, key
from engine.script.vocabulary import Tag

Approach = Literal["body", "brain", "bag"]
# From the least friendly to the most.
Reaction = Literal["hostile", "wary", "curious", "friendly"]
APPROACHES: tuple[str, ...] = get_args(Approach)
REACTIONS: tuple[str, ...] = get_args(Reaction)
STARTING_DICE = 2
# Six characters with this many stay within the limit on a pool.
_MOST_DICE = 100
# The other answers on the spending screen.
KILL, DONE, REFUND = "kill", "done", "refund"


@content
class CheckKeys(Content):
    approach: Approach = key("The approach whose dice are rolled.")
    target: Number = key("The successes needed.")
    bonus: Bonus | None = key("Dice to add, or to take off if negative.", default=None)


@content
class CharacterKeys(Content):
    body: int = key("Dice for strength and weapons.", default=STARTING_DICE, low=0, high=_MOST_DICE)
    brain: int = key("Dice for reason and magic.", default=STARTING_DICE, low=0, high=_MOST_DICE)
    bag: int = key("Dice for reflexes and items.", default=STARTING_DICE, low=0, high=_MOST_DICE)


@content
class ItemKeys(Content):
    free: dict[Tag, int] = key(
        "Free successes in each fight, by the tag that they go towards.", default={}, low=1
    )


@content
class Consequence(Step):
    """Something that comes true after a fight unless its whole cost is paid."""

    id: str = key(
        "Its name on the spending screen. The same id counts once in a fight.", prose=False
    )
    label: Line = key("What will come true, in a few words.", spelt="text")
    cost: Number = key("The successes that prevent it.")
    tags: tuple[Tag, ...] = key("Which free successes go towards it.", default=())
    # It is a step so that tools find its `do`, but the encounter's outcome leads the story on.
    text: Text = hidden(default=())
    check: Check | None = hidden(default=None)
    input: Input | None = hidden(default=None)
    guess: dict[str, str] = hidden(default={})
    push: Push | None = hidden(default=None)
    success: Step | None = hidden(default=None)
    failure: Step | None = hidden(default=None)
    critical: Step | None = hidden(default=None)
    tie: Step | None = hidden(default=None)
    choices: tuple[Choice, ...] = hidden(default=())
    draw: str = hidden(default="")
    call: str = hidden(default="")
    goto: Goto = hidden(default=())
    returns: bool = hidden(default=False)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        at = (*self.path, "id")
        if self.id is not None and not is_id(self.id):
            reader.fault(at, bad_id(self.id), "bad-id")
        elif self.id and (self.id.isdigit() or self.id.casefold() in (KILL, DONE, REFUND)):
            reason = "it already means something on the spending screen"
            reader.fault(at, f"'{self.id}' cannot be an id: {reason}", "bad-id")
        if self.label and not self.label.source:
            reader.fault((*self.path, "text"), "a consequence's text cannot be empty")
        if type(written.get("cost")) is int and written["cost"] < 0:
            reader.fault((*self.path, "cost"), "'cost' must be at least 0", "range")


@content
class Preparation(Content):
    """Something done earlier that lowers a cost."""

    when: Condition | None = key("It counts only if this holds.", default=None, spelt="if")
    consequence: str = key("The consequence's id, or 'kill'.", prose=False)
    by: Number = key("How much comes off the cost. A negative number raises it.")
    text: Line | None = key("Why, in a few words.", default=None)


@content
class MonsterKeys(Content):
    reaction: Reaction | None = key("Takes the place of the reaction roll.", default=None)
    consequences: tuple[Consequence, ...] = key("What a fight with it may bring.", default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        _check_repeats(self.consequences, reader)


@content
class EncounterKeys(Content):
    talk: Step | None = key("Runs if the party talks. Without it they cannot.", default=None)
    avoided: Step | None = key("Runs if they slip away. Without it they cannot.", default=None)
    spared: Step | None = key("Runs instead of `victory` if a monster lives.", default=None)
    consequences: tuple[Consequence, ...] = key(
        "Added to the monsters' own, or replacing them by id.", default=()
    )
    prepared: tuple[Preparation, ...] = key("What lowers a cost, and why.", default=())

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        for name, step in (("talk", self.talk), ("avoided", self.avoided), ("spared", self.spared)):
            must_lead_on(name, step, reader)
        _check_repeats(self.consequences, reader)


def _check_repeats(consequences: tuple[Consequence, ...], reader: Reader) -> None:
    firsts: dict[str, Consequence] = {}
    for each in consequences:
        if each.id and (first := firsts.setdefault(each.id, each)) is not each:
            reader.twice((*each.path, "id"), (*first.path, "id"), each.id)
