import os

import pytest

from engine.session.savereader import read_save
from tests.support import COMMAND, game

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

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


class Watching:
    def __init__(self, save):
        import pexpect
        import pyte

        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        env = {**os.environ, "TERM": "xterm"}
        arguments = [*COMMAND[1:], "replay", str(save)]
        self.child = pexpect.spawn(COMMAND[0], arguments, env=env, dimensions=(24, 80))
        self.child.delaybeforesend = None

    def after(self, keys, *wanted):
        """Press the keys, and wait until the screen shows all that is wanted."""
        self.child.send(keys)
        while not all(words in "\n".join(self.screen.display) for words in wanted):
            self.stream.feed(self.child.read_nonblocking(2**16, timeout=30))

    def exit_status(self, keys):
        self.child.send(keys)
        self.child.read()
        return self.child.wait()


@pytest.fixture
def watching(tmp_path):
    playing = game(STORY)
    for answer in ("wait", "in", "home"):
        playing.answer(answer)
    playing.turns[1].asides.append({"event": "note", "text": "Brr\x1b[2J."})
    playing.save(tmp_path / "old.toml")
    watching = Watching(tmp_path / "old.toml")
    watching.after("", "Answer 0 of 3", "Snow lies here.", "Seed 1", "take over")
    yield watching
    watching.child.close(force=True)


def test_stepping_jumping_scrolling_and_playing(watching):
    watching.after("\x1b[C", "Answer 1 of 3", "Nothing stirs.", "Note: Brr[2J.")
    watching.after("\x1b[D", "Answer 0 of 3", "Snow lies here.")
    watching.after("]", "Answer 2 of 3", "Stair 1.", "More")
    watching.after("\r\r", "Answer 2 of 3", "Stair 20.")
    watching.after("[", "Answer 0 of 3")
    watching.after("3", "Go to answer 3")
    watching.after("\r", "Answer 3 of 3", "The end: Home")
    watching.after("t", "Step back to take over")
    watching.after("g+++++", "Answer 0 of 3", "Paused x32")
    watching.after(" ", "Answer 3 of 3", "Paused x32")
    assert watching.exit_status("q") == 0


def test_taking_over_plays_a_new_game_and_leaves_the_old_save(watching, tmp_path, home):
    before = (tmp_path / "old.toml").read_bytes()
    watching.after("lt", "Taken over after answer 1", "Go home")
    watching.after("3\r", "The end: Home")
    assert watching.exit_status("\x04") == 0
    [new] = (home / "saves").glob("*.toml")
    assert [turn.answer for turn in read_save(new).turns] == ["", "wait", "home"]
    assert (tmp_path / "old.toml").read_bytes() == before
