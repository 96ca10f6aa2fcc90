"""The deep check covers every party that a player can pick or build."""

import pytest

from tests.authoring.proof.searching import END, played, problems, searched, unreachable
from tests.authoring.sound import checked

BO = '[characters.bo]\nname = "Bo"\n'
DOOR = f"""{BO}items = ["key"]
[items.key]
name = "key"
[scenes.start]
choices = [{{ label = "open", if = "has('key')", goto = "end" }}]
{END}"""


def test_a_route_starts_with_who_is_played():
    assert problems(searched(DOOR, party="")) == [("dead-end", "start", "ada")]


def test_a_route_answers_who_tries_a_check():
    body = f"""{BO}{END}
    [[scenes.start.choices]]
    label = "try"
    once = true
    check = {{ skill = "x", target = 1 }}
    success.goto = "end"
    """
    ((code, _, route),) = problems(searched(body, party="", about="party_size = 2"))
    *party, tried, who = route.split()
    assert (code, sorted(party), tried) == ("dead-end", ["ada", "bo"], "try")
    assert who in party


def test_a_check_for_one_character_can_be_passed_when_they_are_picked():
    body = f"""
    [scenes.start]
    check = {{ skill = "x", target = 1, who = "ada" }}
    success.goto = "end"
    ending = "defeat"
    {END}"""
    assert unreachable(searched(body, party="")) == []


def test_a_companion_may_be_out():
    body = f"""{BO}{END}
    [scenes.start]
    choices = [{{ label = "jump", do = "injure(3, who='all')", goto = "door" }}]
    [scenes.door]
    choices = [{{ label = "lift", if = "able('bo')", goto = "end" }}]
    """
    assert problems(searched(body, party='["ada", "bo"]')) == [("dead-end", "door", "jump")]
    assert problems(searched(body.replace("injure", "heal"), party='["ada", "bo"]')) == []


def door(condition, size=1, first="[]"):
    """A scene with nothing to choose lies behind the condition."""
    text = f"""
    format = 1
    adventure = {{ title = "T", rules = "horrorcraft", start = "yard", party_size = {size} }}
    vars.first = ""
    items.key.name = "key"
    characters.ada = {{ name = "Ada", items = ["key"] }}
    characters.bo.name = "Bo"
    scenes.end.ending = "victory"
    scenes.pit.choices = [{{ label = "wait", if = "first == 'Nobody At All' and false" }}]
    [scenes.yard]
    do = {first}
    choices = [
        {{ label = "in", if = "{condition}", goto = "pit" }}, {{ label = "out", goto = "end" }}
    ]"""
    return checked(text, deep=True)


def built(verdict):
    """How many characters are built on the way to the only problem, which is a dead end."""
    (finding,) = played(verdict)
    assert finding.fault.code == "dead-end"
    return finding.route.count("build new")


def test_the_players_own_character_is_tried_too():
    assert built(searched(DOOR, party="", ada='items = ["key"]')) == 1


@pytest.mark.parametrize(
    ("condition", "first"),
    [
        ("name == 'Zed'", "[]"),
        ("actor == 'zed'", "[]"),
        ("first == 'Zed'", '"first = name"'),
        ("name == 'Ada' and not in_party('ada')", "[]"),
        ("has('key') and not in_party('ada')", "[]"),
    ],
)
def test_a_built_character_may_have_any_name_and_any_kit(condition, first):
    assert built(door(condition, first=first)) == 1


def test_they_keep_the_one_name():
    verdict = door("first == 'Zed' and name != 'Zed'", first='"first = name"')
    assert "pit" in unreachable(verdict)


def test_the_whole_party_may_be_built():
    assert built(door("not in_party('ada') and not in_party('bo')", size=2)) == 2


def test_each_of_the_party_brings_one_kit():
    assert built(door("count('key') == 2", size=2)) >= 1
    assert "pit" in unreachable(door("count('key') == 3", size=2))


def test_a_name_that_is_compared_with_more_than_a_string_is_not_ruled_out():
    found = [(each.fault.code, each.scene) for each in door("name == here").findings]
    assert ("dead-end", "pit") in found
    assert ("unreachable", "yard") not in found
