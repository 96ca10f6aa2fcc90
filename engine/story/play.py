"""A game in play, as the rules see it: the adventure, the state, the bus and the dice."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Scene
from engine.core import limits
from engine.core.bus import Bus, Watcher, last_cycle
from engine.core.dice.notation import Dice
from engine.core.dice.pools import within_limit
from engine.core.events import Brief, DiceRolled, Event, Notice, Request, event
from engine.core.faults import KeyPath, StoryFault, WrongCall
from engine.core.phases import ENCOUNTER
from engine.core.questions import Driver, Option, Question
from engine.core.state import Fight, Foe, Member, State, Value
from engine.core.text import counted
from engine.story.stats import StatChanged

T = TypeVar("T")


class Shift(Exception):
    """Drops whatever is under way. It holds a trigger of the machine, and then its arguments."""


class Collapse(Shift):
    """Nobody in the party can act."""

    def __init__(self) -> None:
        super().__init__("collapse")


class Diverted(Shift):
    """A step that ran in the middle of something else leads to another scene."""

    def __init__(self, going: str) -> None:
        super().__init__("divert", going)
        self.going = going


@event
class React(Request[bool]):
    """Let the story's triggers hear an event. Gives whether one has cancelled it."""

    event: Event


@event
class LeadOn(Request[bool]):
    """Let a reaction whose way on was postponed take it. Gives whether there was one."""


@event
class Reacting:
    """A reaction that is under way."""

    name: str
    cancels: bool = False


class Play(Bus):
    __slots__ = (
        "adventure",
        "countered",
        "driver",
        "floor",
        "leading",
        "moving",
        "reacting",
        "spent",
        "state",
        "trail",
    )

    def __init__(
        self, adventure: Adventure, state: State, driver: Driver, watcher: Watcher | None = None
    ) -> None:
        super().__init__(adventure.rules.wiring, watcher)
        self.adventure = adventure
        self.state = state
        self.driver = driver
        # While a step runs in the middle of something else: how many calls were open before it.
        self.floor: int | None = None
        # The triggers that have had their turn before the coming question.
        self.spent: tuple[str, ...] = ()
        # The scenes lately entered, so that a loop can be named.
        self.trail: deque[str] = deque(maxlen=200)
        # The reactions under way, outermost first, and the one whose way on is being followed.
        self.reacting: tuple[Reacting, ...] = ()
        self.leading = ""
        # The monster whose move is being made, and the one whose move is being countered.
        self.moving: Foe | None = None
        self.countered: Foe | None = None
        for kind in adventure.reactions:
            self.listen(kind, lambda play, event: play.request(React(event)))

    @property
    def scene(self) -> Scene:
        return self.adventure.scenes[self.state.scene]

    @property
    def actor(self) -> Member:
        return self.state.cast[self.state.actor]

    @property
    def fighting(self) -> bool:
        return self.state.phase == ENCOUNTER

    @property
    def fight(self) -> Fight:
        assert self.state.fight is not None
        return self.state.fight

    @property
    def encounter(self) -> Encounter:
        encounter = self.adventure.scenes[self.fight.scene].encounter
        assert encounter is not None
        return encounter

    def take_step(self, effort: int = 1) -> None:
        """Count work towards the limit, which is what ends a story that goes round for ever."""
        self.steps += effort
        if self.steps > limits.STEPS:
            raise self.runaway()

    def remark(self, text: str, brief: Brief | None = None) -> None:
        self.emit(Notice(text, brief))

    def set_var(self, var: str, value: Value, sites: Sequence[KeyPath] = ()) -> None:
        """Hold the value within the var's bounds, and tell of the change if it is shown."""
        stat, was = self.adventure.book.vars[var], self.state.vars[var]
        if problem := self.adventure.reader.scope.stray(str(value), stat.values, var):
            raise StoryFault(problem, "unknown-value", sites)
        self.state.vars[var] = value = stat.held(value)
        if stat.name and value != was:
            is_shown = stat.when is None or stat.when.run(self)
            (self.emit if is_shown else self.dispatch)(StatChanged(var, stat.name, value, was))

    def advantage(self, member: Member, spend: bool = False) -> int:
        """What advantage() has given the character for their next check or attack in this fight."""
        if not self.state.fight or not self.fighting:
            return 0
        held = self.state.fight.advantage
        return held.pop(member.id, 0) if spend else held.get(member.id, 0)

    def choose(self, question: Question) -> Option:
        self.steps = 0
        return self.driver.choose(question)

    def choose_among(self, kind: str, text: str, things: Sequence[tuple[T, Option]]) -> T:
        """The thing whose option is picked. With only one, nothing is asked."""
        if len(things) == 1:
            return things[0][0]
        picked = self.choose(Question(kind, text, [option for _, option in things]))
        return next(thing for thing, option in things if option is picked)

    def write(self, question: Question) -> str:
        self.steps = 0
        return self.driver.write(question)

    def pick(self, among: Sequence[T]) -> T:
        """One at random. This is not a die, so it always comes from the seed."""
        return among[0] if len(among) == 1 else self.state.picks.pick(among)

    def pick_by_weight(self, among: Sequence[T], weights: Iterable[int]) -> T:
        tops = list(accumulate(weights))
        return among[bisect_right(tops, self.pick(range(tops[-1]))) if among[1:] else 0]

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        """Faces, from those supplied, the player or the seed. The caller emits DiceRolled."""
        within_limit(count)
        state = self.state
        self.steps += 1 + count // 10
        if not state.faces and not state.asks_dice:
            return state.dice.faces(count, sides)
        faces, state.faces = state.faces[:count], state.faces[count:]
        if faces and max(faces) > sides:
            message = f"a supplied face is {max(faces)}, but a d{sides} is rolled ({purpose})"
            raise WrongCall(message)
        left = count - len(faces)
        if left and state.asks_dice:
            return faces + self._ask_for_faces(left, sides, purpose)
        return faces + state.dice.faces(left, sides)

    def roll(self, dice: Dice, purpose: str, brief: Brief | None = None) -> int:
        """The total of some dice notation."""
        return self.roll_showing(dice, purpose, brief)[0]

    def roll_showing(
        self, dice: Dice, purpose: str, brief: Brief | None = None
    ) -> tuple[int, list[int]]:
        """The total, and what each die showed."""
        if plain := dice.plain:
            faces = self.throw(plain.count, plain.sides, purpose)
            total = sum(faces) + dice.constant
            self.emit(
                DiceRolled(
                    faces, purpose, plain.sides, f"total {total}", dice.notation, brief=brief
                )
            )
            return total, faces
        thrown: list[tuple[list[int], int]] = []

        def throw(count: int, sides: int) -> list[int]:
            thrown.append((self.throw(count, sides, purpose), sides))
            return thrown[-1][0]

        total, shown = dice.roll(throw)
        for faces, sides in thrown:
            if faces:
                result = f"total {total}" if faces is thrown[-1][0] else ""
                self.emit(DiceRolled(faces, purpose, sides, result, dice.notation, brief=brief))
        return total, shown

    def _ask_for_faces(self, count: int, sides: int, purpose: str) -> list[int]:
        def vet(answer: str) -> str:
            faces = _typed_faces(answer, sides)
            if not faces:
                return f"Type the {counted(count, 'face')} that you rolled, as numbers."
            if impossible := [face for face in faces if not 1 <= face <= sides]:
                return f"A d{sides} cannot show {impossible[0]}."
            if len(faces) != count:
                return f"That is {counted(len(faces), 'face')}; roll {count}d{sides}."
            return ""

        question = Question("dice", f"Roll {count}d{sides} ({purpose}). What came up?", vet=vet)
        return _typed_faces(self.write(question), sides)

    def runaway(self) -> StoryFault:
        fault = super().runaway()
        if len(names := [each.name for each in self.reacting]) > len(set(names)):
            message = f"reactions set each other off without end: {' -> '.join(last_cycle(names))}"
            cure = "give one an 'if' that stops it, or leave `once` true"
            return StoryFault(f"{message}; {cure}", "limit", [("triggers", names[-1])])
        trail = list(self.trail)
        cycle = last_cycle(trail)
        # A loop of long scenes runs out of steps before it has filled the trail.
        is_repeated = len(cycle) > 1 and trail[-3 * (len(cycle) - 1) :] == 3 * cycle[1:]
        if self.steps > limits.STEPS and (is_repeated or len(trail) == self.trail.maxlen):
            return StoryFault(f"{fault}; the story goes round {' -> '.join(cycle)}", "limit")
        return fault


def _typed_faces(answer: str, sides: int) -> list[int]:
    words = re.split(r"[\s,]+", answer.strip(" ,"))
    if not all(word.isdecimal() and len(word) < limits.POOL for word in words):
        return []
    # "641" can only be three faces of a die with one digit.
    return [int(face) for face in ("".join(words) if sides < 10 else words)]
