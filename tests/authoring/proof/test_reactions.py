"""The deep check follows reactions to the rules' events, storylets, riddles and pushes."""

import pytest

from tests.authoring.proof.searching import (
    END,
    PIT,
    choice,
    out,
    problems,
    room,
    searched,
    unreachable,
)
from tests.rules.resolve.table import character
from tests.support import game, named

MIRROR = room(0, choice("stare", 'do = "fear(4)"'), out("madness > 1"))
AMULET = '[triggers.amulet]\non = "fear_attack"\ndo = "cancel()"\n'


def test_an_amulet_that_stops_the_only_fear_makes_an_exit_for_the_mad_a_trap():
    assert problems(searched(f"{MIRROR}{AMULET}once = false")) == [("trap", "start", "")]


def test_an_amulet_that_works_once_does_not():
    assert problems(searched(MIRROR + AMULET)) == []


@pytest.mark.parametrize(
    ("system", "stats"),
    [
        ("horrorcraft", "health = 6\nattack = 0"),
        ("resolve", 'hp = 6\nac = 5\nattack = -99\ndamage = "1d2"'),
    ],
)
@pytest.mark.parametrize(("left", "lost"), [("> 0", []), ("> 5", ["lair"])])
def test_a_monster_that_flees_at_half_health(system, stats, left, lost):
    body = f"""
[vars]
ran = false
[monsters.it]
name = "It"
{stats}
[triggers.flight]
on = "foe_wounded"
if = "event.health {left} and health('it') <= 3"
do = ["drive_off('it')", "ran = true"]
[scenes.start.encounter]
monsters = ["it"]
victory.goto = [{{ if = "ran", to = "lair" }}, {{ to = "end" }}]
[scenes.lair]
ending = "survival"
{END}"""
    verdict = searched(body, rules=system, ada=character() if system == "resolve" else "")
    assert (problems(verdict), unreachable(verdict)) == ([], lost)


@pytest.mark.parametrize(
    ("rules", "deed", "on", "possible", "impossible"),
    [
        ("horrorcraft", "madden(2)", "tick_gained", "event.ticks == 2", "event.gauge == 'injury'"),
        ("horrorcraft", "madden(2)", "level_rose", "event.level == 2", "event.level == 1"),
        ("horrorcraft", "injure(3)", "threshold_roll", "event.severity == 'severe'", "event.gauge == 'madness'"),
        ("horrorcraft", "injure(3)", "condition_gained", "event.severity == 'minor'", "event.gauge == 'madness'"),
        ("horrorcraft injury-deck", "injure(3)", "cards_drawn", "event.hp == 5", "event.hp > 5"),
        ("horrorcraft blood-loss", "injure(2)", "stamina_lost", "event.amount == 2", "event.amount == 0"),
        ("resolve", "stress(1)", "check_made", "event.outcome == 'failure'", "event.outcome == 'tie'"),
        ("fathach", "scare()", "member_scared", "scared", "not scared"),
    ],
)  # fmt: skip
def test_a_scene_that_only_a_reaction_leads_to(rules, deed, on, possible, impossible):
    story = room(0, choice("try", f'do = "{deed}"'), out()) + PIT
    keys = {"rules": rules.split(), "ada": character(resolve=5) if rules == "resolve" else ""}
    open_, shut = (
        searched(f'{story}[triggers.t]\non = "{on}"\nif = "{test}"\ngoto = "pit"', **keys)
        for test in (possible, impossible)
    )
    assert [found[:2] for found in problems(open_)] == [("trap", "pit")]
    assert (problems(shut), unreachable(shut)) == ([], ["pit"])


def test_advantage_opens_a_check_that_is_otherwise_out_of_reach():
    def fight(gift):
        body = f"""
[monsters.it]
name = "It"
health = 1
attack = 0
[scenes.start.encounter]
monsters = ["it"]
victory.goto = "end"
choices = [
  {{ label = "brace", once = true, do = "advantage({gift})" }},
  {{ label = "leap", check = {{ skill = "luck", target = 13 }}, success.goto = "pit" }},
]
{END}{PIT}"""
        return searched(body)

    assert unreachable(fight(1)) == ["pit"]
    assert problems(fight(2)) == [("trap", "start", "brace leap")]


def test_a_key_that_only_a_repeating_storylet_gives():
    wait = choice("wait", 'do = "n = (n + 1) % 3"', 'draw = "night"')
    body = f"""{room(0, wait, out("has('key')"))}
[items.key]
name = "Key"
[scenes]
owl = {{ storylet = {{ pool = "night", once = false, if = "n == 1" }}, return = true }}
rain = {{ storylet = {{ pool = "night", once = false, if = "n != 1" }}, return = true }}
bell = {{ storylet = {{ pool = "night", if = "n == 2", priority = 1 }}, return = true }}
[scenes.glint]
storylet = {{ pool = "night", once = false }}
do = [{{ if = "not has('key')", do = "give('key')" }}]
return = true"""
    verdict = searched(body)
    assert (verdict.shortfall, verdict.findings) == ("", [])


def test_a_riddle_is_answered_rightly_and_wrongly():
    def riddle(outcome):
        ask = choice(
            "ask", 'input = { text = "What?", answers = ["echo"] }', f'{outcome}.goto = "pit"'
        )
        return problems(searched(room(0, ask, out()) + PIT))

    assert riddle("success") == [("trap", "pit", "ask echo")]
    ((code, scene, route),) = riddle("failure")
    assert (code, scene) == ("trap", "pit") and "echo" not in route


def test_a_pushed_roll_that_fails():
    force = choice("force", 'check = { skill = "luck", target = 1 }', 'push.failure.goto = "pit"')
    assert problems(searched(room(0, force, out()) + PIT)) == [("trap", "pit", "force push")]


@pytest.mark.parametrize(("party", "deed"), [('["ada"]', "join"), ('["ada", "bo"]', "leave")])
def test_a_verb_for_all_passes_over_whoever_a_reaction_brings_or_sends_away(party, deed):
    scare = choice("scare", "once = true", """do = ["scare(who='all')", "join('bo')"]""")
    body = f"""{room(0, scare, out(), choice("fall", 'if = "scared_count > 1"', 'goto = "pit"'))}
{PIT}
[characters.bo]
name = "Bo"
[triggers.t]
on = "member_scared"
do = "{deed}('bo')"
"""
    verdict = searched(body, rules="fathach", party=party)
    assert (problems(verdict), unreachable(verdict)) == ([], ["start.fall", "pit"])
    played = game(body, rules="fathach", party=party)
    assert [each["who"] for each in named(played.answer("scare"), "member_scared")] == ["ada"]
