"""Real games, with chosen dice: one run from a state, and a survey of what play can reach."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from engine.adventure.claims import Claim
from engine.adventure.model import Adventure
from engine.adventure.secrets import Case, nth_case
from engine.authoring.check.answers import answers_to_try
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.graph import Mark
from engine.core.dice.pools import within_limit
from engine.core.faults import StoryFault, WrongCall
from engine.core.plain_data import clone
from engine.core.questions import Driver, Option, Question
from engine.core.state import State
from engine.story.contract.events import SceneEntered
from engine.story.director import play_out
from engine.story.marks import outside_marks
from engine.story.play import Play
from engine.story.secrets import count_cases, every_value
from engine.story.setup import Setup

# Gives the faces for a number of dice with so many sides.
Hand = Callable[[int, int], list[int]]
# What the party starts with, as `--mark` has it.
Marks = tuple[str, ...]
EXTREMES: tuple[Hand, Hand] = (lambda count, _: [1] * count, lambda count, sides: [sides] * count)
# A survey plays each case at least once, up to so many.
_MOST_CASES = 250


def usual_marks(adventure: Adventure, seed: int) -> Marks:
    """The first game has none of other adventures' marks, the second all, and the rest some."""
    chance, share = random.Random(seed), seed if seed < 2 else 0.5
    return tuple(mark for mark in outside_marks(adventure) if chance.random() < share)


def usual_case(adventure: Adventure, seed: int) -> Case:
    return nth_case(every_value(adventure), seed)


class Rigged(Play):
    """The real engine, with dice that the caller chooses, and that are kept to be rolled again."""

    def __init__(self, adventure: Adventure, state: State, driver: Driver, hand: Hand) -> None:
        super().__init__(adventure, state, driver)
        self.hand, self.faces = hand, list[int]()

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        self.steps += 1 + count // 10
        self.faces += (faces := self.hand(within_limit(count), sides))
        return faces


class Turn(NamedTuple):
    """An answer, the scene in which it was given, and the faces rolled after it."""

    answer: str
    scene: str
    faces: list[int]


class Stop(Exception):
    """The game has gone as far as is wanted."""


Answer = Callable[["Run", Question], str]


class Run:
    """Plays from a state until `answer` raises Stop, the game ends or faults, or a claim breaks."""

    # Commands, such as `reload`, are offered only to a driver that reads the odds.
    wants_odds = True

    def __init__(
        self,
        story: Adventure,
        state: State,
        hand: Hand,
        answer: Answer,
        claim: Claim | None = None,
        marks: Marks = (),
    ) -> None:
        self.play = Rigged(story, clone(state), self, hand)
        self._answer, self._claim = answer, claim
        # The first turn has no answer: it holds the faces that are rolled before any question.
        self.turns = [Turn("", "", self.play.faces)]
        self.question: Question | None = None
        self.fault: StoryFault | None = None
        # A checkpoint is a main question, from which another run can start.
        self.at_checkpoint = self.is_broken = False
        if claim and claim.at:
            self.play.listen(SceneEntered, lambda play, entered: self._test_claim(entered.scene))
        try:
            # Nobody can start a game that wants a character from a file.
            with suppress(Stop, WrongCall):
                play_out(self.play, Setup(seed=0, marks=[*marks]))
        except StoryFault as fault:
            self.fault = fault
        self.at_checkpoint &= self.question is not None
        self.goes_round = "goes round" in str(self.fault)

    @property
    def is_at_a_choice(self) -> bool:
        """Whether the graph has a point for the open question."""
        return bool(self.question and (self.at_checkpoint or self.question.kind == "choice"))

    def after(self, earlier: list[Turn]) -> list[Turn]:
        return earlier + self.turns[bool(earlier) :]

    def _test_claim(self, where: str) -> None:
        if self._claim and self._claim.at == where:
            # A claim that cannot be worked out does not hold.
            self.is_broken = True
            if not self._claim.always.run(self.play):
                raise Stop
            self.is_broken = False

    def checkpoint(self, state: State) -> None:
        self.at_checkpoint = True

    def write(self, question: Question) -> str:
        self.question = question
        if self.is_at_a_choice:
            self._test_claim("")
        answer, ids = self._answer(self, question), option_ids(question)
        if (question.vet and question.vet(answer)) or (ids and answer not in ids):
            raise Stop
        self.question, self.at_checkpoint, self.play.faces = None, False, []
        self.turns.append(Turn(answer, self.play.state.scene, self.play.faces))
        return answer

    def choose(self, question: Question) -> Option:
        return option_ids(question)[self.write(question)]


def option_ids(question: Question) -> dict[str, Option]:
    return {option.id: option for option in (*question.options, *question.commands)}


class Whims(random.Random):
    """Dice and answers at random, with a taste for the extremes, where stories tend to turn."""

    names: Iterable[str] = ()

    def faces(self, count: int, sides: int) -> list[int]:
        alike = self.choice([1, sides, self.randint(1, sides), 0, 0])
        return [alike or self.randint(1, sides) for _ in range(count)]

    def answer(self, run: Run, question: Question) -> str:
        if question.kind == "input" and question.source:
            return self.choice(
                self.choice([*filter(None, answers_to_try(run.play.adventure, question.source))])
            )
        if not question.options:
            return self.choice(["Someone", *self.names])
        # Without this lean towards "done", a builder or a shop would take a long time to leave.
        onward = [option for option in question.options if option.kind == "continue"]
        offered = question.options if onward else [*option_ids(question).values()]
        return self.choice(onward if onward and self.random() < 0.2 else offered).id


class Survey:
    """Plays to reach as much as it can. What a real game has reached needs no search."""

    def __init__(self, adventure: Adventure, budget: Budget) -> None:
        self.reached: set[Mark] = set()
        # Games that stopped at a fault, each with its seed and its turns.
        self.faults: list[tuple[int, list[Turn], Run]] = []
        # A few of the states that games were in, at each scene's questions.
        self.states: dict[str, list[State]] = {}
        self._budget, self._whims, self._tried = budget, Whims(0), dict[tuple[str, str], bool]()
        choices, seed, last_gain = len(adventure.choices), 0, 0
        patience, everything = min(50 + 3 * choices, 2000), len(adventure.scenes) + choices
        idle_games = min(5 + choices, 50_000 // patience)
        cases = min(count_cases(adventure), _MOST_CASES) if adventure.book.secrets else 0
        dealt: set[tuple[str, str]] = set()
        while seed < cases or (seed - last_gain < idle_games and len(self.reached) < everything):
            before, marks = len(self.reached), usual_marks(adventure, seed)
            setup = Setup(seed=seed, secrets=usual_case(adventure, seed))
            # With a value that no game has had, any option may lead somewhere new.
            if not dealt >= setup.secrets.items():
                dealt, self._tried = dealt | setup.secrets.items(), {}
            # Questions with an option left untried, the turns that led to each, and the patience.
            self._forks = [(setup.first_state(adventure), list[Turn](), patience)]
            while self._forks:
                state, self._earlier, self._patience = self._forks.pop()
                self._idle = 0
                run = Run(adventure, state, self._whims.faces, self._answer, marks=marks)
                self.reached |= {("scene", name) for name in run.play.state.visits}
                self.reached |= {("choice", name) for name in run.play.state.chosen}
                self.faults += [(seed, run.after(self._earlier), run)] * bool(run.fault)
            seed += 1
            last_gain = seed if len(self.reached) > before else last_gain

    def _answer(self, run: Run, question: Question) -> str:
        self._budget.spend()
        state, run.wants_odds = run.play.state, False
        self._idle += 1 + run.play.steps // 100
        if self._idle > self._patience:
            raise Stop
        if run.at_checkpoint and len(kept := self.states.setdefault(state.scene, [])) < 3:
            kept += [clone(state)] if not kept or self._whims.random() < 0.05 else []
        options = ((state.scene, option.id) for option in question.options)
        if not (untried := [option for option in options if not self._tried.get(option)]):
            return self._whims.answer(run, question)
        self._tried[taken := self._whims.choice(untried)], self._idle = True, 0
        if run.at_checkpoint and (left := [x for x in untried if x not in self._tried]):
            self._tried |= dict.fromkeys(left, False)
            self._forks += [(clone(state), run.after(self._earlier), 20)] * len(left)
        return taken[1]
