import pytest

from engine import load_adventure, resume_game
from engine.session.saves.history import as_saved
from engine.session.saves.reader import read_summary
from engine.session.saves.verify import first_difference
from engine.session.shelf import bundled
from tests.support import ROOT, named, play_randomly

SAVES = sorted((ROOT / "saves").glob("*.toml"))
CURE = "record it again with python saves/record.py"


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_recorded_game_verifies_against_todays_adventure(path):
    game = resume_game(path)
    assert first_difference(game.history, game.adventure) == "", CURE
    for name in bundled():
        if path.stem.startswith(name):
            assert game.history.files == as_saved(load_adventure(name).sources.texts), CURE


def test_every_adventure_has_a_recorded_game_and_the_long_one_has_one_for_each_ending():
    recorded = {(path.stem, read_summary(path).ending) for path in SAVES}
    for name in bundled():
        assert any(stem.startswith(name) and ending for stem, ending in recorded), name
    endings = [scene.id for scene in load_adventure("false-spring").scenes.values() if scene.ending]
    assert {(f"false-spring-{ending}", ending) for ending in endings} <= recorded


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/frozen").glob("save-*.toml")), ids=lambda path: path.stem
)
def test_a_frozen_save_opens_whole_undoes_and_plays_on(path):
    """These files are never recorded again: they stand for the saves that players already have."""
    game = resume_game(path)
    answers = named(game.events, "answer")
    assert len(answers) == read_summary(path).answers > 3
    assert game.ending is None
    for _ in answers:
        game.undo()
    assert len(game.turns) == 1
    assert play_randomly(resume_game(path)).ending


def test_a_frozen_free_play_save_opens_whole_and_undoes():
    path = ROOT / "tests/frozen/freeplay-1.toml"
    game = resume_game(path)
    answers = named(game.events, "answer")
    assert len(answers) == read_summary(path).answers > 30
    assert named(game.events, "oracle")
    for _ in answers:
        game.undo()
    assert len(game.turns) == 1 and game.question
