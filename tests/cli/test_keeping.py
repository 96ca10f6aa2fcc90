import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from engine import resume_game
from engine.cli.main import main
from engine.core.faults import FileFault
from engine.session.profile.home import find_save
from tests.support import COMMAND, horrorcraft, json_events, named, source

LOOP = """
[scenes.start]
title = "The porch"
choices = [{ label = "Knock", check = { skill = "a", target = 1 } }, { label = "Enter", goto = "hall" }]
[scenes.hall]
choices = [{ label = "Sit" }]
"""
posix = pytest.mark.skipif(os.name != "posix", reason="uses fork, signals or resource limits")


@pytest.fixture
def porch(tmp_path):
    (tmp_path / "porch.toml").write_text(source(LOOP), "utf-8")
    return tmp_path / "porch.toml"


def answers_in(path):
    return len(named(resume_game(path).events, "answer"))


def started(*arguments):
    """A game in another process, at its first question."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*COMMAND, *arguments, "--json"], text=True, **pipes)
    assert any('"question"' in line for line in process.stdout)
    return process


def test_games_are_saved_listed_and_resumed_without_the_adventure(porch, home):
    horrorcraft("play", porch, answers=[1, "save Before the door", 2])
    porch.unlink()
    listing = horrorcraft("saves").stdout
    assert "before-the-door" in listing and "Test; Ada; The porch; 2" in listing
    [latest] = json_events(horrorcraft("resume", "--json"))
    assert [option["id"] for option in latest["options"]] == ["sit"]
    assert "Sit" in horrorcraft("resume", "test").stdout
    assert "Knock" in horrorcraft("resume", "Before the door").stdout


def test_any_whole_words_find_a_save_and_its_first_words_come_first(porch, home):
    horrorcraft("play", porch, answers=["save door ajar", 2, "save the hall door"])
    assert find_save("hall").stem == find_save("Hall door").stem == "the-hall-door"
    assert find_save("door").stem == "door-ajar"
    with pytest.raises(FileFault, match="no such save"):
        find_save("all")


def test_no_save_writes_nothing(porch, home):
    assert horrorcraft("play", porch, "--no-save", answers=[1]).returncode == 0
    assert not home.exists()


def test_a_new_game_overwrites_a_save_only_when_told_to(porch, tmp_path):
    save = tmp_path / "my game.toml"
    horrorcraft("play", porch, "--save", save, answers=[1, 1])
    refused = horrorcraft("play", porch, "--save", save, answers=[1])
    assert (refused.returncode, "--overwrite" in refused.stderr, answers_in(save)) == (1, True, 2)
    horrorcraft("play", porch, "--save", save, "--overwrite", answers=[1])
    assert answers_in(save) == 1


def test_a_save_that_is_being_played_cannot_be_resumed_as_well(porch, tmp_path):
    with started("play", porch, "--save", tmp_path / "a.toml"):
        second = horrorcraft("resume", tmp_path / "a.toml", answers=[1])
    assert (second.returncode, "open in another game" in second.stderr) == (1, True)


def test_a_damaged_save_is_left_alone_and_the_previous_copy_is_offered(porch, tmp_path):
    save = tmp_path / "a.toml"
    horrorcraft("play", porch, "--save", save, answers=[1, 1])
    save.write_bytes(cut := save.read_bytes()[:-200])
    finished = horrorcraft("resume", save)
    assert (finished.returncode, save.read_bytes()) == (1, cut)
    assert "cut short" in finished.stderr and f'resume "{save}.bak"' in finished.stderr
    assert horrorcraft("resume", f"{save}.bak", answers=[1]).returncode == 0
    assert answers_in(f"{save}.bak") == 1


def test_with_nowhere_to_save_the_game_goes_on_and_can_be_saved_elsewhere(porch, tmp_path):
    answers = [1, "quit", f"save {tmp_path / 'safe.toml'}", 1]
    finished = horrorcraft(
        "play", porch, "--json", answers=answers, env={"HORRORCRAFT_HOME": str(porch / "no")}
    )
    events = json_events(finished)
    assert (finished.returncode, len(named(events, "save_failed"))) == (0, 1)
    assert "not saved" in named(events, "refused")[0]["reason"]
    [autosave] = tmp_path.glob("test-*.toml")
    assert (answers_in(tmp_path / "safe.toml"), answers_in(autosave)) == (1, 2)


@posix
def test_a_full_disk_leaves_the_last_good_save(porch, tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    finished = horrorcraft(
        "play",
        porch,
        "--json",
        "--save",
        tmp_path / "a.toml",
        answers=[1] * 20,
        preexec_fn=small_disk,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    events = json_events(finished)
    assert (len(named(events, "answer")), len(named(events, "save_failed"))) == (20, 1)
    assert 0 < answers_in(tmp_path / "a.toml") < 20
    assert "could not be saved" in finished.stderr


def test_a_game_is_carried_to_an_edited_adventure_and_the_old_save_stays(porch, tmp_path):
    save = tmp_path / "a.toml"
    horrorcraft("play", porch, "--save", save, answers=[1, 2])
    before = save.read_bytes()
    # A scene that was only renamed would be followed.
    other = LOOP.replace("hall", "lobby").replace(
        'choices = [{ label = "Sit" }]', 'ending = "defeat"'
    )
    porch.write_text(source(other), "utf-8")
    offer = horrorcraft("resume", save, "--adventure", porch)
    assert offer.returncode == 1
    assert "no scene 'hall'" in offer.stderr and "'The porch', 1 answer back" in offer.stderr
    taken = horrorcraft("resume", save, "--adventure", porch, "--rewind", "--json", answers=[2])
    assert named(json_events(taken), "scene_entered")[0]["scene"] == "lobby"
    assert save.read_bytes() == before


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_being_stopped_loses_nothing(porch, tmp_path, stop):
    with started("play", porch, "--save", tmp_path / "a.toml") as process:
        print(1, file=process.stdin, flush=True)
        assert any('"question"' in line for line in process.stdout)
        process.send_signal(getattr(signal, stop))
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)
        # A shell that starts the tests in the background has them ignore some signals.
        process.stdin.close()
        assert "Traceback" not in process.stderr.read()
    assert answers_in(tmp_path / "a.toml") == 1


def kill_at_a_random_moment(porch, save, chance):
    """Gives how many answers were acknowledged. Forking spares 200 starts of Python."""
    answers, typing = os.pipe()
    reading, events = os.pipe()
    if not (child := os.fork()):
        try:
            sys.stdin, sys.stdout = os.fdopen(answers), os.fdopen(events, "w")
            main(["play", str(porch), "--json", "--save", str(save)])
        finally:
            os._exit(1)
    os.close(events)
    os.write(typing, b"1\n" * 500)
    with os.fdopen(reading) as lines:
        assert any('"question"' in line for line in lines)
        time.sleep(chance.uniform(0, 0.02))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said = [json.loads(line) for line in lines if line.endswith("\n")]
    os.close(answers), os.close(typing)
    return len(named(said, "answer"))


@pytest.mark.slow
@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_at_200_random_moments_the_save_has_every_acknowledged_answer(porch, tmp_path):
    import engine.cli.play  # noqa: F401

    chance, counts = random.Random(1), set()
    for run in range(200):
        acknowledged = kill_at_a_random_moment(porch, tmp_path / f"{run}.toml", chance)
        assert answers_in(tmp_path / f"{run}.toml") - acknowledged in (0, 1)
        counts.add(acknowledged)
    assert len(counts) > 1


@posix
def test_a_link_to_itself_as_a_saves_name_does_not_stop_the_game(porch, tmp_path):
    (loop := tmp_path / "loop.toml").symlink_to(loop)
    events = json_events(horrorcraft("play", porch, "--json", answers=[f"save {loop}", 2]))
    assert named(events, "scene_entered")[-1]["scene"] == "hall"


def test_saves_with_wide_names_are_listed_in_line(porch):
    horrorcraft("play", porch, "--no-save", answers=["save 灯台", "save lamp"])
    lines = horrorcraft("saves").stdout.splitlines()
    assert sorted(line.partition("  ")[0] for line in lines) == ["lamp", "灯台"]
    assert not any("   " in line for line in lines)
