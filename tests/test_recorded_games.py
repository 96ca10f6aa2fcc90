from functools import cache

import pytest

from engine import load_adventure, resume_game
from engine.session.revising.verify import first_difference
from engine.session.saves.history import uncommented
from engine.session.saves.reader import read_summary
from engine.session.shelf import bundled
from saves.record import EVERY_ENDING, GAMES, recording, recordings, replayed
from tests.support import ROOT, named, play_randomly

RECORDED = recordings()
SAVES = sorted(set((ROOT / "saves").glob("*.toml")) - {GAMES})
CURE = "if the change is meant, record it again with python saves/record.py"
load = cache(load_adventure)


@pytest.mark.parametrize("title", RECORDED)
def test_a_recorded_games_answers_give_the_same_events_today(title):
    name = RECORDED[title]["adventure"]
    game = replayed(load(name), RECORDED[title])
    assert recording(name, game.adventure, game.history) == RECORDED[title], CURE


def test_the_digest_changes_with_a_die_and_not_with_our_wording():
    recorded = RECORDED["night-ferry"]
    game = replayed(load("night-ferry"), recorded)
    roll = named(list(game.history.events()), "dice_rolled")[0]
    roll |= {"text": "Clatter.", "purpose": "Luck"}
    assert recording("night-ferry", game.adventure, game.history) == recorded
    roll["faces"][0] = 7 - roll["faces"][0]
    assert recording("night-ferry", game.adventure, game.history)["digest"] != recorded["digest"]


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_whole_save_verifies_against_todays_adventure(path):
    game = resume_game(path)
    assert first_difference(game.history, game.adventure) == "", CURE
    if path.stem in bundled():
        assert game.history.files == uncommented(load(path.stem).sources.texts), CURE


def test_every_adventure_has_a_recorded_game_and_the_long_one_has_one_for_each_ending():
    reached = {(game["adventure"], game["ending"]) for game in RECORDED.values()}
    assert {name for name, ending in reached if ending} == set(bundled())
    endings = [scene.id for scene in load(EVERY_ENDING).scenes.values() if scene.ending]
    assert {(EVERY_ENDING, ending) for ending in endings} <= reached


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
