"""The turns of a character with `auto = true`, who fights without being told what to do.

They go by the rules' own advice. The story's choices, its counters and the party's items are the
player's to spend, so they leave those alone.
"""

from collections.abc import Callable

from engine.core.questions import Driver, Option, Question
from engine.core.state import State
from engine.story.phases.foes import fighters
from engine.story.play import Play

# The questions within a turn that are the character's own. Any other goes to the player.
_THEIRS = ("target", "skill")


class _Instinct:
    wants_odds = True

    def __init__(self, player: Driver) -> None:
        self._player = player

    def checkpoint(self, state: State) -> None:
        self._player.checkpoint(state)

    def choose(self, question: Question) -> Option:
        if question.kind not in _THEIRS:
            return self._player.choose(question)
        # Picking a skill for good is no decision for a moment's instinct.
        passing = [option for option in question.options if option.kind != "prepare"]
        return max(passing or question.options, key=lambda option: option.worth or 0)

    def write(self, question: Question) -> str:
        return self._player.write(question)


def take_own_turn(play: Play, offer: Callable[[Play], Question]) -> None:
    player, play.driver = play.driver, _Instinct(play.driver)
    try:
        option = _best(play, list(offer(play).options))
        if option and option.act:
            option.act(play)
    finally:
        play.driver = player


def _best(play: Play, options: list[Option]) -> Option | None:
    """They follow a party that has fled. Otherwise they hit hardest, or else get ready."""
    by_kind = {option.kind: option for option in reversed(options)}
    is_left = bool(play.fight.fled) and all(member.is_auto for member in fighters(play))
    if is_left and "flee" in by_kind:
        return by_kind["flee"]
    attacks = [option for option in options if option.kind == "attack"]
    return max(attacks, key=lambda option: option.worth or 0) if attacks else by_kind.get("prepare")
