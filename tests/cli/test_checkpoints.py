import os
import shutil
from pathlib import Path

import pytest

from engine import FileFault, load_adventure, resume_game, start_game
from engine.session.keeping.placement import autosave_for
from engine.session.profile.home import find_save, list_saves
from engine.session.saves.reader import read_summary
from tests.support import ROOT


def answers(path):
    return read_summary(Path(path)).answers


def kept():
    return {path.stem.partition("-")[0]: about.answers for path, about in list_saves()[::-1]}


def make_latest(path):
    later = max(p.stat().st_mtime for p in path.parent.iterdir()) + 1
    os.utime(path, (later, later))


def test_a_bare_resume_and_continue_take_the_live_game(walk, run, home):
    run("play", walk, answers=["step", "save before-door", "quit"])
    make_latest(home / "saves/before-door.toml")
    run(answers=["continue", "step"])
    make_latest(home / "saves/before-door.toml")
    run("resume", answers=["step"])
    assert (kept(), len(list_saves())) == ({"before": 1, "walk": 3}, 2)
    assert [line.endswith("checkpoint") for line in sorted(run("saves")[1].splitlines())] == [1, 0]


def test_resuming_a_checkpoint_starts_a_new_autosave_each_time(walk, run, home):
    run("play", walk, answers=["step", "save before-door", "step", "step", "step"])
    before = (home / "saves/before-door.toml").read_bytes()
    assert "stays as it is" in run("resume", "before-door", answers=["step"])[1]
    run("resume", "before-door", answers=["step", "step"])
    assert (home / "saves/before-door.toml").read_bytes() == before
    assert sorted(about.answers for _, about in list_saves()) == [1, 2, 3, 4]


def test_with_no_game_in_play_a_checkpoint_is_resumed(walk, run):
    run("play", walk, "--no-save", answers=["step", "save lone"])
    run("resume", answers=["step"])
    assert kept() == {"lone": 1, "walk": 2}


def test_a_file_given_to_save_is_live_and_one_saved_at_the_prompt_is_not(walk, run):
    run("play", walk, "--save", "main.toml", answers=["step", "save early.toml"])
    run("resume", "main.toml", answers=["step"])
    run("resume", "main.toml", "--save", "./main.toml", answers=["undo", "step", "step"])
    run("resume", "early.toml", answers=["step"])
    for save in ("early.toml", "main.toml"):
        status, said = run("resume", save, "--save", "early.toml", answers=["step"])
        assert (status, "holds a checkpoint" in said) == (1, True)
    assert (answers("main.toml"), answers("early.toml")) == (3, 1)


def test_another_branch_replaces_a_save_only_when_told_to(walk, run):
    run("play", walk, "--save", "main.toml", answers=["step", "save early", *["step"] * 3])
    status, said = run("resume", "early", "--save", "main.toml")
    assert (status, "3 answers would be lost" in said, answers("main.toml")) == (1, True, 4)
    run("resume", "early", "--save", "main.toml", "--overwrite")
    assert answers("main.toml") == 1


@pytest.mark.parametrize(
    ("between", "lost"),
    [
        (["step", "note Mine."], ""),
        (["undo", "step"], ""),
        (["undo"], "1 answer would"),
        (["undo", "undo", "die"], "2 answers would"),
    ],
)
def test_a_checkpoint_is_saved_again_only_by_its_continuation(walk, run, home, between, lost):
    _, said = run("play", walk, answers=["step", "step", "save a", *between, "save a"])
    assert said.count("Saved in") == (1 if lost else 2) and lost in said
    assert answers(home / "saves/a.toml") == 2 + (between[0] == "step")


def test_notes_are_part_of_what_a_branch_would_lose(walk, run):
    run("play", walk, answers=["save a", "note Mine.", "save b"])
    assert "its notes" in run("resume", "a", answers=["step", "save b"])[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_program_saves_over_its_own_past_and_no_other_branch(walk, encoding):
    game, path = start_game(load_adventure(walk)), Path("a.toml")
    for _ in range(2):
        game.answer("step")
        game.save(path)
        path.write_text(path.read_text("utf-8"), encoding)
    game.undo()
    game.answer("die")
    with pytest.raises(FileFault, match="1 answer would be lost"):
        game.save(path)
    assert resume_game(path).ending is None
    game.save(path, overwrite=True)
    assert resume_game(path).ending == "dead"


def test_a_programs_save_is_a_checkpoint_unless_it_carries_on_an_autosave(walk, run):
    run("play", walk, "--save", "live.toml")
    game = resume_game("live.toml")
    game.answer("step")
    for path, after in (("live.toml", 2), ("new.toml", 1)):
        game.save(path)
        run("resume", path, answers=["step"])
        assert answers(path) == after


def test_an_early_checkpoint_is_protected_and_its_autosave_goes_on(run, home, early):
    shutil.copytree(early / "saves", home / "saves")
    make_latest(checkpoint := home / "saves/before-door.toml")
    run("resume", answers=["step"])
    assert (kept(), len(list_saves())) == ({"before": 1, "walk": 2}, 2)
    run("resume", "before-door", answers=["step"])
    assert checkpoint.read_bytes() == (early / "saves/before-door.toml").read_bytes()


def test_an_early_named_save_that_was_played_on_in_is_the_one_resumed(home, early):
    shutil.copytree(early / "saves", home / "saves")
    named = home / "saves/before-door.toml"
    named.write_text(named.read_text("utf-8").replace("answers = 1", "answers = 5"), "utf-8")
    make_latest(named)
    assert find_save(None) == named


def test_early_saves_elsewhere_and_recorded_games_are_checkpoints(run, tmp_path, early):
    for original in (*early.glob("saves/walk-*"), ROOT / "saves/freeplay.toml"):
        copy = Path(shutil.copy(original, tmp_path))
        assert run("resume", copy, answers=["/note Mine."])[0] == 0
        assert copy.read_bytes() == original.read_bytes()
    assert len(list_saves()) == 2


def test_two_games_from_one_checkpoint_get_an_autosave_each(walk):
    history = start_game(load_adventure(walk)).history
    with autosave_for(history) as one, autosave_for(history) as other:
        assert one.path != other.path


@pytest.mark.parametrize("block", [Path.mkdir, lambda path: path.write_text("Mine.")])
def test_a_backup_that_cannot_be_made_does_not_stop_the_save(walk, run, block):
    block(backup := Path("a.toml.bak"))
    _, said = run("play", walk, "--save", "a.toml", answers=["step", "step"])
    assert (answers("a.toml"), "cannot" in said) == (2, False)
    assert backup.is_dir() or backup.read_text() == "Mine."
    assert not list(Path().glob(".a.toml*"))


def test_names_that_windows_reserves_are_avoided_and_still_found(walk, run, home):
    run("play", walk, "--no-save", answers=["save CON", "save com1", "character nul"])
    assert sorted(path.name for path in home.glob("*/*")) == [
        "com1_.toml",
        "con_.toml",
        "nul_.toml",
    ]
    assert find_save("con").name == "con_.toml"
    assert run("play", walk, "--character", "nul", "--no-save")[0] == 0
