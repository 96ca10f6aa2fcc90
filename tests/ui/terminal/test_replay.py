import pytest

from engine.session.saves.reader import read_save
from tests.support import game
from tests.ui.pseudo import Terminal, needs_pty

pytestmark = needs_pty

STORY = f"""
[scenes.start]
title = "The yard"
text = "Snow lies here."
choices = [
  {{ id = "wait", label = "Wait", text = "Nothing stirs." }},
  {{ id = "in", label = "Go in", goto = "hall" }},
  {{ id = "home", label = "Go home", goto = "home" }},
]
[scenes.hall]
title = "The hall"
text = {[f"Stair {n}." for n in range(1, 21)]}
choices = [{{ id = "home", label = "Go home", goto = "home" }}]
[scenes.home]
title = "Home"
ending = "survival"
"""


@pytest.fixture
def watching(tmp_path):
    playing = game(STORY)
    for answer in ("wait", "in", "home"):
        playing.answer(answer)
    playing.turns[1].asides.append({"event": "note", "text": "Brr\x1b[2J."})
    playing.save(tmp_path / "old.toml")
    watching = Terminal("replay", tmp_path / "old.toml")
    watching.shows("Answer 0 of 3", "Seed 1", "Snow lies here.", "take over")
    yield watching
    watching.child.close(force=True)


def test_stepping_jumping_scrolling_and_playing(watching):
    watching.press("\x1b[C", "Answer 1 of 3", "Nothing stirs.", "Note: Brr[2J.")
    watching.press("\x1b[D", "Answer 0 of 3", "Snow lies here.")
    watching.press("]", "Answer 2 of 3", "Stair 1.", "More")
    watching.press("\r\r", "Answer 2 of 3", "Stair 20.")
    watching.press("[", "Answer 0 of 3")
    watching.press("3", "Go to answer 3")
    watching.press("\r", "Answer 3 of 3", "The end: Home")
    watching.press("t", "Step back to take over")
    watching.press("g+++++", "Answer 0 of 3", "Paused x32")
    watching.press(" ", "Answer 3 of 3", "Paused x32")
    assert watching.exit_status("q") == 0


def test_taking_over_plays_a_new_game_and_leaves_the_old_save(watching, tmp_path, home):
    before = (tmp_path / "old.toml").read_bytes()
    watching.press("lt", "Taken over after answer 1", "Go home")
    watching.press("3\r", "The end: Home")
    assert watching.exit_status("\x04") == 0
    [new] = (home / "saves").glob("*.toml")
    assert [turn.answer for turn in read_save(new).turns] == ["", "wait", "home"]
    assert (tmp_path / "old.toml").read_bytes() == before
