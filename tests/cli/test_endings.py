import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from engine.session.endings import read_endings
from tests.support import COMMAND


@pytest.fixture
def found(run):
    def found(*arguments):
        said = run(*arguments, "--no-save", answers=["endings"])[1]
        return int(said.rpartition("Endings found: ")[2].split()[0])

    return found


def edited(path, old, new, to=None):
    text = path.read_text("utf-8")
    assert old in text
    (to := Path(to or path)).write_text(text.replace(old, new), "utf-8")
    return to


def test_an_adventure_of_the_same_title_shares_no_finds(walk, run, found):
    other = edited(walk, "Hall.", "Another hall.", "other.toml")
    run("play", walk, answers=["die"])
    assert (found("play", walk), found("play", other)) == (1, 0)


def test_finds_outlast_an_edit_a_move_and_a_new_id(walk, run, found):
    run("play", walk, answers=["die"])
    assert found("play", shutil.copy(walk, "moved.toml")) == 1
    assert found("play", edited(walk, '"Walk"', '"A walk"')) == 1
    assert found("play", edited(walk, "[adventure]", '[adventure]\nid = "walk"')) == 1


def test_a_resumed_game_shares_finds_with_its_adventure(walk, run, found, tmp_path):
    run("play", walk, answers=["save one", "save two"])
    edited(walk, "Hall.", "A longer hall.")
    run("resume", "one", answers=["die"])
    assert (found("play", walk), found("resume", "two")) == (1, 1)
    assert str(tmp_path) not in (tmp_path / "home/saves/one.toml").read_text("utf-8")


def test_an_id_decides_wherever_the_file_is(walk, run, found):
    run("play", edited(walk, "[adventure]", '[adventure]\nid = "a"'), answers=["die"])
    assert found("play", edited(walk, '"Walk"', '"Stroll"', "other.toml")) == 1
    assert found("play", edited(walk, 'id = "a"', 'id = "b"')) == 0


def test_format_1_finds_are_kept_and_go_to_the_adventure_that_claims_them(
    walk, run, found, home, early
):
    home.mkdir()
    path = Path(shutil.copy(early / "endings.toml", home))
    assert (found("play", walk), found("play", "night-ferry")) == (1, 1)
    unlike = edited(walk, "dead", "gone", "unlike.toml")
    assert found("play", unlike) == 0
    run("play", unlike, answers=["die"])
    assert tomllib.loads(path.read_text("utf-8"))["format"] == 2
    assert (found("play", walk), found("play", "night-ferry")) == (1, 1)
    run("play", walk, answers=["die"])
    assert (found("play", walk), found("play", edited(walk, "Hall.", "Hut.", "b.toml"))) == (1, 0)


def test_an_ending_reached_in_an_early_save_counts_for_its_adventure(walk, run, found, early):
    run("resume", early / "saves/before-door.toml", answers=["die"])
    assert found("play", walk) == 1


def test_games_that_end_at_once_lose_no_find(walk):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    files = [edited(walk, "dead", f"dead{at}", f"{at}.toml") for at in range(6)]
    games = [subprocess.Popen([*COMMAND, "play", file, "--json"], **pipes) for file in files]
    for game in games:
        assert any('"question"' in line for line in game.stdout)
    for game in games:
        print("die", file=game.stdin, flush=True)
    for game in games:
        game.communicate()
    assert {name for finds in read_endings().values() for name in finds} == {
        f"dead{at}" for at in range(6)
    }
