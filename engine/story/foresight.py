"""The chance of a choice's check, worked out before the player commits.

A choice's `do` runs before its check and may change it, so the `do` is rehearsed on a copy of the
state, once for each way that its dice could fall. The real dice are never looked at.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import TypeVar

from engine.adventure.steps import Step
from engine.core.faults import StoryFault
from engine.core.plain import clone
from engine.core.questions import Odds, Option, Question
from engine.story.play import Interruption, Play
from engine.story.requests import CheckOdds
from engine.story.steps import run_script, who_may_try

T = TypeVar("T")
_MOST_FALLS = 216


class _Uncertain(Exception):
    """Too much could happen before the check to list it all."""


class _Rehearsal(Play):
    __slots__ = ("falls", "most", "sides")

    def __init__(self, play: Play, falls: list[int], most: int) -> None:
        super().__init__(play.adventure, clone(play.state), play.driver)
        self.falls = falls
        self.most = most
        self.sides: list[int] = []

    def _fall(self, sides: int) -> int:
        self.sides.append(sides)
        if prod(self.sides) > self.most or len(self.sides) > _MOST_FALLS:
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


def step_odds(play: Play, step: Step) -> Odds | None:
    """None if the step has no check, or has a fault that picking it will report."""
    if step.check is None:
        return None
    try:
        if not step.do:
            return _as_things_stand(play, step)
        with suppress(_Uncertain):
            return _over_every_fall(play, step)
        return _leaving_chance_out(play, step)
    except StoryFault:
        return None


def _as_things_stand(play: Play, step: Step) -> Odds:
    assert step.check is not None
    state, actor = play.state, play.state.actor
    each = []
    try:
        for member in who_may_try(play, step.check):
            state.actor = member.id
            each.append((play.request(CheckOdds(step.check, member, step.tie is not None)), member))
    finally:
        state.actor = actor
    if not each:
        return Odds(0, "nobody can try")
    best, member = max(each, key=lambda pair: pair[0].chance)
    return Odds(best.chance, f"{member.name}: {best.roll}") if len(state.party) > 1 else best


def _over_every_fall(play: Play, step: Step) -> Odds:
    falls: list[int] = []
    chance, rolls = 0.0, {}
    while True:
        rehearsal = _Rehearsal(play, falls, _MOST_FALLS)
        # If the party falls first, the check is never passed.
        with suppress(Interruption):
            run_script(rehearsal, step.do)
            odds = _as_things_stand(rehearsal, step)
            chance += odds.chance / prod(rehearsal.sides)
            rolls[odds.roll] = True
        while falls and falls[-1] + 1 == rehearsal.sides[len(falls) - 1]:
            falls.pop()
        if not falls:
            roll = next(iter(rolls)) if len(rolls) == 1 else "depends on what happens first"
            return Odds(min(chance, 1.0), roll)
        falls[-1] += 1


def _leaving_chance_out(play: Play, step: Step) -> Odds:
    rehearsal = _Rehearsal(play, [], most=0)
    for line in step.do:
        with suppress(_Uncertain, Interruption):
            run_script(rehearsal, (line,))
    odds = _as_things_stand(rehearsal, step)
    return Odds(odds.chance, odds.roll, exact=False)
