"""The chance of a choice's check, worked out before the player commits.

What comes between the pick and the roll may change the check: an item is used up, and `do` runs.
That is rehearsed on a copy of the state, once for each way that its dice could fall, or for a
sample if they are too many.
The real dice are never looked at. One question's rehearsals may take half of its steps.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import prod
from typing import TypeVar

from engine.adventure.steps import Step
from engine.core import limits
from engine.core.dice.chance import Stream
from engine.core.faults import StoryFault
from engine.core.plain_data import clone
from engine.core.questions import Odds, Option, Question
from engine.story.play import Play, Shift
from engine.story.steps.outcomes import odds_for, who_may_try
from engine.story.steps.parts import mark_chosen, run_script

T = TypeVar("T")
Prelude = Callable[[Play], object]
_MOST_FALLS = 216
_SAMPLES = 24


class _Uncertain(Exception):
    """Too much could happen before the check to list it all."""


class _Rehearsal(Play):
    __slots__ = ("falls", "sides")

    def __init__(self, play: Play, falls: list[int]) -> None:
        super().__init__(play.adventure, clone(play.state), play.driver)
        self.falls, self.leading = falls, play.leading
        self.sides: list[int] = []

    def _fall(self, sides: int) -> int:
        self.sides.append(sides)
        if prod(self.sides) > _MOST_FALLS or len(self.sides) > _MOST_FALLS:
            raise _Uncertain
        if len(self.falls) < len(self.sides):
            self.falls.append(0)
        return self.falls[len(self.sides) - 1]

    def throw(self, count: int, sides: int, purpose: str) -> list[int]:
        return [1 + self._fall(sides) for _ in range(count)]

    def pick(self, among: Sequence[T]) -> T:
        return among[self._fall(len(among))]

    def choose(self, question: Question) -> Option:
        raise _Uncertain

    def write(self, question: Question) -> str:
        raise _Uncertain


def step_odds(play: Play, step: Step, first: Prelude | None = None) -> Odds | None:
    """`first` is what picking the step does before the step itself runs.

    None if the step has no check, or has a fault that picking it will report.
    """
    if step.check is None:
        return None
    try:
        if not step.do and first is None:
            return _as_things_stand(play, step)
        with suppress(_Uncertain):
            return _over_every_fall(play, step, first)
        return _over_a_sample(play, step, first)
    except StoryFault:
        return None


def _as_things_stand(play: Play, step: Step) -> Odds:
    assert step.check is not None
    best, by = None, ""
    for member in who_may_try(play, step.check):
        odds = odds_for(play, step.check, step.tie is not None, member)
        if best is None or odds.chance > best.chance:
            best, by = odds, member.name
    if best is None:
        return Odds(0, "nobody can try")
    return Odds(best.chance, f"{by}: {best.roll}") if len(play.state.party) > 1 else best


def _rehearse(copy: Play, step: Step, first: Prelude | None) -> Odds:
    if first:
        first(copy)
    first_try = mark_chosen(copy, step)
    run_script(copy, step.do)
    copy.state.chosen.pop(first_try, None)
    return _as_things_stand(copy, step)


def _over_every_fall(play: Play, step: Step, first: Prelude | None) -> Odds:
    falls: list[int] = []
    chance, rolls = 0.0, {}
    while True:
        if play.steps > limits.STEPS // 2:
            raise _Uncertain
        rehearsal = _Rehearsal(play, falls)
        # If the party falls first, the check is never passed.
        with suppress(Shift):
            odds = _rehearse(rehearsal, step, first)
            chance += odds.chance / prod(rehearsal.sides)
            rolls[odds.roll] = True
        play.steps += 1 + rehearsal.steps // 5
        while falls and falls[-1] + 1 == rehearsal.sides[len(falls) - 1]:
            falls.pop()
        if not falls:
            roll = next(iter(rolls)) if len(rolls) == 1 else "depends on what happens first"
            return Odds(min(chance, 1.0), roll)
        falls[-1] += 1


class _Sample(Play):
    __slots__ = ()

    def choose(self, question: Question) -> Option:
        return self.pick(question.options)

    def write(self, question: Question) -> str:
        raise Shift


def _over_a_sample(play: Play, step: Step, first: Prelude | None) -> Odds:
    chance, rolls = 0.0, Counter[str]()
    for number in range(_SAMPLES):
        state = clone(play.state)
        state.dice, state.picks = Stream.of(number, "dice"), Stream.of(number, "picks")
        state.faces, state.asks_dice = [], False
        sample = _Sample(play.adventure, state, play.driver)
        with suppress(Shift):
            odds = _rehearse(sample, step, first)
            chance += odds.chance
            rolls[odds.roll] += 1
        if play.steps > limits.STEPS // 2:
            break
        play.steps += 1 + sample.steps // 5
    likeliest = max(rolls, key=rolls.__getitem__, default="nobody will be left to try")
    return Odds(chance / (number + 1), likeliest, exact=False)
