import json
from collections import Counter
from math import sqrt

import pytest

from engine import load_adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from tests.support import ROOT

EXAMPLES = ROOT / "tests" / "examples"


def endings(adventure, runs):
    table = Playtester(adventure, PlaytestPlan(runs=runs, seed=1))
    table.play(range(runs))
    counts = Counter()
    for outcome, games in table.tally.outcomes.items():
        counts[outcome.ending] += games
    return counts


def test_random_play_of_the_duel_gives_the_calculated_shares():
    runs = 800
    counts = endings(load_adventure(EXAMPLES / "ford-duel.toml"), runs)
    for ending, share in json.loads((EXAMPLES / "expected.json").read_text())["ford-duel"].items():
        error = sqrt(share * (1 - share) / runs)
        assert counts[ending] / runs == pytest.approx(share, abs=3.5 * error)


@pytest.mark.slow
def test_random_games_of_the_fourth_corner_all_finish_and_reach_every_ending():
    adventure = load_adventure("fourth-corner")
    counts = endings(adventure, 500)
    assert set(counts) == {name for name, scene in adventure.scenes.items() if scene.ending}
    assert counts.total() == 500
