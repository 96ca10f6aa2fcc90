"""2d6 plus Pluck, against a target. The odds and the roll share one bonus, so they agree."""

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
)
from tuppence.keys import CheckKeys
from tuppence.sheet import Hero

handlers = Handlers()


def _bonus(play: Play, member: Member, tags: tuple[str, ...]) -> int:
    hindrances = Hindrances(member, tags, [])
    play.emit(hindrances)
    return member.sheet(Hero).pluck - sum(lost for _, lost in hindrances.found)


def chance_of(bonus: int, target: int) -> float:
    return sum(sum(faces) + bonus >= target for faces in product(range(1, 7), repeat=2)) / 36


def odds(play: Play, member: Member, target: int, *tags: str) -> Odds:
    bonus = _bonus(play, member, tags)
    return Odds(chance_of(bonus, target), f"2d6{bonus:+}, needs {target}")


def roll(play: Play, member: Member, target: int, *tags: str) -> str:
    purpose = f"{member.name}'s Pluck"
    faces = play.throw(2, 6, purpose)
    total = sum(faces) + _bonus(play, member, tags)
    play.emit(DiceRolled(faces, purpose, 6, f"total {total}"))
    outcome = "success" if total >= target else "failure"
    play.emit(CheckMade(member.id, outcome, f"needed {target}, got {total}"))
    return outcome


@handlers.resolves(CheckOdds)
def check_odds(play: Play, request: CheckOdds) -> Odds:
    return odds(play, request.member, request.check.part(CheckKeys).target.run(play))


@handlers.resolves(MakeCheck)
def make_check(play: Play, request: MakeCheck) -> str:
    return roll(play, request.member, request.check.part(CheckKeys).target.run(play))
