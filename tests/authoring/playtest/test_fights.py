"""What a playtest says of each fight, and how `careful` and `brawler` play one."""

import json
from collections import Counter

import pytest

from engine.authoring.playtest.fights import Fought
from engine.authoring.playtest.playtester import PlaytestPlan
from engine.authoring.playtest.workers import play_all
from engine.cli.main import main
from tests.authoring.playtest.test_careful import ENDINGS, games, part
from tests.support import adventure, source

BITE = '[[monsters.dog.moves]]\nid = "bite"\ndo = "injure(3, resist=false)"\n'
PARRY = '{ id = "parry", label = "Parry", do = ["cancel()", "wound(3)"] }'
SAFE = '[[monsters.dog.moves]]\nid = "bark"\n'
CLOCK = 'each_round.goto = [{ if = "round >= %d", to = "%s" }]'


def fight(keys="", dog="health = 9", moves="", more=""):
    return f"""
{more}
[scenes.start.encounter]
monsters = ["dog"]
victory.goto = "won"
{keys}
[scenes.lost]
ending = "defeat"
[monsters.dog]
name = "Dog"
attack = 1
{dog}
{moves}
"""


def flood(keys="", moves=SAFE, more=""):
    return fight(keys, "health = 9\nimmune = true", moves, more)


def countered(*counters):
    return f"{BITE}counters = [{', '.join(counters)}]\n"


@pytest.fixture
def playtest(tmp_path, capsys):
    def playtest(body, *flags, runs=100, **keys):
        (tmp_path / "test.toml").write_text(source(body + ENDINGS, **keys), "utf-8")
        call = ["playtest", str(tmp_path / "test.toml"), "--seed", "1", "--jobs", "1", *flags]
        assert main([*call, "--runs", str(runs)]) == 0
        said = capsys.readouterr().out
        return json.loads(said) if "--json" in flags else said

    return playtest


def firsts(body, runs=100, **keys):
    return Counter(answers[0] for answers in games(body, runs, **keys))


def test_a_fight_is_reported_with_its_rounds_outcomes_and_cost(playtest):
    moves = (
        '[[monsters.dog.moves]]\nid = "snatch"\ndo = ["lose(\'coin\')", "injure(1, resist=false)"]'
    )
    body = flood(CLOCK % (2, "away"), moves, '[items.coin]\nname = "Coin"')
    found = playtest(body, "--json", runs=10, ada='items = ["coin", "coin", "coin"]')["fights"]
    assert list(found) == ["start"]
    fought = found["start"]
    assert (fought["runs"], fought["rounds"], fought["outcomes"]) == (10, {"2": 10}, {"left": 10})
    assert (fought["came_through"]["runs"], fought["endings"]) == (10, {"survival": 10})
    assert (fought["cost"]["items"], list(fought["cost"]["gauges"])) == ({"coin": 2}, ["Injury"])
    assert fought["forced"] == {"action": "wait", "turns": 2}
    assert "brawler" not in fought


def test_nobody_comes_through_a_fight_that_leads_straight_to_defeat(playtest):
    fought = playtest(flood(CLOCK % (2, "lost")), "--json", runs=5)["fights"]["start"]
    assert (fought["outcomes"], fought["came_through"]["runs"]) == ({"left": 5}, 0)
    later = '[scenes.later]\nchoices = [{ label = "On", goto = "lost" }]'
    fought = playtest(flood(CLOCK % (2, "later"), more=later), "--json", runs=5)["fights"]["start"]
    assert fought["came_through"]["runs"] == 5


def test_a_fight_that_ends_in_a_fate_or_is_cut_off_still_counts(playtest):
    kills = '[[monsters.dog.moves]]\nid = "kill"\ndo = "injure(500, resist=false)"'
    fought = playtest(flood(moves=kills), "--json", runs=5)["fights"]["start"]
    assert (fought["outcomes"], fought["cost"]["harm"]) == ({"defeat": 5}, 100)
    assert sum(fought["cost"]["falls"].values()) == 1
    fought = playtest(flood(), "--json", "--max-choices", "3", runs=5)["fights"]["start"]
    assert (fought["outcomes"], fought["came_through"]["runs"]) == ({"unfinished": 5}, 0)


@pytest.mark.parametrize(("rounds", "runs", "warned"), [(8, 30, 0), (9, 30, 1), (9, 5, 0)])
def test_a_fight_drags_past_eight_rounds(playtest, rounds, runs, warned):
    assert playtest(flood(CLOCK % (rounds, "won")), runs=runs).count("it drags") == warned


@pytest.mark.parametrize(("long", "runs", "drags"), [(7, 100, False), (70, 1000, True)])
def test_a_few_long_fights_may_be_only_chance(long, runs, drags):
    assert Fought("x", rounds=Counter({9: long, 3: runs - long})).drags is drags


def test_a_fight_in_which_attacking_does_as_well_holds_no_decision(playtest, tmp_path):
    dull, page = fight(dog="health = 1"), tmp_path / "report.html"
    assert "holds no decision" in playtest(dull, "--policy", "careful", "--report", str(page))
    assert "It holds no decision" in page.read_text("utf-8")
    assert "holds no decision" not in playtest(dull, "--policy", "careful", runs=5)
    found = playtest(fight(moves=countered(PARRY)), "--policy", "careful", "--json")
    fought = found["fights"]["start"]
    assert fought["warnings"] == []
    assert fought["came_through"]["runs"] > fought["brawler"]["came_through"]["runs"] + 15
    assert found["runs"] == sum(found["endings"].values()) == fought["runs"] == 100


def test_a_fight_that_only_decides_the_ending_holds_a_decision(playtest):
    keys = CLOCK % (2, "away") + '\nchoices = [{ label = "Open the sluice", goto = "won" }]'
    assert (
        playtest(flood(keys), "--policy", "careful", "--json")["fights"]["start"]["warnings"] == []
    )


def test_the_figures_are_the_same_for_any_number_of_jobs():
    story = adventure(fight(moves=countered(PARRY)) + ENDINGS)
    plan = PlaytestPlan(runs=30, seed=1, policy="careful")
    assert play_all(story, plan, 1)[0].fights == play_all(story, plan, 2)[0].fights != {}


def test_counters_count_in_coverage(playtest):
    body = fight(moves=countered(PARRY, '{ label = "Pray", if = "false", do = "cancel()" }'))
    assert playtest(body, "--json")["never_seen"]["choices"] == ["monsters.dog.bite.pray"]


def test_the_brawler_only_attacks_and_reloads():
    gun = """[items]
gun = { name = "Gun", damage = 9, skill = "guns", capacity = 1, ammo = "shell" }
shell = { name = "Shell" }"""
    keys = 'fled.goto = "away"\nchoices = [{ label = "Shout" }]'
    body = fight(keys, "health = 40", f"{SAFE}counters = [{PARRY}]", gun)
    played = games(body, 10, "brawler", ada='items = ["gun", "shell", "shell"]')
    used = {answer for answers in played for answer in answers}
    assert {"aim gun", "reload gun"} <= used
    assert not used & {"parry", "shout", "flee"}
    waited = games(flood(f"{keys}\n{CLOCK % (2, 'won')}"), 3, "brawler")
    assert [answers[:2] for answers in waited] == [["wait", "wait"]] * 3


def counter(name, target, more=""):
    check = f'check = {{ skill = "athletics", target = {target} }}'
    return f'{{ id = "{name}", label = "{name}", {check}, success.do = "cancel()"{more} }}'


def test_careful_takes_a_counter_at_good_odds_and_attacks_at_bad():
    assert firsts(fight(moves=countered(counter("duck", 1))))["duck"] > 80
    assert firsts(fight(moves=countered(counter("duck", 5))))["attack"] > 90


def test_careful_would_rather_finish_a_monster_than_counter_it():
    taken = [
        firsts(fight(dog=f"health = {health}", moves=countered(counter("duck", 2))))["duck"]
        for health in (1, 30)
    ]
    assert taken[0] < 25 < 60 < taken[1]


def test_careful_minds_the_stakes():
    moves = countered(counter("duck", 2), counter("dive", 2, ', stakes = "You may drown."'))
    taken = firsts(fight(dog="health = 30", moves=moves), 200)
    assert taken["duck"] > 2 * taken["dive"]


@pytest.mark.parametrize("earned", ["knows('name')", "ready", "oiled"])
def test_careful_prefers_a_counter_that_was_earned(earned):
    more = """[vars]\noiled = true\n[derived]\nready = "knows('name')"
[clues.name]\nname = "Its name"\n[scenes.start]\ndo = "discover('name')"
"""
    moves = countered(counter("duck", 1), counter("call", 1, f', if = "{earned}"'))
    assert firsts(fight(moves=moves, more=more))["call"] > 80


def test_careful_does_not_fend_off_for_ever():
    moves = countered('{ id = "duck", label = "Duck", do = "cancel()" }')
    played = games(fight(dog="health = 2", moves=moves), 30)
    assert all("duck " * 5 not in " ".join(answers) for answers in played)


def test_careful_works_at_the_goal_when_nothing_can_be_attacked():
    keys = f"""fled.goto = "away"\n{CLOCK % (6, "lost")}
choices = [
  {{ label = "Shout" }},
  {{ label = "Wind", do = "turns += 1", goto = [{{ if = "turns == 4", to = "won" }}] }},
]"""
    played = games(flood(keys, more="[vars]\nturns = 0"))
    assert sum(answers[:4] == ["wind"] * 4 for answers in played) > 90
    assert part(played, "wait") == part(played, "flee") == 0


def test_careful_gives_up_waiting_when_there_is_nothing_to_do():
    assert part(games(flood('fled.goto = "away"'), 10), "flee") == 1


def test_a_librarys_counters_are_not_listed_as_never_taken(playtest):
    body = fight(moves=countered(PARRY))
    found = playtest(body, "--json", "--policy", "brawler", runs=5, about="library = true")
    assert found["never_seen"]["choices"] == ["monsters.dog.bite.parry"]


@pytest.mark.slow
def test_a_fight_with_no_rounds_is_not_said_to_hold_no_decision(capsys):
    flags = ["--policy", "careful", "--runs", "100", "--seed", "1", "--jobs", "1", "--json"]
    assert main(["playtest", "notice-to-quit", *flags]) == 0
    stables = json.loads(capsys.readouterr().out)["fights"]["stables"]
    assert (stables["brawler"]["runs"], stables["warnings"]) == (100, [])


def test_a_cost_too_small_to_show_is_left_out(playtest):
    moves = """[[monsters.dog.moves]]
id = "nip"
do = { if = "n == 1", do = "injure(1, resist=false)" }"""
    more = "[vars]\nn = 0\n[scenes.start]\ndo = \"n = roll('1d50')\""
    body = fight(CLOCK % (1, "won"), "health = 900", moves, more)
    assert playtest(body, "--json", runs=200)["fights"]["start"]["cost"]["gauges"]
    assert "Mean cost: nothing." in playtest(body, runs=200)
