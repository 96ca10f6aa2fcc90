"""A free-play game, and typing at it."""

from functools import cache

from engine.rules.catalogue import CATALOGUE
from engine.session.opening import new_game
from engine.solo.freeplay.adventure import free_adventure
from engine.solo.freeplay.board import board_of
from engine.story.setup import Setup, playable
from tests.support import controlling, named, value


@cache
def _adventure(rules, party):
    return free_adventure(CATALOGUE.rulebook(rules.split()), {}, party)


class Player:
    """Plays Nora, Aldith or Donal, and with a larger party those after them."""

    def __init__(self, rules="horrorcraft", dice="", seed=1, party=1, game=None):
        if game is None:
            adventure = _adventure(rules, party)
            game = new_game(adventure, Setup(seed=seed, characters=playable(adventure)[:party]))
        self.game, self.controller = game, controlling(game)
        if dice:
            self.will_roll(dice)

    def will_roll(self, dice):
        faces = [int(face) for face in dice.replace("|", " ").split()]
        self.game.meddle("Loaded dice", lambda state: setattr(state, "faces", faces))

    def types(self, *lines):
        events = [event for line in lines for event in self.controller.respond(str(line))]
        assert not named(events, "refused"), named(events, "refused")
        return events

    def is_refused(self, line):
        turns = len(self.game.turns)
        [refusal] = named(self.controller.respond(line), "refused")
        assert len(self.game.turns) == turns
        return refusal["reason"]

    def succeeds(self, line="try notice 1"):
        """Under Horrorcraft, with the dice loaded."""
        self.will_roll("5 5 5 5")
        return self.types(line, "roll")

    def fails(self, line="try notice 1"):
        self.will_roll("1 1 1 1")
        return self.types(line, "roll")

    def finds_clues(self, count):
        for _ in range(count):
            self.types("tension 1", "scene Further in")
            self.succeeds("investigate notice 1")

    def value(self, expression):
        return value(self.game, expression)

    @property
    def board(self):
        return board_of(self.game.play)


def told(events):
    return " ".join(e["text"] for e in events if e["event"] not in ("answer", "question"))
