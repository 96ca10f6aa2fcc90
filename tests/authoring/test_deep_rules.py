"""The deep check's guesses about gauges, harm and fights."""

import pytest
from tests.authoring.generated import SYSTEMS, toml

from tests.authoring.sound import errors, searched, unreachable

END = '[scenes.end]\nending = "victory"\n'
PIT = '[scenes.pit]\nchoices = [{ label = "Shout" }]\n'
GHOUL = '[monsters.it]\nname = "It"\nhealth = 3\nattack = 3\n'
VICAR = "\n".join(f"{k} = {toml(v)}" for k, v in SYSTEMS["resolve"]["character"].items())


def gates(*conditions, **keys):
    choices = [{"label": f"c{at}", "if": one, "goto": "end"} for at, one in enumerate(conditions)]
    return searched(f"[scenes.start]\nchoices = {toml(choices)}\n{END}", **keys)


def test_a_test_of_a_gauge_goes_both_ways_and_says_so():
    verdict = gates("madness >= 3")
    assert (errors(verdict), unreachable(verdict)) == ([("dead-end", "start", "")], [])
    assert verdict.findings[0].fault.message.endswith(
        "guess about the dice or a gauge: madness < 3"
    )


@pytest.mark.parametrize(
    "conditions",
    [
        ("madness >= 3", "madness < 3"),
        ("madness == 1", "madness == 2", "2 < madness"),
        ("injury_ticks", "injury_ticks == 0"),
        ("madness > injury", "injury >= madness"),
        ("madness + injury > 4", "madness + injury <= 4"),
        ("skill('Lore') - 1 > 3", "max(skill('lore'), 2) < 5"),
    ],
)
def test_one_gauge_is_never_guessed_two_ways_at_once(conditions):
    assert gates(*conditions).findings == []


def test_a_guess_on_the_way_into_a_scene_holds_for_its_choices():
    verdict = searched(f"""
    [scenes.start]
    goto = [{{ if = "madness < 3", to = "end" }}]
    choices = [{{ label = "rave", if = "madness >= 3", goto = "end" }}]
    {END}""")
    assert verdict.findings == []


def test_a_collapse_is_followed_to_its_fate():
    body = f"""
    [scenes.start]
    choices = [{{ label = "walk", goto = "ledge" }}]
    [scenes.ledge]
    choices = [{{ label = "jump", do = "injure(3)", goto = "end" }}]
    [scenes.ward]
    do = "revive()"
    choices = [{{ label = "ring", once = true }}]
    {END}"""
    verdict = searched(body, about='fates.dying = "ward"')
    assert errors(verdict) == [("dead-end", "ward", "walk jump ring")]
    assert verdict.findings[0].guesses == ("the party falls",)
    harmless = searched(body.replace('do = "injure(3)",', ""), about='fates.dying = "ward"')
    assert (errors(harmless), unreachable(harmless)) == ([], ["ward"])


@pytest.mark.parametrize(
    ("monster", "encounter", "route"),
    [
        ("", 'fled.goto = "pit"', "flee"),
        ("", 'defeat = { do = "revive()", goto = "pit" }', ""),
        ("", 'choices = [{ label = "dive", goto = "pit" }]', "dive"),
        ("", 'each_round.goto = [{ if = "round > 2", to = "pit" }]', ""),
        ('special = { name = "Drag", goto = "pit" }', "", ""),
        ('critical.goto = "pit"', "", ""),
    ],
)
def test_a_fight_branches_to_every_way_out(monster, encounter, route):
    fight = f'[scenes.start.encounter]\nmonsters = "it"\nvictory.goto = "end"\n{encounter}\n'
    verdict = searched(f"{GHOUL}{monster}\n{fight}{PIT}{END}")
    assert errors(verdict) == [("trap", "start", route)]
    assert "'pit'" in verdict.findings[0].fault.message
    assert bool(verdict.findings[0].guesses) == (route != "dive")


def test_a_companion_may_be_out():
    body = f"""
    [characters.bo]
    name = "Bo"
    [scenes.start]
    choices = [{{ label = "jump", do = "injure(3, who='all')", goto = "door" }}]
    [scenes.door]
    choices = [{{ label = "lift", if = "able('bo')", goto = "end" }}]
    {END}"""
    verdict = searched(body, party='["ada", "bo"]')
    assert errors(verdict) == [("dead-end", "door", "jump")]
    assert "not able('bo')" in verdict.findings[0].guesses
    assert errors(searched(body.replace("injure", "heal"), party='["ada", "bo"]')) == []


def test_ammunition_may_have_been_used():
    body = f"""
    [items.shell]
    name = "shell"
    [items.gun]
    name = "gun"
    capacity = 1
    ammo = "shell"
    [scenes.start]
    choices = [{{ label = "blast", if = "has('shell')", goto = "end" }}]
    {END}"""
    assert errors(searched(body, ada='items = ["gun", "shell"]')) == [("dead-end", "start", "")]


@pytest.mark.parametrize(
    ("panic", "expected"),
    [
        ("", ("dead-end", "start", "enter")),
        ('panic.goto = "pit"', ("trap", "pit", "enter")),
    ],
)
def test_panic_runs_the_scenes_step_or_sends_the_party_back(panic, expected):
    body = f"""
    [scenes.start]
    choices = [{{ label = "enter", once = true, goto = "crypt" }}]
    [scenes.crypt]
    do = "stress(2)"
    {panic}
    choices = [{{ label = "leave", goto = "end" }}]
    {PIT}{END}"""
    assert errors(searched(body, rules="resolve", ada=VICAR)) == [expected]
    assert errors(searched(body.replace("stress", "injure"), rules="resolve", ada=VICAR)) == []


def test_a_card_may_run_its_step():
    body = f"""
    [cards.hit]
    goto = "pit"
    [scenes.start]
    choices = [{{ label = "jump", do = "injure(2)", goto = "end" }}]
    {PIT}{END}"""
    assert errors(searched(body, rules=["horrorcraft", "injury-deck"])) == [("trap", "pit", "jump")]


GOBLIN = f"""
[items.torch]
name = "torch"
[monsters.it]
name = "It"
consequences = [{{ id = "light", text = "The light fails", cost = 1, do = "lose('torch')" }}]
[scenes.start.encounter]
monsters = ["it", "it"]
victory.goto = "won"
spared.goto = "end"
talk.goto = "friends"
avoided.goto = "past"
[scenes.won]
choices = [{{ label = "on", if = "has('torch')", goto = "end" }}]
[scenes.friends]
choices = [{{ label = "on", if = "has('torch')", goto = "end" }}]
[scenes.past]
ending = "survival"
{END}"""


def test_a_consequence_may_come_true_but_only_after_a_fight():
    verdict = searched(GOBLIN, rules="fathach", ada='items = ["torch"]')
    assert (errors(verdict), unreachable(verdict)) == ([("dead-end", "won", "fight continue")], [])


def test_a_consequence_comes_true_at_most_once():
    assert errors(searched(GOBLIN, rules="fathach", ada='items = ["torch", "torch"]')) == []


def test_nobody_talks_to_a_hostile_monster():
    hostile = GOBLIN.replace('name = "It"', 'name = "It"\nreaction = "hostile"')
    verdict = searched(hostile, rules="fathach", ada='items = ["torch", "torch"]')
    assert {"friends", "past"} <= set(unreachable(verdict))


def behind(condition, keys, more="", **about):
    """The errors, where the only way on from a choice with these keys has this condition."""
    body = f"""{END}
    [scenes.start]
    choices = [{{ label = "on", {keys} }}, {{ label = "leave", goto = "end" }}]
    [scenes.door]
    choices = [{{ label = "out", if = "{condition}", goto = "end" }}]
    {more}"""
    return errors(searched(body, **about))


SANE = 'if = "madness < 3", goto = "door"'
STUCK = [("dead-end", "door", "on")]
LUCK = 'check = { skill = "luck", target = 2 }'


def test_a_guess_at_a_level_outlasts_a_choice_that_cannot_change_it():
    assert behind("madness < 3", SANE) == []


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        (', do = "madden(9)"', ""),
        (', do = [{ if = "visited(\'start\')", do = "madden(9)" }]', ""),
        ("", '[triggers.t]\nif = "here == \'door\'"\ndo = "madden(9)"'),
    ],
)
def test_but_not_one_that_can(keys, more):
    assert behind("madness < 3", SANE + keys, more) == STUCK


def test_a_lasting_guess_does_not_make_a_trap():
    body = '[scenes.start]\nchoices = [{ label = "wait" }, { label = "go", if = "madness < 3", goto = "end" }]'
    assert searched(f"{body}\n{END}").findings == []


@pytest.mark.parametrize(
    ("outcome", "sure", "unsure"),
    [
        ("success", "successes >= 2", "successes >= 3"),
        ("failure", "successes < 2", "successes < 1"),
        ("critical", "criticals > 0", "criticals > 1"),
    ],
)
def test_an_outcome_says_what_was_rolled(outcome, sure, unsure):
    assert behind(sure, f'{LUCK}, {outcome}.goto = "door"') == []
    assert behind(unsure, f'{LUCK}, {outcome}.goto = "door"') == STUCK


@pytest.mark.parametrize(
    ("more", "route"),
    [
        (f"[triggers.t]\nif = \"here == 'door'\"\n{LUCK}", "on slip"),
        (f'[items.coin]\nname = "coin"\nuse.{LUCK}', "on use coin slip"),
    ],
)
def test_unless_another_check_may_come_between(more, route):
    carried = 'items = ["coin"]' if "coin" in more else ""
    keys = f'{LUCK}, success.goto = "door"'
    body = f"""{END}{PIT}
    [scenes.start]
    choices = [{{ label = "on", {keys} }}]
    [scenes.door]
    choices = [{{ label = "out", goto = "end" }}, {{ label = "slip", if = "successes < 2", goto = "pit" }}]
    {more}"""
    assert errors(searched(body, ada=carried)) == [("trap", "pit", route)]


@pytest.mark.parametrize(("target", "expected"), [(0, []), (1, STUCK)])
def test_a_check_that_needs_no_successes_cannot_fail(target, expected):
    keys = f'check = {{ skill = "luck", target = {target} }}, failure.goto = "door"'
    assert behind("false", keys) == expected


def test_a_skill_never_falls_below_a_fixed_partys_starting_dice():
    assert gates("skill('lore') >= 5", ada="skills.lore = 5").findings == []
    assert errors(gates("skill('lore') >= 6", ada="skills.lore = 5")) == [("dead-end", "start", "")]
    pair = {"party": '["ada", "bo"]', "ada": "skills.lore = 5"}
    assert (
        behind("skill('lore') >= 5", 'goto = "door"', '[characters.bo]\nname = "Bo"', **pair)
        == STUCK
    )
