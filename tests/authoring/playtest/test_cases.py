"""Playtesting a mystery: the spread of cases, the report by case, and how each policy guesses."""

import json
from collections import Counter

from engine.adventure.secrets import nth_case
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan, cases_to_play
from tests.authoring.proof.generated import toml
from tests.story.test_secrets import HOST, MYSTERY
from tests.support import adventure, horrorcraft, source

HOSTS = ("vicar", "nurse", "miller")
OUTCOMES = {"success": {"goto": "won"}, "failure": {"goto": "lost"}}
GUESSES = [{"id": x, "label": x, "guess": {"host": x}, **OUTCOMES} for x in HOSTS]


def town(*choices, sites=HOSTS, more=""):
    """Each site has the clue that clears one suspect, in the cases of which that is true."""
    ways = [{"id": f"to-{x}", "label": "Go", "goto": f"at-{x}"} for x in sites]
    body = f"{HOST}[scenes.start]\nchoices = {toml([*ways, *choices])}\n{more}\n"
    for x in sites:
        finding = [{"if": f"host != '{x}'", "do": f"discover('not-{x}')"}]
        there = [{"id": "look", "label": "Look", "do": finding, "goto": "start"}]
        body += f'[clues.not-{x}]\nname = "{x}"\nrules_out.host = "{x}"\n'
        body += f"[scenes.at-{x}]\nchoices = {toml(there)}\n"
    return adventure(body + '[scenes.won]\nending = "victory"\n[scenes.lost]\nending = "defeat"')


def tester(story, policy="careful", **fixed):
    cases = cases_to_play(story, fixed)
    return Playtester(story, PlaytestPlan(runs=0, seed=1, policy=policy, cases=cases))


tester.__test__ = False


def wins(story, policy="careful", runs=90):
    (one := tester(story, policy)).play(range(runs))
    assert not one.tally.troubles
    return sum(n for outcome, n in one.tally.outcomes.items() if outcome.ending == "won") / runs


def test_every_case_comes_once_before_any_comes_again():
    secrets = [("a", "xyz"), ("b", "xy"), ("c", "wxyz")]
    cases = Counter(tuple(nth_case(secrets, n).values()) for n in range(48))
    assert len(cases) == 24 and set(cases.values()) == {2}
    assert len({nth_case(secrets, n)["c"] for n in range(3)}) == 3


def test_careful_gathers_the_evidence_and_random_guesses_blind():
    story = town(*GUESSES)
    assert wins(story) == 1
    assert 0.2 < wins(story, "random") < 0.5


def test_careful_puts_off_a_choice_that_leads_only_to_guesses():
    assert wins(town({"id": "accuse", "label": "Accuse", "choices": GUESSES})) == 1
    finale = f"[scenes.finale]\nchoices = {toml(GUESSES)}"
    assert wins(town({"id": "on", "label": "On", "goto": "finale"}, more=finale)) == 1


def test_careful_turns_back_from_guesses_while_it_has_a_lead():
    back = {"id": "back", "label": "Back", "goto": "start"}
    finale = f"[scenes.finale]\nchoices = {toml([*GUESSES, back])}"
    assert wins(town({"id": "on", "label": "On", "goto": "finale"}, more=finale)) == 1


def test_careful_gathers_the_evidence_for_a_later_guess_before_it_makes_the_first():
    first = [
        {"id": x, "label": x, "guess": {"door": x}, **OUTCOMES, "success": {"goto": "finale"}}
        for x in ("front", "back")
    ]
    more = f"""[secrets.door]\nquestion = "Which?"\nvalues = {{ front = "F", back = "B" }}
    [clues]
    dry = {{ name = "Dry", rules_out.door = "front" }}
    wet = {{ name = "Wet", rules_out.door = "back" }}
    [triggers.step]
    if = "true"
    do = "discover('dry' if door == 'back' else 'wet')"
    [scenes.finale]\nchoices = {toml(GUESSES)}"""
    assert wins(town(*first, more=more)) == 1


def test_careful_never_takes_what_is_ruled_out_and_guesses_when_nothing_is_left():
    one = tester(town(*GUESSES, sites=["miller"]), host="vicar")
    assert {one.answers(run)[-1] for run in range(40)} == {"vicar", "nurse"}


def test_careful_does_not_read_the_truth():
    story = town(*GUESSES, sites=["miller"])
    first, second = (tester(story, host=host) for host in ("vicar", "nurse"))
    assert all(first.answers(run) == second.answers(run) for run in range(40))


def test_careful_takes_no_ruled_out_guess_in_a_fight():
    for monster in ("", "immune = true"):
        fight = {"monsters": ["it"], "choices": GUESSES, "victory": {"goto": "won"}}
        body = f"""{HOST}[clues.a]\nname = "A"\nrules_out.host = ["nurse", "miller"]
        [monsters.it]\nname = "It"\nhealth = 50\nattack = 1\n{monster}
        [scenes.start]\ndo = ["discover('a')"]\nencounter = {toml(fight)}
        [scenes.won]\nending = "victory"\n[scenes.lost]\nending = "defeat"
        """
        one = tester(adventure(body), host="vicar")
        assert {x for run in range(20) for x in one.answers(run)} & {*HOSTS} == {"vicar"}


def test_the_report_is_by_case(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(MYSTERY))
    flags = ["--runs", 60, "--seed", 1, "--jobs", 1]
    found = json.loads(horrorcraft("playtest", path, *flags, "--json").stdout)
    assert [(*x["secrets"].values(), x["runs"]) for x in found["cases"]] == [
        (host, cure, 10) for host in HOSTS for cure in ("salt", "fire")
    ]
    assert [x["kinds"]["victory"]["runs"] for x in found["cases"]] == [10, 0, 0, 0, 0, 0]
    assert [x["runs"] for x in found["values"]] == [20, 20, 20, 30, 30]
    page = tmp_path / "a.html"
    told = horrorcraft("playtest", path, *flags, "--secret", "cure=salt", "--report", page).stdout
    [row] = [line for line in told.splitlines() if line.startswith("host=vicar cure=salt")]
    assert row.split()[2:4] == ["20", "100.0%"] and "cure=fire" not in told
    assert "host=miller cure=salt" in page.read_text()
