"""The deep check follows fights, panic and cards to wherever they lead."""

import pytest

from tests.authoring.proof.searching import END, GHOUL, PIT, played, problems, searched, unreachable

KNAVE = """
class = "knave"
strength = 3
dexterity = 3
constitution = 3
intelligence = 1
perception = 3
willpower = 3
skills = ["athletics"]
"""


@pytest.mark.parametrize(
    ("monster", "encounter", "last"),
    [
        ("", 'fled.goto = "pit"', "flee"),
        ("", 'choices = [{ label = "dive", goto = "pit" }]', "dive"),
        ("", 'defeat = { do = "revive()", goto = "pit" }', None),
        ("", 'each_round.goto = [{ if = "round > 2", to = "pit" }]', None),
        ('special = { name = "Drag", goto = "pit" }', "", None),
        ('critical.goto = "pit"', "", None),
    ],
)
def test_a_fight_branches_to_every_way_out(monster, encounter, last):
    fight = f'[scenes.start.encounter]\nmonsters = "it"\nvictory.goto = "end"\n{encounter}\n'
    (finding,) = played(searched(f"{GHOUL}{monster}\n{fight}{PIT}{END}"))
    assert finding.fault.code == "trap"
    assert "'pit'" in finding.fault.message
    assert last is None or finding.route == (last,)


def test_ammunition_is_not_used_where_nobody_fires():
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
    assert problems(searched(body, ada='items = ["gun", "shell"]')) == []


@pytest.mark.parametrize(
    ("panic", "expected"),
    [("", ("dead-end", "start", "enter")), ('panic.goto = "pit"', ("trap", "pit", "enter"))],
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
    assert problems(searched(body, rules="resolve", ada=KNAVE)) == [expected]
    assert problems(searched(body.replace("stress", "injure"), rules="resolve", ada=KNAVE)) == []


def test_a_card_may_run_its_step():
    body = f"""
    [cards.hit]
    goto = "pit"
    [scenes.start]
    choices = [{{ label = "jump", do = "injure(2)", goto = "end" }}]
    {PIT}{END}"""
    (finding,) = played(searched(body, rules=["horrorcraft", "injury-deck"]))
    assert (finding.fault.code, finding.scene, finding.route[0]) == ("trap", "pit", "jump")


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
    assert [(code, scene) for code, scene, _ in problems(verdict)] == [("dead-end", "won")]
    assert unreachable(verdict) == []


def test_a_consequence_comes_true_at_most_once():
    assert problems(searched(GOBLIN, rules="fathach", ada='items = ["torch", "torch"]')) == []


def test_nobody_talks_to_a_hostile_monster():
    hostile = GOBLIN.replace('name = "It"', 'name = "It"\nreaction = "hostile"')
    verdict = searched(hostile, rules="fathach", ada='items = ["torch", "torch"]')
    assert unreachable(verdict) == ["talk", "avoided", "friends", "past"]


def test_a_companion_who_can_never_join_has_no_gauge_to_follow():
    verdict = searched(f"""
        [characters.bo]
        name = "Bo"
        {GHOUL}special = {{ name = "Woe" }}
        [scenes.start.encounter]
        monsters = "it"
        victory.goto = "end"
        [scenes.nowhere]
        do = "join('bo')"
        goto = "end"
        {END}""")
    assert (problems(verdict), unreachable(verdict)) == ([], ["nowhere"])
