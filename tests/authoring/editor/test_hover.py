import pytest

from engine import load_adventure, start_game
from engine.authoring.editor.hover import hover
from engine.core.text import percent
from tests.authoring.editor.desks import HOUSE, MAIN, SCENES, cursor, opened
from tests.support import source

SCORES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower")
KNAVE = 'class = "knave"\n' + "".join(f"{score} = 1\n" for score in SCORES)


def said(path, marked, *changes):
    index, file = opened(path, *changes)
    found = hover(index, file, cursor(file.text, marked))
    return found and found[1]


@pytest.mark.parametrize(
    ("file", "marked", "words"),
    [
        (SCENES, "kno¦ws(", "Whether the clue has been discovered."),
        (SCENES, "requ¦ires", "Shown locked unless this holds."),
        (SCENES, "not la¦te", 'late = "hour > größe"'),
        (SCENES, "'hall.lo¦ok'", 'label = "Look"'),
        (MAIN, "item_ga¦ined", "event.count"),
    ],
)
def test_a_word_gives_its_reference_or_its_definition(file, marked, words):
    assert words in said(HOUSE / file, marked)


def test_prose_says_nothing():
    assert said(HOUSE / SCENES, "has a k¦ey") is None


@pytest.mark.parametrize(
    ("rules", "check"),
    [
        ("horrorcraft", 'skill = "search", target = 2, bonus = "1 + 1"'),
        ("resolve", 'attribute = "strength", target = "difficult"'),
        ("fathach", 'approach = "brain", target = 2'),
    ],
)
def test_the_odds_are_those_that_the_game_shows(tmp_path, rules, check):
    path = tmp_path / "one.toml"
    scene = f'[scenes.start]\nchoices = [{{ label = "Try", check = {{ {check} }} }}]'
    path.write_text(source(scene, rules, ada=KNAVE * (rules == "resolve")), "utf-8")
    option = start_game(load_adventure(path), seed=3).question["options"][0]
    assert f"- Ada: **{percent(option['odds'])}** ({option['roll']})" in said(path, "che¦ck")


def test_each_character_has_odds_even_while_another_scene_is_broken():
    text = said(HOUSE / SCENES, "target = ¦1", 'offer = "noises"', 'goto = "nowh')
    assert "- Ada: **97%**" in text and r"- Bo \*the\* Bold: **88%**" in text


def test_a_faulty_check_has_no_odds():
    assert "%" not in said(HOUSE / SCENES, "che¦ck =", "target = 1", 'target = "huor"')
