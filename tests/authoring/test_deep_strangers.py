"""The deep check covers the characters that a player can build."""

import pytest

from engine.adventure.source.files import Sources
from engine.authoring.verdict import check_sources
from tests.authoring.sound import errors, unreachable

pytestmark = pytest.mark.usefixtures("few_games")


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
    return check_sources(Sources({"test.toml": text}), deep=True)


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
    assert errors(door(condition, first=first)) == [("dead-end", "pit", "build new in")]


def test_the_route_says_what_they_carry():
    messages = [each.fault.message for each in door("has('key') and not in_party('ada')").findings]
    assert any("of the player's own, who carries 'key')" in message for message in messages)


def test_they_keep_the_one_name():
    verdict = door("first == 'Zed' and name != 'Zed'", first='"first = name"')
    assert "pit" in unreachable(verdict)


def test_the_whole_party_may_be_built():
    verdict = door("not in_party('ada') and not in_party('bo')", size=2)
    assert errors(verdict) == [("dead-end", "pit", "build new build new in")]
    assert errors(door("count('key') == 2", size=2)) == [("dead-end", "pit", "ada build new in")]
    assert "pit" in unreachable(door("count('key') == 3", size=2))


def test_a_name_that_cannot_be_followed_makes_the_search_incomplete():
    verdict = door("name == here")
    assert "what a character of the player's own is called" in verdict.shortfall
    assert "unreachable" not in [each.fault.code for each in verdict.findings]
