"""Whole adventures that a deep check once passed or failed wrongly."""

from pathlib import Path

import pytest

from engine.authoring.verdict import check
from engine.session.shelf import load_texts
from tests.authoring.proof.agreement import replayed
from tests.authoring.proof.searching import played
from tests.support import play_randomly

CASES = Path(__file__).with_name("cases")
TRAPS = {
    "attr-gate": (),
    "skill-gate": (),
    "gauge-never": (),
    "explode-gap": (),
    "gauge-monotone": ("read",),
    "successes-stale": ("try",),
    "ammo": ("reload gun",),
}
SOUND = ["attr-fine", "gauge-fine", "gauge-split", "mod-clock"]
STOPS = {
    "dyn-id": (("go",), "there is no item 'kye'"),
    "dyn-dice": (("go",), "'2dd' is not dice notation"),
    "big-pool": (("go",), "2,000 dice is over the limit"),
    "div0-locked": (("less", "less"), "`10 // n` divides by zero"),
}


def deeply(name):
    return check(CASES / f"{name}.toml", deep=True)


def test_every_case_has_a_right_result():
    assert {path.stem for path in CASES.iterdir()} == {*TRAPS, *SOUND, *STOPS}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_found_and_its_game_cannot_be_finished(name):
    (finding,) = played(verdict := deeply(name))
    assert (finding.fault.code, finding.route[-1:]) == ("trap", TRAPS[name])
    game = replayed(load_texts(verdict.texts), finding)
    assert play_randomly(game, most=50).question is not None


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_story_is_proved(name):
    verdict = deeply(name)
    assert (verdict.findings, verdict.shortfall) == ([], "")


@pytest.mark.parametrize("name", STOPS)
def test_a_fault_that_stops_the_game_is_an_error(name):
    route, message = STOPS[name]
    (finding,) = played(deeply(name))
    assert (finding.fault.severity, finding.route) == ("error", route)
    assert message in finding.fault.message
