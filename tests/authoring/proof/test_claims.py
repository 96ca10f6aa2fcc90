"""An author's claim is proved, or broken by a route."""

import pytest

from engine.session.shelf import load_texts
from tests.authoring.proof.agreement import replayed
from tests.authoring.proof.searching import DOWN, UP, choice, counter, out, played, problems, room
from tests.authoring.sound import SOUND, checked
from tests.support import source, value


def claim(always, at=""):
    return f'[claims.mine]\nalways = "{always}"\n' + f'at = "{at}"\n' * bool(at)


@pytest.mark.parametrize(
    ("always", "at"),
    [
        ("hour <= 1", ""),
        ("has('key') or here == 'yard'", ""),
        ("knows('frost')", "dawn"),
        ("has('key')", "hall"),
        ("madness < 3", "dawn"),
    ],
)
def test_a_true_claim_is_proved(always, at):
    verdict = checked(SOUND + claim(always, at), deep=True)
    assert (verdict.findings, verdict.shortfall) == ([], "")


@pytest.mark.parametrize(
    ("always", "at", "scene", "route"),
    [
        ("has('key')", "", "yard", ""),
        ("hour == 0", "", "yard", "search"),
        ("not knows('frost')", "", "hall", "search unlock"),
        ("hour == 1", "yard", "yard", ""),
        ("hour == 0", "hall", "hall", "search unlock"),
        ("visited('stairs')", "dawn", "dawn", "search unlock creep climb"),
    ],
)
def test_a_false_claim_is_an_error_with_a_game_that_breaks_it(always, at, scene, route):
    verdict = checked(SOUND + claim(always, at), deep=True)
    assert problems(verdict) == [("claim", scene, route)]
    (finding,) = verdict.findings
    assert finding.fault.line == SOUND.count("\n") + 1
    assert "'mine'" in finding.fault.message and always in finding.fault.message
    assert not value(replayed(load_texts(verdict.texts), finding), always)


def test_a_claim_at_a_scene_is_tested_only_on_entering_it():
    assert problems(counter(0, UP, out(), more=claim("n == 0", "start"))) == []
    assert problems(counter(0, UP, out(), more=claim("n == 0"))) == [("claim", "start", "up")]


def test_a_claim_at_every_question_ignores_what_lies_between_them():
    there_and_back = choice("dip", 'do = ["n -= 1", "n += 1"]')
    assert problems(counter(0, there_and_back, out(), more=claim("n == 0"))) == []


def test_a_claim_about_a_gauge_is_broken_with_dice():
    read = choice("read", 'once = true, do = "fear(6)"')
    (finding,) = played(verdict := counter(0, read, out(), more=claim("madness < 3")))
    assert (finding.fault.code, finding.route) == ("claim", ("read",))
    assert value(replayed(load_texts(verdict.texts), finding), "madness") >= 3


def test_each_claim_has_its_own_result():
    claims = "".join(f'[claims.under-{n}]\nalways = "n < {n}"\n' for n in (1, 2, 3))
    verdict = counter(0, choice("up", 'if = "n < 2", do = "n += 1"'), out(), more=claims)
    assert problems(verdict) == [("claim", "start", "up"), ("claim", "start", "up up")]


def test_a_claim_that_cannot_be_worked_out_is_an_error_with_its_route():
    verdict = counter(1, DOWN, out(), more=claim("6 // n < 9"))
    (finding,) = verdict.findings
    assert (finding.fault.severity, finding.route) == ("error", ("down",))
    assert "divides by zero" in finding.fault.message


def test_a_plain_check_leaves_claims_alone():
    assert checked(source(room(0, UP, out("n"), more=claim("n == 0")))).findings == []
