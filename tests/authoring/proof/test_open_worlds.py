"""Small worlds from the benchmark's generators, sound and with each planted fault."""

import pytest

from benchmarks.village import village
from benchmarks.worlds import SHAPES
from engine.session.shelf import load_texts
from tests.authoring.proof.agreement import replayed
from tests.authoring.proof.searching import played, unreachable
from tests.authoring.sound import checked
from tests.support import value

pytestmark = pytest.mark.slow

VILLAGES = [(8, 8, 1), (6, 10, 2), (10, 14, 3)]
SPOILERS = {"market": "insult", "almanac": "ring", "bazaar": "eat", "expedition": "quarrel"}


@pytest.mark.parametrize("size", VILLAGES, ids=str)
def test_a_sound_village_is_proved(size):
    verdict = checked(village(*size), deep=True)
    assert (verdict.findings, verdict.shortfall) == ([], "")


@pytest.mark.parametrize("size", VILLAGES, ids=str)
def test_burning_the_key_is_a_trap_and_no_step_to_it_could_be_dropped(size):
    verdict = checked(village(*size, "trap"), deep=True)
    (finding,) = played(verdict)
    story, route = load_texts(verdict.texts), finding.route
    assert (finding.fault.code, route[-1], unreachable(verdict)) == ("trap", "bonfire", [])
    assert value(replayed(story, finding), "not has('key') and not opened")
    for at in range(len(route) - 1):
        assert replayed(story, finding, route[:at] + route[at + 1 :]) is None


@pytest.mark.parametrize("size", VILLAGES, ids=str)
def test_an_ending_that_needs_both_sides_of_one_choice_is_unreachable(size):
    verdict = checked(village(*size, "unreachable"), deep=True)
    assert played(verdict) == []
    assert [name.split(".")[-1] for name in unreachable(verdict)] == ["make-peace", "treaty"]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sound_world_of_another_shape_is_proved(shape):
    verdict = checked(SHAPES[shape](6, 1, False).toml(), deep=True)
    assert (played(verdict), unreachable(verdict)) == ([], [])


@pytest.mark.parametrize("shape", SHAPES)
def test_the_choice_that_spoils_it_is_found(shape):
    (finding,) = played(checked(SHAPES[shape](6, 1, True).toml(), deep=True))
    assert finding.fault.code == "trap"
    assert SPOILERS[shape] in finding.route
