"""The bundled adventures do not use what their stories have broken, or who is gone."""

import pytest

from engine import load_adventure, start_game
from tests.support import options, story


def at(name, scene, chosen=(), clues=(), faces=(), **variables):
    """A game put at a scene, with these choices made before it. Gives it and what it then said."""
    played = start_game(load_adventure(name), seed=1)
    while played.question["kind"] != "choice":
        played.answer(1)

    def change(state):
        state.chosen |= dict.fromkeys(chosen, True)
        state.clues += clues
        state.vars |= variables
        state.faces, state.jump = list(faces), scene

    return played, " ".join(story(played.meddle("Set the scene", change)))


@pytest.mark.parametrize("answer", ["push", "accept"])
def test_a_crawl_that_fails_does_not_reach_enid(answer):
    played, _ = at("false-spring", "day-hole", faces=[1] * 60)
    played.answer("crawl")
    entered = [event for event in played.answer(answer) if event["event"] == "scene_entered"]
    assert [event["scene"] for event in entered] == ["evening"]


@pytest.mark.parametrize("dark", [False, True])
def test_a_lamp_that_is_out_is_not_put_out_again(dark):
    played, _ = at("notice-to-quit", "deputy", dark=dark)
    while played.question["kind"] != "spend":
        played.answer(1)
    assert ("lamp" in played.question["options"][-1]["detail"]) != dark


@pytest.mark.parametrize("ending", ["paid", "carried-down"])
def test_the_kitchen_girl_does_not_outlive_the_shell(ending):
    assert "the girl" in at("quiet-company", ending, ["granado.cover"])[1]
    assert "the girl" not in at("quiet-company", ending, ["granado.trough"])[1]


@pytest.mark.parametrize("forsworn", [False, True])
def test_joan_knows_whether_the_promise_was_kept(forsworn):
    _, said = at("quiet-company", "ashes", promised=True, forsworn=forsworn)
    assert ("You did, too" in said, "it was different" in said) == (not forsworn, forsworn)


@pytest.mark.parametrize(("clue", "choice"), [("bequest", "bequest"), ("custom", "custom")])
def test_bearers_who_come_prepared_open_the_gate_with_no_roll(clue, choice):
    played, _ = at("fourth-corner", "gate", clues=[clue], faces=[1] * 9, followed=True)
    played.answer(choice)
    assert played.ending == "nineteen"


def test_a_failed_bait_leaves_the_air_road_to_the_player():
    played, _ = at("notice-to-quit", "parley", faces=[1] * 9)
    played.answer("self")
    played.answer(1)
    assert "crawl" in options(played)
