"""2d6 plus Pluck, against a target. The odds and the roll share one sum, so they agree."""

from collections.abc import Sequence
from itertools import product

from engine.kit import (
    CheckMade,
    CheckOdds,
    DiceRolled,
    Handlers,
    Hindrances,
    MakeCheck,
    Member,
    Odds,
    Play,
    reasons_in,
)
from tuppence.keys import CheckKeys
from tuppence.sheet import Hero

handlers = Handlers()


# Each is why, and how much.
Reasons = Sequence[tuple[str, int]]


def _added_up(play: Play, member: Member, reasons: Reasons, tags: Sequence[str]) -> tuple[int, str]:
    """What is added to the dice, and the roll in words."""
    play.emit(hindrances := Hindrances(member, tags, []))
    reasons = [*reasons, *((why, -lost) for why, lost in hindrances.found)]
    bonus = member.sheet(Hero).pluck + sum(by for _, by in reasons)
    return bonus, ", ".join([f"2d6{bonus:+}", *(f"{by:+} {why}" for why, by in reasons if by)])


def chance_of(bonus: int, target: int) -> float:
    return sum(sum(faces) + bonus >= target for faces in product(range(1, 7), repeat=2)) / 36


def odds(play: Play, member: Member, target: int, reasons: Reasons, *tags: str) -> Odds:
    bonus, why = _added_up(play, member, reasons, tags)
    return Odds(chance_of(bonus, target), f"{why}, needs {target}")


def roll(play: Play, member: Member, target: int, reasons: Reasons, *tags: str) -> str:
    purpose, (bonus, why) = f"{member.name}'s Pluck", _added_up(play, member, reasons, tags)
    faces = play.throw(2, 6, purpose)
    total = sum(faces) + bonus
    play.emit(DiceRolled(faces, purpose, 6, f"total {total}", why))
    outcome = "success" if total >= target else "failure"
    play.emit(CheckMade(member.id, outcome, f"needed {target}, got {total}"))
    return outcome


def _terms(play: Play, request: CheckOdds | MakeCheck) -> tuple[int, Reasons]:
    keys = request.check.part(CheckKeys)
    return keys.target.run(play), [*reasons_in(keys.bonus, play), ("advantage", request.advantage)]


@handlers.resolves(CheckOdds)
def check_odds(play: Play, request: CheckOdds) -> Odds:
    return odds(play, request.member, *_terms(play, request))


@handlers.resolves(MakeCheck)
def make_check(play: Play, request: MakeCheck) -> str:
    return roll(play, request.member, *_terms(play, request))
