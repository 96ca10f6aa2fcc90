"""A careful player who, in a fight, only attacks and reloads. A good fight punishes that."""

from engine.authoring.playtest.careful_player import CarefulPlayer
from engine.core.phases import ENCOUNTER
from engine.core.questions import Option, Question
from engine.core.state import State


class Brawler(CarefulPlayer):
    _is_turn = False

    def checkpoint(self, state: State) -> None:
        self._is_turn = state.phase == ENCOUNTER

    def _pick(self, question: Question) -> Option:
        is_turn, self._is_turn = self._is_turn, False
        if not is_turn:
            return super()._pick(question)
        options = question.options
        if attacks := [option for option in options if option.kind == "attack"]:
            _, is_weakened = self._prospects(options) or (0, False)
            # Breaking free is getting ready too, but it takes a roll.
            reloads = [o for o in options if o.kind == "prepare" and not o.odds and o.worth is None]
            if is_weakened and reloads:
                return reloads[0]
            return max(attacks, key=lambda option: option.worth or 0)
        waiting = next((option for option in options if option.kind == "wait"), None)
        return waiting or super()._pick(question)
