"""Finds checks that cannot be passed, by asking the rules for their exact odds.

Each character is made as able as play could make them, in a game that never starts. A check is
then tried with each of its numbers at its least and its most. If any try has a chance, or anything
is unknown, there is no warning.
"""

from collections.abc import Iterator
from copy import copy
from itertools import product
from math import isfinite
from typing import Any, NoReturn

import attrs

from engine.adventure.model import Adventure
from engine.adventure.schema.keys import keys_of
from engine.adventure.steps import Check, Step
from engine.authoring.check.bounds import bounds
from engine.core.faults import StoryFault
from engine.core.questions import Odds, Question
from engine.core.state import Member, State
from engine.script.expressions import constant
from engine.script.scope import Code
from engine.story.contract.advice import Advising, AtBest
from engine.story.contract.requests import CheckOdds
from engine.story.party import muster
from engine.story.play import Play
from engine.story.setup import Setup


class Asked(Exception):
    pass


class _Nobody:
    """The driver of a game that is never played."""

    wants_odds = True

    def checkpoint(self, state: State) -> None:
        pass

    def choose(self, question: Question) -> NoReturn:
        raise Asked

    write = choose


def unplayed(adventure: Adventure, seed: int = 0) -> Play:
    return Play(adventure, Setup(seed=seed).first_state(adventure), _Nobody())


def unmeetable_targets(adventure: Adventure, advice: Advising) -> None:
    steps = [step for step in adventure.every(Step) if step.check]
    if adventure.uses("advantage"):
        # There is no telling how much of it a character has in hand.
        steps = [step for step in steps if not _may_be_in_a_fight(adventure, step)]
    cast = list(_characters_at_best(adventure)) if steps else []
    verdicts: dict[tuple[Any, ...], Odds | None] = {}
    for step in steps if cast else ():
        assert step.check is not None
        terms = _fingerprint(step.check)
        if terms not in verdicts:
            verdicts[terms] = _hopeless(step.check, cast)
        if odds := verdicts[terms]:
            message = f"this target cannot be met by any character here, even at best ({odds.roll})"
            advice.warn((*step.check.path, "target"), "impossible-target", message)


def _may_be_in_a_fight(adventure: Adventure, step: Step) -> bool:
    section, name, *keys = step.path
    in_a_round = keys[:2] in (["encounter", "choices"], ["encounter", "each_round"])
    return section != "scenes" or in_a_round or name in adventure.can_return


def _characters_at_best(adventure: Adventure) -> Iterator[tuple[Play, Member]]:
    for character in adventure.book.characters.values():
        play = unplayed(adventure)
        try:
            muster(play, character)
            play.emit(AtBest(play.actor))
        except (Asked, StoryFault):
            continue
        yield play, play.actor


def _fingerprint(check: Check) -> tuple[Any, ...]:
    """Equal for checks that are written alike."""
    parts = (check.parts or {}).items()
    values = (getattr(part, key.field) for kind, part in parts for key in keys_of(kind).values())
    return tuple(repr(value) if isinstance(value, dict) else value for value in values)


def _hopeless(check: Check, cast: list[tuple[Play, Member]]) -> Odds | None:
    """One of the rolls, if every one that could be made is sure to fail."""
    odds = None
    for version in _extremes(check):
        for play, member in cast:
            play.steps = 0
            try:
                odds = play.request(CheckOdds(version, member, False))
            except (Asked, StoryFault):
                return None
            if odds.chance > 0:
                return None
    return odds


def _extremes(check: Check) -> Iterator[Check]:
    """The check with each of its numbers at its least and its most, if all have bounds."""
    parts = check.parts or {}
    numbers = [
        (kind, key.field, bounds(code.tree))
        for kind, part in parts.items()
        for key in keys_of(kind).values()
        if isinstance(code := getattr(part, key.field), Code)
    ]
    if not all(isfinite(end) for _, _, ends in numbers for end in ends):
        return
    for values in product(*(sorted(set(ends)) for _, _, ends in numbers)):
        fixed = dict(parts)
        for (kind, field, _), value in zip(numbers, values, strict=True):
            code = Code(str(value))
            code.run, code.kind = constant(int(value)), int
            fixed[kind] = attrs.evolve(fixed[kind], **{field: code})
        version = copy(check)
        version.parts = fixed
        yield version
