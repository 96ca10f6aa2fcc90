"""A check on the search: real games, with real dice, must stay within the states that it found.

They can stray only if the rules change the story in some way that the search did not foresee.
"""

from contextlib import suppress

from engine.adventure.model import Adventure
from engine.authoring.deep.packing import ANYTHING, PLACE
from engine.authoring.deep.search import Search
from engine.core import limits
from engine.core.dice.chance import Stream
from engine.core.faults import HorrorcraftError
from engine.core.phases import EXPLORATION
from engine.core.questions import Option, Question
from engine.core.state import State
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup

_ANSWERS_A_GAME = 200


class _Enough(Exception):
    pass


class Witness:
    """Plays at random, and looks for each state that it comes to among the search's."""

    wants_odds = False

    def __init__(self, adventure: Adventure, search: Search) -> None:
        self._adventure = adventure
        self._explorer = explorer = search.explorer
        plan = explorer.plan
        # These slots hold less than the truth by design, so they are not compared.
        loose = [
            (kind, name)
            for (kind, name), field in plan.packing.fields.items()
            if ANYTHING in field.values
            or (kind == "item" and (plan.holders or name in plan.powers.taken_items))
        ]
        self._firm = ~plan.packing.mask(loose)
        self._states = {s & self._firm for s in search.states} if loose else search.numbers
        self._places: dict[str, list[int]] = {}
        for number, place in enumerate(explorer.places.all):
            if place.phase == EXPLORATION and not place.entering:
                self._places.setdefault(place.scene, []).append(number)
        self._picks = Stream.of(0, "witness")
        self._left = 0
        self._strayed = ""

    def strays(self, games: int) -> str:
        """The scene in which a game left the search's states, if one did."""
        plan = self._explorer.plan
        reached = self._explorer.entered | plan.fate_endings
        for seed in range(games):
            setup, self._left = Setup(seed=seed), _ANSWERS_A_GAME
            state = setup.first_state(self._adventure)
            play = self._play = Play(self._adventure, state, self)
            with suppress(_Enough, HorrorcraftError):
                play_out(play, setup)
            missed = [name for name in state.visits if name not in reached]
            missed += [c.partition(".")[0] for c in state.chosen if c not in self._explorer.taken]
            if self._strayed or missed:
                return self._strayed or missed[0]
            # A game that runs away is slow, and the search has reported it.
            if play.steps > limits.STEPS:
                break
        return ""

    def checkpoint(self, state: State) -> None:
        # A game whose answers are slow gets fewer of them.
        self._left -= self._play.steps // 200
        if state.phase != EXPLORATION:
            return
        packing, forgetting = self._explorer.plan.packing, self._explorer.places.forgetting
        for number in self._places.get(state.scene, ()):
            bits = forgetting[number].kept(packing.pack(state, forgetting[number].live))
            if (bits & self._firm & ~PLACE) | number in self._states:
                return
        self._strayed = state.scene
        raise _Enough

    def choose(self, question: Question) -> Option:
        self._left -= 1 + len(question.options) // 100
        if self._left < 0:
            raise _Enough
        return self._picks.pick(question.options)

    def write(self, question: Question) -> str:
        if question.vet and question.vet("Someone"):
            raise _Enough
        return "Someone"
