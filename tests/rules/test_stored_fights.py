"""Saves in format 1 that stopped in the middle of a fight, under rules since corrected."""

import shutil

from engine import resume_game
from tests.rules.fathach.delving import came_true
from tests.rules.horrorcraft.test_conditions import conditions
from tests.support import ROOT, options


def opened(name, tmp_path):
    return resume_game(shutil.copy(ROOT / "tests/rules/stored" / name, tmp_path))


def test_what_was_bought_for_nothing_stays_prevented(tmp_path):
    played = opened("spending-1.toml", tmp_path)
    played.answer("done")
    played.answer("continue")
    assert (played.ending, came_true(played)) == ("won", ["light", "hurt", "rope"])


def test_a_condition_suffered_three_times_is_held_once(tmp_path):
    played = opened("grappled-1.toml", tmp_path)
    assert conditions(played) == ["Wrapped (severe injury; counts as 2 minor and 1 severe)"]
    assert options(played) == ["attack", "break-free"]
