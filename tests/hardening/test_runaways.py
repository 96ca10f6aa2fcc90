"""Adventures that load, but would take too long or say too much in play."""

from itertools import product

import pytest

from engine import FileFault
from engine.core import limits
from engine.core.dice.pools import ways
from tests.support import game, named

WAIT = 'choices = [{ label = "Wait" }]'
LONG = f'[vars]\nlong = "{"a" * 90_000}"\n'


def test_a_loop_of_long_scenes_is_stopped_sooner_and_still_named(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 1_000)
    routes = '{ if = "false", to = "start" },' * 1_000
    with pytest.raises(FileFault, match=r"1,000 steps.*goes round start -> start") as caught:
        game(f'[scenes.start]\ngoto = [{routes} {{ to = "start" }}]')
    assert len(named(caught.value.events, "scene_entered")) < 10


def test_a_tables_dice_count_as_steps(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 5_000)
    table = '[tables.t]\ndice = "1000d6"\nrows = [{ range = "1000-6000", text = "a" }]'
    with pytest.raises(FileFault, match="5,000 steps") as caught:
        game(f'[scenes.start]\ndo = "say(table(\'t\'))"\ngoto = "start"\n{table}')
    assert len(named(caught.value.events, "table_rolled")) <= 5


def test_a_questions_own_text_counts_towards_the_limit():
    choices = '{ label = "a{long}" },' * 100
    with pytest.raises(FileFault, match="5,000,000 characters of text"):
        game(f"{LONG}[scenes.start]\nchoices = [{choices}]")


def test_milder_text_cannot_grow_without_limit():
    passage = '{ text = "a", tags = ["gore"], milder = "{long}\\n\\n{long}" }'
    with pytest.raises(FileFault, match="100,000 characters"):
        game(f"{LONG}[scenes.start]\ntext = [{passage}]\n{WAIT}")


def test_odds_turn_rough_when_there_is_too_much_to_rehearse(monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 400)
    choice = """{ label = "Try", do = "x = roll('2d6')", check = { skill = "a", target = 1 } },"""
    options = game(f"[vars]\nx = 0\n[scenes.start]\nchoices = [{choice * 10}]").question["options"]
    assert [options[at].get("exact", True) for at in (0, -1)] == [True, False]


@pytest.mark.parametrize("scores", [(0, 0, 0, 1, 1, 3), (0, 0, 0, 0, 1, 1), (2, 3, 7), (1, 1)])
def test_pools_are_counted_exactly(scores):
    totals = [sum(throw) for throw in product(scores, repeat=4)]
    assert ways(scores, 4) == tuple(map(totals.count, range(max(totals) + 1)))
    assert sum(ways(scores, limits.POOL)) == len(scores) ** limits.POOL
