"""Each link from a fright to a condition is a handler on the bus, and nothing else does its work."""

import pytest

from engine import start_game
from engine.rules.horrorcraft.events import FearAttack, ThresholdRoll, TickGained
from tests.support import adventure, named

BODY = '[scenes.start]\ndo = "fear(4, resist=false)"\nchoices = [{ label = "Wait" }]'


@pytest.mark.parametrize(
    ("cause", "effect"),
    [(FearAttack, "tick_gained"), (TickGained, "level_rose"), (ThresholdRoll, "condition_gained")],
)
def test_an_event_has_its_effect_through_its_handler(cause, effect, monkeypatch):
    story = adventure(BODY)

    def events():
        return start_game(story, seed=1, dice=[4] * 30).events

    assert named(events(), effect)
    wiring = story.rules.wiring
    monkeypatch.setitem(wiring.resolvers, cause, lambda play, event: None)
    monkeypatch.delitem(wiring.listeners, cause, raising=False)
    assert not named(events(), effect)
