import re
from pathlib import Path

import pytest

from engine import FileFault, load_adventure, resume_game, start_game
from engine.session.revising.adapt import carry_over
from engine.session.revising.verify import first_difference
from tests.support import adventure, game, horrorcraft, json_events, options, story, value

EDITS = Path(__file__).parent / "edits"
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
    gone = '[scenes.hall]\nchoices = [{ label = "Leave", text = "Old words.", goto = "start" }]'
    result = carried(["search", "go-in"], (gone, ""), ('goto = "hall"', 'goto = "start"'))
    assert (result.missing, result.answers_back) == ("there is no scene 'hall'", 1)
    assert (value(result.game, "here"), value(result.game, "coins")) == ("start", 5)


def test_when_nothing_fits_it_says_so():
    played = game(STORY)
    with pytest.raises(FileFault, match="scene 'start' has no choices"):
        carry_over(played.history, played.adventure, adventure('[scenes.start]\nending = "defeat"'))


def news(played):
    return [f"{verdict} {text}" for record in played.news for verdict, text in record["rows"]]


@pytest.mark.parametrize(
    ("edited", "item", "followed"),
    [
        ("item-renamed", "brass-key", "the item 'key' is now 'brass-key'"),
        ("trigger-renamed", "key", "the trigger 'bonus' is now 'reward'"),
        (
            "choice-rewritten",
            "key",
            "the choice 'hall.open-the-chest' is now 'hall.open-the-old-chest'",
        ),
    ],
)
def test_a_rename_is_followed_and_said(edited, item, followed):
    old = start_game(load_adventure(EDITS / "old.toml"), seed=1)
    old.answer(1)
    played = carry_over(old.history, old.adventure, load_adventure(EDITS / f"{edited}.toml")).game
    assert news(played) == [f"Followed {followed}."]
    assert options(played)[0] == "read-the-letter"
    played.answer(1)
    assert (value(played, "gold"), played.play.actor.items) == (110, {item: 1})
    played.undo()
    played.undo()
    assert (value(played, "gold"), played.play.actor.items) == (0, {})
    played.answer(1)
    assert value(played, "gold") in (110, 112)


EVERYTHING = """
[vars]
lit = false
wet = false
[items.pistol]
name = "Gun"
skill = "firearms"
capacity = 6
[clues.stain]
name = "A mark"
[monsters.rat]
name = "Vermin"
health = 30
attack = 0
[triggers.glow]
if = "lit"
call = "vision"
[scenes.start]
choices = [
  { id = "spark", label = "Light", once = true, do = ["lit = true", "give('pistol')", "discover('stain')"] },
  { label = "Swim", do = "wet = true" },
  { label = "Down", if = "chosen('start.spark') and not wet", goto = "cellar" },
]
[scenes.vision]
text = "You see things."
choices = [{ label = "Wake", return = true }]
[scenes.cellar]
encounter = { monsters = ["rat"], victory.goto = "start" }
"""
NAMES = ["lit", "wet", "pistol", "stain", "rat", "glow", "vision", "cellar", "spark"]


def test_with_everything_renamed_each_turn_is_as_if_it_had_been_played_that_way():
    def renamed(text):
        return re.sub(rf"\b({'|'.join(NAMES)})\b", r"\1_2", text)

    old, fresh = game(EVERYTHING), game(renamed(EVERYTHING))
    for played in (old, fresh):
        for answer in (1, "wake", "down"):
            played.answer(answer)
        played.answer(next(id for id in options(played) if "pistol" in id))
    assert old.play.actor.sheets["horrorcraft"].fired
    result = carry_over(old.history, old.adventure, fresh.adventure)
    assert not result.missing
    assert all(line.startswith("Followed") for line in news(result.game))
    ours, theirs = result.game.history.state, fresh.history.state
    assert (ours["cast"], ours["fight"]["foes"][0]["kind"]) == (theirs["cast"], "rat_2")
    for played in (result.game, fresh):
        played.undo()
    for _ in range(3):
        result.game.undo()
        fresh.undo()
        assert result.game.history.state == fresh.history.state


def test_what_is_dropped_or_reset_is_listed():
    played = carried(
        ["search"],
        ('[items.key]\nname = "Key"', ""),
        ("""{ label = "Search", once = true, do = ["coins += 5", "give('key')"] },""", ""),
        ("coins = 0", 'coins = "none"'),
        ("gone = 1", ""),
    ).game
    assert [line.split(" has ")[0] for line in news(played)] == [
        "Reset the var 'coins'",
        "Dropped the var 'gone'",
        "Dropped the item 'key'",
        "Dropped the choice 'start.search'",
    ]


def test_a_new_flag_does_not_inherit_from_an_unrelated_one():
    story = '[vars]\n%s = false\n[scenes.start]\nchoices = [{ label = "A", text = "Up."%s }, { label = "B", text = "Down."%s }]'
    old = game(story % ("lit", ', do = "lit = true"', ""))
    old.answer("a")
    new = adventure(story % ("dead", "", ', do = "dead = true"'))
    assert carry_over(old.history, old.adventure, new).game.play.state.vars == {"dead": False}


def test_a_replaced_choice_is_not_taken_for_a_renamed_one():
    story = '[scenes.start]\nchoices = [{ once = true, %s }, { label = "Wait" }]'
    old = game(story % 'label = "Read the letter", text = "Dear Al."')
    old.answer(1)
    new = adventure(story % 'label = "Study the map", text = "All sea."')
    assert options(carry_over(old.history, old.adventure, new).game) == ["study-the-map", "wait"]


def test_every_front_end_gets_the_list_before_the_question(tmp_path):
    save, edited = tmp_path / "s.toml", EDITS / "item-renamed.toml"
    horrorcraft("play", EDITS / "old.toml", "--save", save, answers=[1])
    text = horrorcraft("resume", save, "--adventure", edited).stdout
    assert text.index("is now 'brass-key'") < text.index("1. Read the letter")
    events = json_events(horrorcraft("resume", save, "--adventure", edited, "--json"))
    assert [event.get("topic", event["event"]) for event in events] == ["carried", "question"]
