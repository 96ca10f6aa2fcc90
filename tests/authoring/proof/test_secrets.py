"""The deep check covers every case at once."""

import json
import shlex
from collections import Counter

import pytest

from benchmarks.mystery import mystery
from engine.authoring.proof.budget import Budget
from engine.authoring.proof.games import Survey
from engine.session.shelf import load_texts
from tests.authoring.proof.agreement import compare, replayed
from tests.authoring.proof.generated import Author
from tests.authoring.proof.searching import choice, out, played, room, searched, unreachable
from tests.authoring.sound import checked
from tests.story.test_secrets import CURE, HOST, MYSTERY
from tests.support import adventure, horrorcraft, json_events, named, source, value

LYING = MYSTERY.replace("host != 'miller'", "host != 'miller' or cure == 'fire'")


def test_a_fair_mystery_is_proved():
    verdict = searched(MYSTERY + "[claims.fair]\nalways = \"possible('host') > 0\"")
    assert (verdict.findings, verdict.shortfall) == ([], "")


def test_a_clue_that_lies_in_one_case_is_a_certain_error():
    (finding,) = played(searched(LYING))
    assert (finding.fault.code, finding.route) == ("false-clue", ("look",))
    assert finding.secrets == {"host": "miller", "cure": "fire"}
    assert "the truth, host=miller." in finding.fault.message
    assert finding.fault.message.endswith("in the case host=miller cure=fire")


def test_a_clue_named_by_a_var_is_checked_too():
    body = MYSTERY.replace("discover('hem')", "discover(next)") + '[vars]\nnext = "hymn"'
    (finding,) = played(searched(body))
    assert "'hymn'" in finding.fault.message and finding.secrets["host"] == "vicar"


def test_a_trap_in_one_case_names_it():
    way = out("host != 'nurse' or cure != 'fire'")
    (finding,) = played(searched(room(0, way, choice("wait"), more=HOST + CURE)))
    assert (finding.fault.code, finding.secrets) == ("trap", {"host": "nurse", "cure": "fire"})


def test_a_route_names_a_secret_that_has_no_bearing_on_it_too():
    (finding,) = played(searched(room(0, out("host != 'nurse'"), choice("wait"), more=HOST + CURE)))
    assert finding.secrets.keys() == {"host", "cure"} and finding.secrets["host"] == "nurse"


def test_a_guess_has_only_the_outcome_that_the_case_allows():
    sure = "if = \"host == 'vicar' and cure == 'salt'\"\nguess ="
    assert unreachable(searched(MYSTERY.replace("guess =", sure))) == ["lost"]


def test_a_claim_on_the_evidence_is_broken_in_a_case_that_lacks_it():
    claim = "not (chosen('start.look') and chosen('start.ask')) or possible('host') == 1"
    verdict = searched(f'{MYSTERY}[claims.fair]\nalways = "{claim}"')
    (finding,) = played(verdict)
    assert finding.secrets["host"] == "miller" or finding.secrets == {
        "host": "vicar",
        "cure": "fire",
    }
    assert value(replayed(load_texts(verdict.texts), finding), "possible('host')") == 2


def test_the_command_that_is_given_opens_that_case(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(LYING))
    report = json.loads(horrorcraft("check", path, "--deep", "--json").stdout)
    assert report["problems"][0]["secrets"] == {"host": "miller", "cure": "fire"}
    told = horrorcraft("check", path, "--deep")
    command = shlex.split(told.stderr.partition("To open that game: horrorcraft")[2])
    assert told.returncode == 1 and {"host=miller", "cure=fire"} <= {*command}
    assert named(json_events(horrorcraft(*command, "--json")), "clue_discovered")


def test_the_sample_games_cover_the_cases():
    cases = [(h, c) for h in ("vicar", "nurse", "miller") for c in ("salt", "fire")]
    ways = [choice(f"{h}-{c}", f"if = \"host == '{h}' and cure == '{c}'\"") for h, c in cases]
    reached = Survey(adventure(room(0, *ways, more=HOST + CURE)), Budget(60)).reached
    assert {("choice", f"start.{h}-{c}") for h, c in cases} <= reached


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "fault", "codes"),
    [(1, "", set()), (2, "claim", {"claim"}), (1, "false-clue", {"false-clue", "claim"})],
)
def test_an_open_world_of_27_cases(seed, fault, codes):
    verdict = checked(mystery(seed, fault), deep=True)
    assert {finding.fault.code for finding in played(verdict)} == codes
    assert unreachable(verdict) == []


def test_what_only_a_lying_clue_could_open_is_unreachable():
    assert unreachable(checked(mystery(1, "unreachable"), deep=True)) == ["square.despair"]


@pytest.mark.slow
def test_it_agrees_with_brute_force_on_generated_mysteries():
    seeds = [seed for seed in range(200, 270) if "secrets" in Author(seed).features]
    tally = Counter(kind for seed in seeds for kind in compare(seed, most=1500))
    assert tally["compared"] >= 8 and tally["found false-clue"]
