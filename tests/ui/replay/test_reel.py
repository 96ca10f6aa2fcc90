import pytest

from engine.ui.replay.reel import Reel
from tests.support import game, rolls

STORY = """
[scenes.start]
title = "The yard"
choices = [
  { id = "try", label = "Try", check = { skill = "athletics", target = 1 } },
  { id = "in", label = "Go in", goto = "hall" },
]
[scenes.hall]
choices = [{ id = "wait", label = "Wait" }]
"""


@pytest.fixture
def reel():
    playing = game(STORY)
    for answer in ("try", "try", "in", "wait", "wait"):
        playing.answer(answer)
    return Reel(playing.history)


@pytest.mark.parametrize(("at", "back", "on"), [(0, 0, 3), (2, 0, 3), (3, 0, 5), (5, 3, 5)])
def test_a_jump_goes_to_where_a_scene_starts(reel, at, back, on):
    reel.go(at)
    assert (reel.previous_scene(), reel.next_scene()) == (back, on)


def test_neither_the_place_nor_the_speed_runs_off_its_end(reel):
    reel.go(99)
    reel.change_speed(99)
    assert (reel.at, reel.seconds_to_read(155)) == (5, 1)
    reel.go(-1)
    reel.change_speed(-99)
    assert (reel.at, reel.seconds_to_read(0)) == (0, 4)


def test_taking_over_is_a_new_game_with_the_same_dice_to_come(reel):
    reel.go(1)
    taken = reel.take_over("save.toml")
    assert rolls(taken.answer("try")) == rolls(reel.history.turns[2].events)
    assert taken.history.id != reel.history.id
    assert len(reel.history.turns) == 6
