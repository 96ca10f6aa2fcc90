import json
import math
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import load_adventure, start_game
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.session.shelf import bundled
from tests.support import ROOT, controlling

EXAMPLES = ROOT / "tests/examples"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text("utf-8"))
loaded = cache(load_adventure)


def endings(adventure, runs, **plan):
    table = Playtester(adventure, PlaytestPlan(runs=runs, seed=1, **plan))
    table.play(range(runs))
    assert not table.tally.troubles
    found = Counter()
    for outcome, count in table.tally.outcomes.items():
        found[outcome.ending] += count
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_500_random_games_all_finish_and_reach_at_least_three_endings(name):
    found = endings(loaded(name), 500)
    assert found.total() == 500
    assert len([ending for ending in found if ending in loaded(name).scenes]) >= 3


@pytest.mark.slow
def test_random_play_of_the_cellar_fight_gives_the_calculated_shares():
    name, runs = "cellar-fight", 4000
    found = endings(loaded(EXAMPLES / f"{name}.toml"), runs)
    assert set(found) <= set(EXPECTED[name])
    for ending, share in EXPECTED[name].items():
        assert abs(found[ending] - runs * share) <= 4 * math.sqrt(runs * share * (1 - share)) + 1, (
            ending
        )


LINES = st.one_of(
    st.integers(1, 4).map(str),
    st.integers(1, 2).map(str),
    st.sampled_from(
        ["undo", "look", "sheet", "inventory", "refund", "flee", "recap", "why", "map", "/", "0"]
    ),
    st.text(max_size=8),
)


@pytest.mark.parametrize("name", bundled())
@settings(max_examples=6)
@given(st.integers(0, 2**32), st.lists(LINES, min_size=40, max_size=80))
def test_any_sequence_of_answers_is_taken_or_refused(name, seed, lines):
    controller = controlling(start_game(loaded(name), seed=seed))
    for line in lines:
        before = controller.game.play.state, len(controller.game.turns)
        events = controller.respond(line)
        assert controller.game.ending or controller.over or events[-1]["event"] == "question"
        if events and events[0]["event"] == "refused":
            assert (controller.game.play.state, len(controller.game.turns)) == before
