import json
import pickle
from collections import Counter

import pytest

from engine import resume_game
from engine.authoring.playtest.findings import Findings
from engine.authoring.playtest.playtester import PlaytestPlan
from engine.authoring.playtest.shares import Share
from engine.authoring.playtest.tally import Tally
from engine.authoring.playtest.workers import play_all
from engine.cli.main import main
from engine.session.game import PlayFault
from tests.support import adventure, source

DOORS = """
[scenes.start]
choices = [
  { id = "left", label = "Left", goto = "won" },
  { id = "right", label = "Right", goto = "hall" },
  { id = "secret", label = "Secret", if = "false", goto = "vault" },
]
[scenes.hall]
choices = [{ label = "Out", goto = "won" }, { label = "Down", goto = "pit" }]
[scenes.pit]
do = ["injure(500, resist=false)"]
goto = "won"
[scenes.won]
ending = "victory"
[scenes.vault]
ending = "survival"
"""


@pytest.fixture
def playtest(tmp_path, capsys):
    def playtest(body, *flags, status=0, **keys):
        (tmp_path / "test.toml").write_text(source(body, **keys), "utf-8")
        call = ["playtest", str(tmp_path / "test.toml"), "--seed", "1", "--jobs", "1", *flags]
        assert main(call) == status
        said = capsys.readouterr()
        return json.loads(said.out) if "--json" in flags else said

    return playtest


def test_random_takes_each_option_with_equal_chance(playtest):
    found = playtest(DOORS, "--json")
    assert found["runs"] == found["scenes"]["start"] == sum(found["endings"].values()) == 1000
    assert found["scenes"]["hall"] == pytest.approx(500, abs=60)
    assert found["endings"]["won"] == pytest.approx(750, abs=50)
    assert found["choices"] == 1000 + found["scenes"]["hall"]
    assert found["lengths"] == {"1": 1000 - found["scenes"]["hall"], "2": found["scenes"]["hall"]}
    assert found["unfinished"] == 0


def test_it_says_what_was_never_seen_and_where_characters_fell(playtest):
    found = playtest(DOORS, "--json", "--runs", "100")
    assert found["never_seen"] == {"scenes": ["vault"], "choices": ["start.secret"]}
    assert {fall["scene"] for fall in found["falls"]} == {"pit"}
    assert sum(fall["count"] for fall in found["falls"]) == found["scenes"]["pit"]
    text = playtest(DOORS, "--runs", "100").out
    assert "Scenes never seen: vault." in text
    assert ["vault", "survival", "0", "0.0%", "0.0-3.7%"] in map(str.split, text.splitlines())


def test_a_fall_is_blamed_on_the_monster_that_struck(playtest):
    fight = """
    [monsters]
    moth = { name = "Moth", health = 900, attack = 0 }
    bear = { name = "Bear", health = 900, attack = 60 }
    [scenes.start]
    encounter = { monsters = ["moth", "bear"], victory.goto = "start" }
    """
    falls = playtest(fight, "--json", "--runs", "10")["falls"]
    assert {tuple(fall["monsters"]) for fall in falls} == {("bear",)}


def test_endings_are_split_by_character_and_difficulty(playtest):
    body = """
    [characters.bo]
    name = "Bo"
    [scenes]
    start.goto = [{ if = "in_party('bo')", to = "won" }, { to = "lost" }]
    won.ending = "victory"
    lost.ending = "defeat"
    """
    groups = playtest(body, "--json", "--runs", "90", "--difficulty", "all", party="")["groups"]
    assert [(*g["party"], g["difficulty"], *g["endings"]) for g in groups] == [
        (who, difficulty, ending)
        for who, ending in (("ada", "lost"), ("bo", "won"))
        for difficulty in ("action", "balanced", "psychological")
    ]
    assert playtest(body, "--json", "--character", "bo", party="")["endings"] == {"won": 1000}
    assert "no character 'cy'" in playtest(body, "--character", "cy", status=2, party="").err


@pytest.mark.parametrize(
    ("count", "of", "interval"),
    [(0, 10, (0, 0.2775)), (5, 10, (0.2366, 0.7634)), (10, 10, (0.7225, 1))],
)
def test_intervals_are_wilsons(count, of, interval):
    assert Share(count, of).interval == pytest.approx(interval, abs=1e-4)


def test_lengths_are_read_off_by_rank():
    tally = Tally(lengths=Counter({3: 5, 10: 45, 11: 49, 80: 1}))
    found = Findings(adventure(DOORS), PlaytestPlan(runs=100, seed=1), tally, 0, [])
    assert [found.length_at(part) for part in (0, 0.05, 0.5, 0.95, 1)] == [3, 3, 10, 11, 80]


def test_a_game_that_fails_is_saved_one_answer_short_of_the_fault(playtest):
    body = DOORS.replace("injure(500, resist=false)", "n = 1 // n") + "[vars]\nn = 0"
    found = playtest(body, "--json", "--runs", "40", status=1)
    [problem] = found["problems"]
    assert found["failed"] == found["unfinished"] == problem["runs"] == found["scenes"]["pit"]
    assert "1 // n" in source(body).splitlines()[problem["line"] - 1]
    assert main(["replay", problem["save"], "--verify"]) == 0
    with pytest.raises(PlayFault, match="zero"):
        resume_game(problem["save"]).answer(problem["answer"])


def test_a_game_that_never_ends_is_saved_once_and_is_no_failure(playtest, home):
    body = '[scenes.start]\nchoices = [{ label = "Wait" }]'
    found = playtest(body, "--json", "--runs", "20", "--max-choices", "30")
    assert (found["unfinished"], found["failed"], found["choices"]) == (20, 0, 600)
    [save] = (home / "playtests").glob("*.toml")
    assert len(resume_game(save).turns) == 31


def test_only_a_few_faults_are_saved(playtest, home):
    doors = ", ".join(f'{{ label = "Door {n}", goto = "cell{n}" }}' for n in range(8))
    cells = (f'cell{n}.choices = [{{ label = "No", if = "false" }}]' for n in range(8))
    body = "\n".join(["[scenes]", f"start.choices = [{doors}]", *cells])
    problems = playtest(body, "--json", "--runs", "100", status=1)["problems"]
    assert [problem["code"] for problem in problems] == ["dead-end"] * 8
    assert len(list((home / "playtests").glob("*.toml"))) == 5


def test_a_fault_before_any_question_gives_its_seed(playtest):
    said = playtest('[scenes.start]\nchoices = [{ label = "No", if = "false" }]', status=1)
    assert "before the first question); one had --seed" in said.err


def test_a_report_that_cannot_be_written_does_not_cost_the_results(playtest, tmp_path):
    said = playtest(DOORS, "--report", str(tmp_path / "test.toml" / "r.html"), status=1)
    assert "cannot be written" in said.err
    assert "1,000 games" in said.out


def test_what_is_kept_does_not_grow_with_the_number_of_games():
    few, many = (
        play_all(adventure(DOORS), PlaytestPlan(runs=n, seed=1), 1)[0] for n in (200, 2000)
    )
    assert len(pickle.dumps(many)) < 1.1 * len(pickle.dumps(few))
