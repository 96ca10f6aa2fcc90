import pytest

from engine.ui.playback import Playback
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
def playback():
    playing = game(STORY)
    for answer in ("try", "try", "in", "wait", "wait"):
        playing.answer(answer)
    return Playback(playing.history)


@pytest.mark.parametrize(("at", "back", "on"), [(0, 0, 3), (2, 0, 3), (3, 0, 5), (5, 3, 5)])
def test_a_jump_goes_to_where_a_scene_starts(playback, at, back, on):
    playback.go(at)
    assert (playback.previous_scene(), playback.next_scene()) == (back, on)


def test_neither_the_place_nor_the_speed_runs_off_its_end(playback):
    playback.go(99)
    playback.change_speed(99)
    assert (playback.at, playback.seconds_to_read(155)) == (5, 1)
    playback.go(-1)
    playback.change_speed(-99)
    assert (playback.at, playback.seconds_to_read(0)) == (0, 4)


def test_taking_over_is_a_new_game_with_the_same_dice_to_come(playback):
    playback.go(1)
    taken = playback.take_over("save.toml")
    assert rolls(taken.answer("try")) == rolls(playback.history.turns[2].events)
    assert taken.history.id != playback.history.id
    assert len(playback.history.turns) == 6
