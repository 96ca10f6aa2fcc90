import pytest

from engine import FileFault, resume_game
from engine.session.carrying import carry_over
from engine.session.verifying import first_difference
from tests.support import adventure, game, options, story, value

STORY = """
[vars]
coins = 0
gone = 1
[items.key]
name = "Key"
[scenes.start]
choices = [
  { label = "Search", once = true, do = ["coins += 5", "give('key')"] },
  { label = "Pray", once = true, call = "chapel", goto = "hall" },
  { label = "Go in", goto = "hall" },
]
[scenes.chapel]
choices = [{ label = "Rise", return = true }]
[scenes.hall]
choices = [{ label = "Leave", text = "Old words.", goto = "start" }]
"""


def carried(answers, *edits, **keys):
    played, edited = game(STORY, **keys), STORY
    for answer in answers:
        played.answer(answer)
    for old, new in edits:
        assert old in edited
        edited = edited.replace(old, new)
    return carry_over(played.history, played.adventure, adventure(edited, **keys))


def test_changed_prose_new_choices_and_new_or_removed_vars_just_work(tmp_path):
    result = carried(
        ["search", "go-in"],
        ("gone = 1", "fresh = 7"),
        ("Old words", "New words"),
        ('[{ label = "Leave"', '[{ label = "Sit" }, { label = "Leave"'),
    )
    played = result.game
    assert (result.missing, options(played)) == ("", ["sit", "leave"])
    assert played.play.state.vars == {"coins": 5, "fresh": 7}
    assert story(played.answer("leave")) == ["New words."]
    played.save(tmp_path / "new.toml")
    played = resume_game(tmp_path / "new.toml")
    assert first_difference(played.history, played.adventure) == ""
    for _ in range(3):
        played.undo()
    assert played.play.state.vars == {"coins": 0, "fresh": 7}


def test_a_relabelled_choice_is_matched_by_what_it_does():
    assert options(carried(["search"], ('"Search"', '"Look around"')).game) == ["pray", "go-in"]


def test_choices_that_swap_labels_are_told_apart_by_what_they_do():
    swap = ('"Search"', '"X"'), ('"Pray"', '"Search"'), ('"X"', '"Pray"')
    assert options(carried(["search"], *swap).game) == ["search", "go-in"]


def test_an_ambiguous_match_is_not_guessed():
    twin = (
        """{ label = "Dig", once = true, do = ["coins += 5", "give('key')"] }, { label = "Look" """
    )
    assert options(carried(["search"], ('{ label = "Search"', twin)).game)[:2] == ["dig", "look"]


def test_a_call_returns_to_its_relabelled_choice():
    played = carried(["pray"], ('"Pray"', '"Kneel"')).game
    played.answer("rise")
    assert value(played, "here") == "hall"


def test_a_half_finished_step_goes_on_under_its_new_label():
    edit = ('"Search"', '"Look"')
    with_dice = STORY.replace("coins += 5", "coins += roll('1d6')")
    played = game(with_dice, dice="ask")
    played.answer("search")
    played = carry_over(played.history, played.adventure, adventure(with_dice.replace(*edit))).game
    played.answer("4")
    assert value(played, "coins") == 4


def test_a_removed_item_is_dropped():
    played = carried(["search"], ('[items.key]\nname = "Key"', ""), (", \"give('key')\"", "")).game
    assert played.play.actor.items == {}


def test_when_the_place_is_gone_the_last_point_that_fits_is_offered():
    result = carried(["search", "go-in"], ("hall", "lobby"))
    assert (result.missing, result.answers_back) == ("there is no scene 'hall'", 1)
    assert (value(result.game, "here"), value(result.game, "coins")) == ("start", 5)


def test_when_nothing_fits_it_says_so():
    played = game(STORY)
    with pytest.raises(FileFault, match="scene 'start' has no choices"):
        carry_over(played.history, played.adventure, adventure('[scenes.start]\nending = "defeat"'))
