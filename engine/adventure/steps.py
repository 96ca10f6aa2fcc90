"""The model of the story: steps, and the scenes, choices and triggers that are steps."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import attrs

from engine.adventure.bonuses import Sum
from engine.adventure.inputs import Input
from engine.adventure.passages import Text
from engine.adventure.schema.forms import Condition, Goto, Line, Script
from engine.adventure.schema.keys import Content, content, hidden, key, keys_of
from engine.adventure.schema.meanings import POOLS, Defines
from engine.adventure.schema.reader import Reader
from engine.adventure.secrets import Guess
from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.text import is_id, listed, slug
from engine.script.scope import Code
from engine.script.templates import Template
from engine.script.vocabulary import CharacterId, MonsterId, Refers, SceneId

# Where a step with `return = true` leads. No scene can have this id.
RETURN = "(return)"
# The keys that mean something only beside another, with what they are to it.
_NEEDS = {
    "success": ("the outcome of", "check", "input", "guess"),
    "failure": ("the outcome of", "check", "input", "guess"),
    "critical": ("the outcome of", "check"),
    "tie": ("the outcome of", "check"),
    "push": ("a second try at", "check"),
}
# The keys that take another's place.
_RIVALS = (("input", "check"), ("guess", "check"), ("guess", "input"), ("draw", "call"))


@content
class Check(Content):
    """A roll that decides which outcome runs."""

    who: CharacterId = key("Who tries it. Left out, the player picks.", default="")


@content
class Push(Content):
    """A second roll that the player may risk after a failure."""

    text: Text = key("What has gone wrong, shown before the player is asked.", default=())
    label: Line | None = key("What the player sees.", default=None)
    stakes: Line | None = key("What is at risk, shown with the option.", default=None)
    failure: "Step | None" = key("Runs in place of the usual one if it fails.", default=None)


@content
class Storylet(Content):
    """Puts a scene in a pool, for `draw` and `offer`."""

    pool: str = key("The pool's name.", prose=False, like=Defines("pools"))
    when: Condition | None = key("It comes only while this holds.", default=None, spelt="if")
    once: bool = key("It comes only if it has never been entered.", default=False)
    priority: int = key("A higher one is drawn first.", default=0)
    weight: int = key(
        "Its chance, compared with the others that could be drawn.", default=1, low=1, high=10**9
    )
    label: Line | None = key("What the player sees where the pool is offered.", default=None)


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
    """Something that happens: text, then `do`, a check, choices, a call and a goto, in order."""

    text: Text = key("What the player reads.", default=())
    do: Script = key("Assignments and verbs, run in order.", default=())
    check: Check | None = key("A roll that picks one of the outcomes below.", default=None)
    input: Input | None = key("In place of `check`, a question to type an answer to.", default=None)
    guess: Guess = key("In place of `check`, succeeds if these secrets are so.", default={})
    push: Push | None = key("Lets the player roll a failed check again, at a risk.", default=None)
    success: "Step | None" = key("Runs when the check passes.", default=None)
    failure: "Step | None" = key("Runs when the check fails.", default=None)
    critical: "Step | None" = key("Runs instead of `success` on a critical pass.", default=None)
    tie: "Step | None" = key("Runs when an opposed check is tied.", default=None)
    choices: "tuple[Choice, ...]" = key("What the player is asked next.", default=())
    draw: str = key(
        "In place of `call`, calls one storylet from this pool.",
        default="",
        prose=False,
        like=POOLS,
    )
    call: SceneId = key("Plays a scene, and those it leads to, until one returns.", default="")
    goto: Goto = key("The next scene, or a list of routes: the first match wins.", default=())
    returns: bool = key("Goes back to the step that called.", default=False, spelt="return")
    todo: tuple[str, ...] = key(
        "Notes of work that is left, for `check` to warn of.", default=(), prose=False
    )
    # The step that this is an outcome or an inner choice of.
    parent: "Step | None" = hidden(default=None)
    # The storylets that it may draw.
    pool: "tuple[Scene, ...]" = hidden(default=())

    @property
    def outcomes(self) -> list["Step"]:
        pushed = self.push.failure if self.push else None
        return [
            step for step in (self.success, self.failure, self.critical, self.tie, pushed) if step
        ]

    @property
    def inner(self) -> "tuple[Choice, ...]":
        """The choices that are asked once, on the way through it."""
        return self.choices

    @property
    def decider(self) -> str:
        """The key that picks its outcome, if it has one."""
        return "check" if self.check else "input" if self.input else "guess" if self.guess else ""

    @property
    def is_final(self) -> bool:
        """Whether an ending or a fight follows it if it goes nowhere."""
        return isinstance(self, Scene) and bool(self.ending or self.encounter)

    @property
    def callees(self) -> list[str]:
        return [way.to for way in self.exits() if way.is_call]

    @property
    def root(self) -> "Step":
        """The outermost step that this is part of, or else this one."""
        return self.parent.root if self.parent else self

    def family(self) -> Iterator["Step"]:
        """This step, its outcomes and inner choices, and theirs."""
        yield self
        for part in (*self.outcomes, *self.inner):
            yield from part.family()

    def exits(self) -> list[Exit]:
        """Its own ways on, in the order that play tries them: the call, each route, the return."""
        ways = [Exit(self.call, True, None, (*self.path, "call"))] if self.call else []
        for scene in self.pool:
            ways.append(Exit(scene.id, True, scene.terms.when, (*self.path, "draw")))
        ways += [Exit(route.to, False, route.when, route.path) for route in self.goto]
        return [*ways, Exit(RETURN, False, None, (*self.path, "return"))] if self.returns else ways

    def statements(self) -> Iterator[Code]:
        """Each line of its `do`, guarded or not."""
        return (code for code in codes_in(self.do) if isinstance(code.tree, ast.stmt))

    def codes(self) -> Iterator[Code]:
        """Every expression and statement of its own, in any key. Inner steps have theirs."""
        return codes_in(_values_of(self))

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        for part in (*self.outcomes, *self.inner):
            part.parent = self
        for name in written.keys() & _NEEDS.keys():
            role, *tests = _NEEDS[name]
            if written.keys().isdisjoint(tests):
                message = f"'{name}' is {role} a check, and this step has no 'check'"
                reader.fault((*self.path, name), message, "no-check", at_key=True)
        for name, usual in _RIVALS:
            if name in written and usual in written:
                message = f"'{name}' takes the place of '{usual}'; keep one"
                reader.fault((*self.path, name), message, "conflict", at_key=True)
        if len(self.inner) > limits.CHOICES:
            message = f"a question is limited to {limits.CHOICES:,} choices"
            reader.fault((*self.path, "choices"), message, "limit", at_key=True)

    def sure_exit(self) -> Exit | None:
        """The first goto or return with no condition, after which none is tried."""
        return next((way for way in self.exits() if not way.is_call and is_always(way.when)), None)

    def always_leads_on(self) -> bool:
        if self.sure_exit():
            return True
        return bool(self.success and self.failure) and all(map(Step.always_leads_on, self.outcomes))

    def has_way_on(self) -> bool:
        """Whether choices, a call or a goto follow it, its own or those of a step around it."""
        return bool(self.inner or self.exits() or (self.parent and self.parent.has_way_on()))

    def may_lead_on(self) -> bool:
        return any(not way.is_call for step in self.family() for way in step.exits())


@content
class Choice(Step):
    """Something that the player can pick."""

    id: str = key(
        "Its name in saves and in chosen(). Left out, it is made from the label.",
        default="",
        prose=False,
    )
    label: Line = key("What the player sees.")
    when: Condition | None = key("Hidden unless this holds.", default=None, spelt="if")
    requires: Condition | None = key("Shown locked unless this holds.", default=None)
    locked: Line | None = key("Why it is locked.", default=None)
    stakes: Line | None = key("What is at risk, shown with the option.", default=None)
    once: bool = key("Can be picked once in a game.", default=False)
    fallback: bool = key("Offered only when no other choice is.", default=False)
    named: bool = hidden(default=True)
    # "scene.id" or "scene.outer.id", as chosen() spells it.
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
    """A place or a moment. It leads on by a goto, choices, an encounter, a return or an ending."""

    title: Line | None = key("A heading, shown on entering.", default=None)
    prompt: Text = key("Shown before each of the scene's questions.", default=())
    choices: tuple[Choice, ...] = key("What the player can do here.", default=())
    offer: str = key(
        "Adds a choice for each storylet of this pool with a label.",
        default="",
        prose=False,
        like=POOLS,
    )
    then: Goto = key("Where each of its choices leads if it goes nowhere.", default=())
    storylet: Storylet | None = key("Puts the scene in a pool.", default=None)
    encounter: Encounter | None = key("A fight that starts here.", default=None)
    ending: Literal["victory", "survival", "defeat"] | None = key("Ends the game.", default=None)
    id: str = hidden(default="")

    @property
    def inner(self) -> tuple[Choice, ...]:
        """A scene's own choices are asked again and again."""
        return ()

    @property
    def terms(self) -> Storylet:
        """Those on which a scene of a pool is drawn."""
        assert self.storylet is not None
        return self.storylet

    @property
    def all_choices(self) -> tuple[Choice, ...]:
        return self.choices + self.encounter.choices if self.encounter else self.choices

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        Step.vet(self, written, reader)
        if len(self.all_choices) > limits.CHOICES:
            message = f"a scene is limited to {limits.CHOICES:,} choices"
            reader.fault(self.path, message, "limit", at_key=True)
        asks = "choices" if written.get("choices") else "offer"
        ways = [way for way in (asks, "encounter", "ending", "return") if written.get(way)]
        if self.then and asks not in ways and not any(step.inner for step in self.family()):
            message = "'then' is where a scene's choices lead, and this has none; write 'goto'"
            reader.fault((*self.path, "then"), message, at_key=True)
        if len(ways) > 1:
            both = listed(f"'{way}'" for way in ways)
            message = f"scene '{self.path[-1]}' has {both}, but can have only one of them"
            reader.fault((*self.path, ways[-1]), message, "conflict", at_key=True)
        elif not (ways or self.then or self.may_lead_on() or reader.faulted_within(self.path)):
            cure = "give it 'choices', a 'goto', an 'encounter', an 'ending' or 'return = true'"
            message = f"scene '{self.path[-1]}' leads nowhere; {cure}"
            reader.fault(self.path, message, "dead-end", at_key=True)


@content
class Trigger(Step):
    """A step that runs before a scene's choices or, if it has `on`, as soon as an event happens."""

    on: str = key(
        "The event that it reacts to.", default="", prose=False, like=Refers("events", "event")
    )
    when: Condition | None = key(
        "It runs when this is true. It is needed unless there is an `on`.", default=None, spelt="if"
    )
    once: bool = key("It runs only once in a game.", default=True)
    # The type of each field of the event that it reads.
    fields: dict[str, type[Any]] = hidden(default=attrs.Factory(dict))

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        Step.vet(self, written, reader)
        if "if" not in written and "on" not in written:
            message = f"[triggers.{self.path[-1]}] needs 'if', or an event to react to in 'on'"
            reader.fault(self.path, message, "missing-key", at_key=True)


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


def codes_in(values: Iterable[object]) -> Iterator[Code]:
    for value in values:
        if isinstance(value, Code):
            yield value
            yield from codes_in(value.reasons if isinstance(value, Sum) else ())
        elif isinstance(value, Template):
            yield from value.codes
        elif isinstance(value, Content) and not isinstance(value, Step):
            yield from codes_in(_values_of(value))


def is_always(condition: Code | None, truth: bool = True) -> bool:
    """Whether a condition is left out or written as `true`, or with `truth` false, as `false`."""
    if condition is None:
        return truth
    return condition.source.strip() == str(truth).lower()


def bad_id(name: str) -> str:
    return (
        f"'{name}' cannot be an id; use letters, digits, '-' and '_', as in '{slug(name) or 'a'}'"
    )
