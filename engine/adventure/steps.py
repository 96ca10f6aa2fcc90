"""The model of the story: steps, and the scenes, choices and triggers that are steps."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, Self

from engine.adventure.schema.forms import Condition, Goto, Line, Script, Text
from engine.adventure.schema.keys import Content, content, hidden, key, keys_of
from engine.adventure.schema.reader import Reader
from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.text import is_id, listed, slug
from engine.script.scope import Code
from engine.script.templates import Template
from engine.script.vocabulary import CharacterId, MonsterId, SceneId

# Where a step with `return = true` leads. No scene can have this id.
RETURN = "(return)"
_OUTCOMES = ("success", "failure", "critical", "tie")


@content
class Check(Content):
    """A roll that decides which outcome runs."""

    who: CharacterId = key("Who tries it. Left out, the player picks.", default="")


class Exit(NamedTuple):
    """One way in which a step can lead to a scene."""

    # A scene's id, or RETURN.
    to: str
    is_call: bool
    # None if it is always taken, once play has come to it.
    when: Code | None
    path: KeyPath


@content
class Step(Content):
    """Something that happens: text, then `do`, a check, a call and a goto, in that order."""

    text: Text = key("What the player reads.", default=())
    do: Script = key("Assignments and verbs, run in order.", default=())
    check: Check | None = key("A roll that picks one of the outcomes below.", default=None)
    success: "Step | None" = key("Runs when the check passes.", default=None)
    failure: "Step | None" = key("Runs when the check fails.", default=None)
    critical: "Step | None" = key("Runs instead of `success` on a critical pass.", default=None)
    tie: "Step | None" = key("Runs when an opposed check is tied.", default=None)
    call: SceneId = key("Plays a scene, and those it leads to, until one returns.", default="")
    goto: Goto = key("The next scene, or a list of routes: the first match wins.", default=())
    returns: bool = key("Goes back to the step that called.", default=False, spelt="return")
    # The step whose check this is an outcome of.
    parent: "Step | None" = hidden(default=None)

    @property
    def outcomes(self) -> list["Step"]:
        return [step for step in (self.success, self.failure, self.critical, self.tie) if step]

    @property
    def root(self) -> "Step":
        """The outermost step that this is an outcome of, or else this one."""
        return self.parent.root if self.parent else self

    def family(self) -> Iterator["Step"]:
        """This step, its outcomes, and theirs."""
        yield self
        for outcome in self.outcomes:
            yield from outcome.family()

    def exits(self) -> list[Exit]:
        """Its own ways on, in the order that play tries them: the call, each route, the return."""
        ways = [Exit(self.call, True, None, (*self.path, "call"))] if self.call else []
        ways += [Exit(route.to, False, route.when, route.path) for route in self.goto]
        return [*ways, Exit(RETURN, False, None, (*self.path, "return"))] if self.returns else ways

    def statements(self) -> Iterator[Code]:
        """Each line of its `do`, guarded or not."""
        return (code for code in _codes_in(self.do) if isinstance(code.tree, ast.stmt))

    def codes(self) -> Iterator[Code]:
        """Every expression and statement of its own, in any key. Inner steps have theirs."""
        return _codes_in(_values_of(self))

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if self.check:
            for outcome in self.outcomes:
                outcome.parent = self
        elif "check" not in written:
            for name in _OUTCOMES:
                if name in written:
                    message = f"'{name}' is the outcome of a check, and this step has no 'check'"
                    reader.fault((*self.path, name), message, "no-check", at_key=True)

    def may_lead_on(self) -> bool:
        return any(not way.is_call for step in self.family() for way in step.exits())


@content
class Choice(Step):
    """Something that the player can pick."""

    id: str = key("Its name in saves and in chosen(). Left out, a slug of the label.", default="")
    label: Line = key("What the player sees.")
    when: Condition | None = key("Hidden unless this holds.", default=None, spelt="if")
    requires: Condition | None = key("Shown locked unless this holds.", default=None)
    locked: Line | None = key("Why it is locked.", default=None)
    once: bool = key("Can be picked once in a game.", default=False)
    fallback: bool = key("Offered only when no other choice is.", default=False)
    named: bool = hidden(default=True)
    # "scene.id", as chosen() spells it.
    full_id: str = hidden(default="")

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        Step.vet(self, written, reader)
        if "locked" in written and "requires" not in written:
            message = "'locked' gives the reason for 'requires', and this choice has none"
            reader.fault((*self.path, "locked"), message, at_key=True)
        if self.label and not self.label.source:
            reader.fault((*self.path, "label"), "a label cannot be empty")
        if self.id and not is_id(self.id):
            reader.fault((*self.path, "id"), bad_id(self.id), "bad-id")


@content
class Encounter(Content):
    """A fight."""

    monsters: tuple[MonsterId, ...] = key("Who the party faces. Repeat an id for several.")
    ambush: bool = key("Each monster gets a free attack first.", default=False)
    choices: tuple[Choice, ...] = key("Extra actions. Each takes a turn.", default=())
    each_round: Step | None = key("Runs after the monsters attack.", default=None)
    victory: Step = key("Runs when the monsters are beaten.")
    fled: Step | None = key("Runs on escape. Without it nobody can flee.", default=None)
    defeat: Step | None = key("Runs when nobody in the party can act.", default=None)

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if written.get("monsters") == []:
            reader.fault((*self.path, "monsters"), "an encounter needs at least one monster")
        if len(self.monsters or ()) > limits.MONSTERS:
            message = f"an encounter is limited to {limits.MONSTERS} monsters"
            reader.fault((*self.path, "monsters"), message, "limit")
        for name, step in (("victory", self.victory), ("fled", self.fled)):
            must_lead_on(name, step, reader)


def must_lead_on(name: str, step: Step | None, reader: Reader) -> None:
    """A fight's scene has no choices to come back to, so its outcomes need a way out."""
    if step and not step.may_lead_on() and not reader.faulted_within(step.path):
        message = f"'{name}' leads nowhere; give it a 'goto'"
        reader.fault(step.path, message, "dead-end", at_key=True)


@content
class Scene(Step):
    """A place or a moment. If its own step goes nowhere, it asks, fights, returns or ends."""

    title: Line | None = key("A heading, shown on entering.", default=None)
    prompt: Text = key("Shown before each of the scene's questions.", default=())
    choices: tuple[Choice, ...] = key("What the player can do here.", default=())
    encounter: Encounter | None = key("A fight that starts here.", default=None)
    ending: Literal["victory", "survival", "defeat"] | None = key("Ends the game.", default=None)
    id: str = hidden(default="")

    @property
    def all_choices(self) -> tuple[Choice, ...]:
        return self.choices + self.encounter.choices if self.encounter else self.choices

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        Step.vet(self, written, reader)
        if len(self.all_choices) > limits.CHOICES:
            message = f"a scene is limited to {limits.CHOICES:,} choices"
            reader.fault(self.path, message, "limit", at_key=True)
        ways = [way for way in ("choices", "encounter", "ending", "return") if written.get(way)]
        if len(ways) > 1:
            both = listed(f"'{way}'" for way in ways)
            message = f"scene '{self.path[-1]}' has {both}, but can have only one of them"
            reader.fault((*self.path, ways[-1]), message, "conflict", at_key=True)
        elif not ways and not self.may_lead_on() and not reader.faulted_within(self.path):
            cure = "give it 'choices', a 'goto', an 'encounter', an 'ending' or 'return = true'"
            message = f"scene '{self.path[-1]}' leads nowhere; {cure}"
            reader.fault(self.path, message, "dead-end", at_key=True)

    def named(self, name: str, reader: Reader) -> Self:
        """Give the scene and each of its choices an id."""
        self.id = name
        taken: dict[str, Choice] = {}
        for choice in self.all_choices:
            if choice.id and taken.setdefault(choice.id, choice) is not choice:
                reader.twice((*choice.path, "id"), (*taken[choice.id].path, "id"), choice.id)
        repeats: dict[str, int] = {}
        for choice in self.all_choices:
            if not choice.id:
                stem = slug(choice.label.source if choice.label else "") or "choice"
                choice.id = stem = f"choice-{stem}" if stem.isdigit() else stem
                while taken.setdefault(choice.id, choice) is not choice:
                    repeats[stem] = repeats.get(stem, 1) + 1
                    choice.id = f"{stem}-{repeats[stem]}"
                choice.named = False
            choice.full_id = f"{name}.{choice.id}"
        return self


@content
class Trigger(Step):
    """A step that runs before any exploration question at which its condition holds."""

    when: Condition = key("When it strikes.", spelt="if")
    once: bool = key("Strikes once in a game.", default=True)


@content
class Use(Step):
    """What happens when an item is used."""

    when: Condition | None = key("Offered only while this holds.", default=None, spelt="if")
    consumed: bool = key("Using it uses one up.", default=False)
    usable: tuple[Literal["exploration", "encounter", "aftermath"], ...] = key(
        "The phases in which it is offered.", default=("exploration", "aftermath")
    )


def _values_of(table: Content) -> Iterator[object]:
    """What is under each key, those that the rules add too. A list gives its entries."""
    for part in (table, *(table.parts or {}).values()):
        for declared in keys_of(type(part)).values():
            value = getattr(part, declared.field)
            yield from value if isinstance(value, tuple) else (value,)


def steps_within(table: Content) -> Iterator[Step]:
    """Every step written inside the table, at any depth, starting with the table if it is one."""
    if isinstance(table, Step):
        yield table
    for inner in _values_of(table):
        if isinstance(inner, Content):
            yield from steps_within(inner)


def _codes_in(values: Iterable[object]) -> Iterator[Code]:
    for value in values:
        if isinstance(value, Code):
            yield value
        elif isinstance(value, Template):
            yield from value.codes
        elif isinstance(value, Content) and not isinstance(value, Step):
            yield from _codes_in(_values_of(value))


def bad_id(name: str) -> str:
    return (
        f"'{name}' cannot be an id; use letters, digits, '-' and '_', as in '{slug(name) or 'a'}'"
    )
