"""Pools of d6, and one character's check."""

from engine.core.dice.pools import at_least, within_limit
from engine.core.text import capital
from engine.kit import (
    CheckMade,
    CheckOdds,
    DiceRolled,
    Handlers,
    MakeCheck,
    Odds,
    Play,
    counted,
    reasons_in,
)
from engine.rules.fathach.keys import CheckKeys
from engine.rules.fathach.sheet import Delver

handlers = Handlers()
# What each face is worth: a 5 or 6 is one success.
_SCORES = (0, 0, 0, 0, 1, 1)


def chance_of(successes: int, dice: int) -> float:
    return at_least(_SCORES, dice, successes)


def roll_pool(play: Play, dice: int, purpose: str, why: str, hostile: bool = False) -> int:
    """The successes. A pool of no dice is not rolled."""
    if not dice:
        return 0
    faces = play.throw(dice, 6, purpose)
    successes = sum(_SCORES[face - 1] for face in faces)
    result = counted(successes, "point") if hostile else counted(successes, "success", "successes")
    play.emit(DiceRolled(faces, purpose, 6, result, why, success_on=5, hostile=hostile or None))
    return successes


def _terms(play: Play, request: CheckOdds | MakeCheck) -> tuple[str, int, str, int]:
    """The approach's name, the dice, why there are that many, and the target."""
    keys = request.check.part(CheckKeys)
    own = request.member.sheet(Delver).dice(keys.approach)
    bonuses = [*reasons_in(keys.bonus, play), ("advantage", request.advantage)]
    bonus, reasons = sum(by for _, by in bonuses), [f"{by:+} {why}" for why, by in bonuses if by]
    why = ", ".join([str(own), *reasons]) if reasons else ""
    return capital(keys.approach), within_limit(max(own + bonus, 0)), why, keys.target.run(play)


@handlers.resolves(CheckOdds)
def check_odds(play: Play, request: CheckOdds) -> Odds:
    approach, dice, why, target = _terms(play, request)
    pool = counted(dice, "die", "dice") + (f" ({why})" if why else "")
    return Odds(chance_of(target, dice), f"{approach}, {pool}, needs {target}")


@handlers.resolves(MakeCheck)
def make_check(play: Play, request: MakeCheck) -> str:
    approach, dice, why, target = _terms(play, request)
    successes = roll_pool(play, dice, f"{request.member.name}'s {approach}", why)
    outcome = "success" if successes >= target else "failure"
    play.emit(CheckMade(request.member.id, outcome, f"needed {target}, got {successes}"))
    return outcome
