"""The authors' tools, on moves, counters and immune monsters."""

import tomllib

import pytest
from jsonschema import Draft7Validator

from engine.authoring.maps.graph import graph_of
from engine.authoring.schema import adventure_schema
from tests.authoring.proof.searching import played, searched
from tests.authoring.sound import checked
from tests.support import adventure, source

END = '[scenes.end]\nending = "victory"\n'


def flood(counter="", fight="", more="", move="", scene="start"):
    return f"""
{more}
[scenes.{scene}.encounter]
monsters = ["flood"]
victory.goto = "end"
{fight}
[monsters.flood]
name = "The flood"
health = 1
attack = 1
immune = true
[[monsters.flood.moves]]
id = "surge"
{move}
counters = [{{ id = "gate", label = "Open the gate", {counter or 'do = "cancel()"'} }}]
{END}"""


def codes(body, **keys):
    return [finding.fault.code for finding in checked(source(body, **keys)).findings]


LEAVE = 'fled.goto = "end"'


@pytest.mark.parametrize(
    ("counter", "more", "is_idle"),
    [
        ('text = "It opens."', "", True),
        ('check = { skill = "athletics", target = 1 }, success.do = "say(\'Done.\')"', "", True),
        ('check = { skill = "athletics", target = 1 }, success.do = "cancel()"', "", False),
        ('choices = [{ label = "Go", goto = "end" }]', "", False),
        (
            "once = true",
            "each_round.text = { if = \"chosen('monsters.flood.surge.gate')\", text = 'A' }",
            False,
        ),
    ],
)
def test_a_counter_with_no_effect_is_warned_of(counter, more, is_idle):
    assert codes(flood(counter, f"{LEAVE}\n{more}")) == ["idle-counter"] * is_idle


BOMB = '[scenes.start]\ndo = "give(\'bomb\')"\n[items.bomb]\nname = "Bomb"\nuse.do = "wound(1)"\n'
RAT = '[monsters.rat]\nname = "Rat"\nhealth = 1\nattack = 1'


@pytest.mark.parametrize(
    ("keys", "is_unwinnable"),
    [
        ({}, True),
        ({"more": BOMB}, True),
        ({"more": RAT, "counter": "do = \"wound(1, 'rat')\""}, True),
        ({"more": '[triggers.late]\nif = "true"\ngoto = "end"'}, True),
        ({"more": BOMB + 'use.usable = "encounter"'}, False),
        ({"more": '[triggers.late]\non = "round_began"\ngoto = "end"'}, False),
        ({"counter": 'do = "wound(1)"'}, False),
        ({"counter": "do = \"drive_off('flood')\""}, False),
        ({"move": 'goto = "end"'}, False),
        ({"fight": LEAVE}, False),
        ({"fight": 'defeat.goto = "end"'}, False),
        ({"fight": 'each_round.goto = [{ if = "round > 3", to = "end" }]'}, False),
        ({"fight": 'choices = [{ label = "Climb", goto = "end" }]'}, False),
    ],
)
def test_a_fight_that_nothing_can_end_is_warned_of(keys, is_unwinnable):
    useless = ["no-fight"] * (keys == {"more": BOMB})
    assert sorted(codes(flood(**keys))) == useless + ["unwinnable"] * is_unwinnable


def test_a_move_or_a_counter_that_never_comes_is_warned_of():
    assert codes(flood(fight=LEAVE, move='if = "false"')) == ["unreachable"]
    assert codes(flood('if = "false", do = "cancel()"', LEAVE)) == ["unreachable"]


@pytest.mark.parametrize(
    ("push", "is_dropped"),
    [('failure.do = "injure(1)"', True), ('failure.goto = "end"', False), ('text = "No."', False)],
)
def test_a_failed_push_that_drops_the_usual_goto_is_warned_of(push, is_dropped):
    body = f"""[[scenes.start.choices]]
label = "Climb"
check = {{ skill = "athletics", target = 1 }}
failure.goto = "end"
push.{push}
{END}"""
    assert codes(body) == ["push-drops-goto"] * is_dropped


def test_the_map_draws_a_moves_ways_from_its_fights():
    counter = 'check = { skill = "athletics", target = 1 }, success.goto = "end"'
    (way,) = graph_of(adventure(flood(counter, move='goto = "end"'))).ways
    assert (way.source, way.target) == ("start", "end")
    assert {*way.labels} == {"victory", "move surge", "move surge › Open the gate: success"}


@pytest.mark.parametrize(
    ("old", "new", "is_valid"),
    [
        ("immune", "immune", True),
        ('name = "Ada"', 'name = "Ada"\nauto = true', True),
        ('id = "surge"', 'id = "surge"\ntell = ["A", "B"]\nweight = 2\ncooldown = 1', True),
        ('id = "surge"', "", False),
        ('id = "surge"', 'id = "surge"\nweight = 0', False),
        ('id = "surge"', 'id = "surge"\nsuccess.text = "A"', False),
        ('label = "Open the gate",', "", False),
    ],
)
def test_the_schema_agrees_with_the_loader(old, new, is_valid):
    text = source(flood(fight=LEAVE))
    assert old in text
    text = text.replace(old, new)
    schema = adventure_schema(adventure(flood()).rules.modules[1:])
    assert Draft7Validator(schema).is_valid(tomllib.loads(text)) is is_valid
    assert (checked(text).count("error") == 0) is is_valid


def sluice(move, can_miss):
    """Only the counter ends the fight, and only for one who has read the notice."""
    skip = '{ label = "Run" },' * can_miss
    more = f"""[clues.notice]\nname = "Notice"
[scenes.start]
then = "weir"
choices = [{skip}{{ label = "Read", do = "discover('notice')" }}]"""
    counter = "if = \"knows('notice')\", do = \"drive_off('flood')\""
    return searched(flood(counter, more=more, move=move, scene="weir"))


MOVES = ["", 'do = "attack(3)"', "cooldown = 2"]


@pytest.mark.parametrize("move", MOVES)
def test_a_fight_that_only_a_counter_can_end_is_proved_sound(move):
    verdict = sluice(move, can_miss=False)
    assert (verdict.findings, verdict.shortfall) == ([], "")


def test_with_a_harmless_monster_the_doom_is_found_and_the_search_owns_to_the_stalemate():
    verdict = sluice("", can_miss=True)
    assert [finding.fault.code for finding in verdict.findings] == ["doomed"]
    assert "stalemate" in verdict.shortfall


@pytest.mark.parametrize("move", MOVES[1:])
def test_it_dooms_a_party_that_has_missed_the_counters_clue(move):
    (finding,) = played(sluice(move, can_miss=True))
    assert finding.fault.code == "doomed"
    assert (finding.scene, finding.route[0]) == ("weir", "run")


ASIDE = '[scenes.aside]\ngoto = "back"\n[scenes.back]\ndo = "VERB"\nreturn = true'
CHARM = '[scenes.start]\ndo = "give(\'charm\')"\n[items.charm]\nname = "Charm"\nuse.do = "VERB"\n'


@pytest.mark.parametrize("verb", ["advantage(2)", "wound(1)", "drive_off('flood')"])
@pytest.mark.parametrize(
    ("fight", "more", "is_idle"),
    [
        ("", '[scenes.start]\ndo = "VERB"', True),
        ('victory.do = "VERB"', "", True),
        ("", '[triggers.t]\nif = "true"\ndo = "VERB"', True),
        ("", CHARM, True),
        ('victory.call = "aside"', ASIDE, True),
        ('each_round.do = "VERB"', "", False),
        ('each_round.call = "aside"', ASIDE, False),
        ("", '[triggers.t]\non = "round_began"\ndo = "VERB"', False),
        ("", f'{CHARM}use.usable = ["encounter"]', False),
    ],
)
def test_a_verb_of_fights_is_warned_of_where_there_is_none(verb, fight, more, is_idle):
    body = flood(fight=f"{LEAVE}\n{fight}", more=more).replace("VERB", verb)
    assert codes(body) == ["no-fight"] * is_idle


@pytest.mark.parametrize("on", ['if = "true"', 'on = "round_began"'])
def test_a_trigger_that_returns_with_no_call_is_named(on):
    trigger = f"[triggers.t]\n{on}\nreturn = true\n"
    (finding,) = checked(source(flood(fight=LEAVE, more=trigger))).findings
    assert finding.fault.message.startswith("[triggers.t] returns, but nothing in the adventure")
    called = f"{trigger}[scenes.aside]\nreturn = true"
    assert codes(flood(fight=f'{LEAVE}\neach_round.call = "aside"', more=called)) == []
