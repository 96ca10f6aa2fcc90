"""With no watcher, play skips making the events that nobody hears. Nothing else may differ."""

import pytest

from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.authoring.playtest.random_player import RandomPlayer
from engine.core.events import DiceRolled, Narration
from engine.rules.horrorcraft.pools import pool_for
from engine.rules.horrorcraft.sheet import Condition, sheet_of
from engine.story.contract.body import Hindrances
from engine.story.contract.events import CheckMade, SceneEntered
from engine.story.contract.requests import OfferActions
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup
from tests.support import adventure, doing

STORY = """
[vars]
n = 0
[scenes.start]
{}
choices = [{{ label = "{}", check = {{ skill = "search", target = 1 }}, goto = "end" }}]
[scenes.end]
ending = "victory"
"""


@pytest.mark.parametrize(
    "kind", [Narration, SceneEntered, OfferActions, Hindrances, DiceRolled, CheckMade]
)
def test_a_listener_hears_all_that_a_watcher_sees(kind):
    story, setup = adventure(STORY.format('text = "*Cold*, {n}."', "Look")), Setup(seed=1)
    heard, seen = [], []
    listened, watched = (
        Play(story, setup.first_state(story), RandomPlayer(story, 10), watcher)
        for watcher in (None, seen.append)
    )
    listened.listen(kind, lambda play, event: heard.append(event))
    for play in (listened, watched):
        play_out(play, setup)
    assert len(heard) == sum(type(event) is kind for event in seen) > 0


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ('text = "{1 // n}"', "Look"),
        ('title = "{1 // n}"', "Look"),
        ('text = { text = "Blood", tags = ["gore"], milder = "{1 // n}" }', "Look"),
        ("", "{1 // n}"),
    ],
)
def test_a_playtest_meets_the_faults_in_text_that_nobody_reads(key, label):
    tester = Playtester(adventure(STORY.format(key, label)), PlaytestPlan(runs=1, seed=1))
    tester.play(range(1))
    [trouble] = tester.tally.troubles.values()
    assert "divides by zero" in trouble.message


def test_a_pool_follows_what_listeners_add_and_then_the_conditions():
    play = doing().play
    assert pool_for(play, play.actor, "search") == (3, "untrained 3")
    sheet_of(play.actor).conditions.append(Condition("Shakes", "madness", "minor", {"search": 1}))
    play.listen(Hindrances, lambda play, roll: roll.found.append(("dark", 1)))
    assert pool_for(play, play.actor, "search") == (1, "untrained 3, -1 dark, -1 Shakes")
