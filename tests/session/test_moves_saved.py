"""A fight with moves, under resume, `--verify`, edits and damage."""

import random

import pytest

from engine import resume_game
from engine.core.plain_data import to_plain
from engine.session.opening import go_on
from engine.session.revising.adapt import carry_over
from engine.session.revising.verify import first_difference
from engine.session.saves.reader import DamagedSave
from tests.support import adventure, game, named, options, rolls, story, value

LUNGE = """
[[monsters.dog.moves]]
id = "lunge"
tell = { sequence = ["He gathers his haunches.", "He gathers them again."] }
text = "He comes over the top."
cooldown = 2
counters = [
  { id = "gate", label = "Swing the gate", once = true, do = ["cancel()"] },
  { id = "flee", label = "Step aside", choices = [{ label = "Left" }, { label = "Right" }] },
]
"""
KENNEL = f"""
[characters.tom]
name = "Tom"
[scenes.start]
do = "join('tom')"
[scenes.start.encounter]
monsters = ["dog"]
choices = [{{ label = "Shout" }}]
victory.goto = "won"
fled.goto = "won"
[scenes.won]
ending = "victory"
[monsters.dog]
name = "The hound"
health = 30
attack = 1
{LUNGE}"""


def played(*answers):
    made = game(KENNEL, "1 " * 30)
    for answer in answers:
        made.answer(answer)
    return made


def edited(*edits):
    text = KENNEL
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return adventure(text)


def carried(answers, *edits):
    old = played(*answers)
    result = carry_over(old.history, old.adventure, edited(*edits))
    assert (result.missing, result.answers_back) == ("", 0)
    news = [line for record in result.game.news for line in record["text"].split("\n")[1:]]
    return result.game, news


@pytest.mark.parametrize("seed", range(4))
def test_every_point_resumes_verifies_and_carries_over(seed, tmp_path):
    chance, made = random.Random(seed), game(KENNEL, seed=seed)
    while made.question and len(made.turns) < 12:
        made.save(tmp_path / "save.toml")
        same = carry_over(made.history, made.adventure, made.adventure).game
        assert same.news == []
        for other in (resume_game(tmp_path / "save.toml"), same):
            assert other.question == made.question
            assert to_plain(other.play.state) == to_plain(made.play.state)
        made.answer(chance.choice(options(made)))
    assert first_difference(made.history, made.adventure) == ""


def test_a_renamed_move_is_still_coming():
    made, news = carried(["shout"], '"lunge"', '"leap"')
    assert news == ["Followed: the coming move 'lunge' of 'dog' is now 'leap'."]
    assert made.play.fight.foes[0].cooling == {"leap": 2}
    assert "He comes over the top." in story(made.answer("shout"))


@pytest.mark.parametrize(
    ("edits", "name"),
    [
        (('"lunge"', '"leap"'), "dog.leap.gate"),
        (("dog", "cur"), "cur.lunge.gate"),
        (('"gate"', '"swing"'), "dog.lunge.swing"),
        (("dog", "cur", '"lunge"', '"leap"', '"gate"', '"swing"'), "cur.leap.swing"),
    ],
)
def test_a_counter_and_a_tell_are_followed_with_their_move(edits, name):
    made, news = carried(["gate"], *edits)
    assert not any(line.startswith("Dropped") for line in news)
    assert value(made, f"chosen('monsters.{name}')")
    assert made.turns[1].answer == name.rpartition(".")[2]
    told = [line for _ in range(5) for line in story(made.answer("shout"))]
    assert told == ["He gathers them again."]


def test_a_counters_inner_question_is_followed():
    made, _ = carried(["start.flee"], '"lunge"', '"leap"')
    assert options(made) == ["left", "right"]


def test_with_its_move_gone_a_monster_attacks_as_usual():
    made, news = carried(["shout"], LUNGE, "")
    assert (
        "Dropped: the coming move 'lunge' of 'dog' has no clear match; it attacks as usual." in news
    )
    assert "gate" not in options(made)
    assert rolls(made.answer("shout"))


def test_a_stopped_monster_whose_move_is_gone_loses_only_that_turn():
    made, _ = carried(["gate"], LUNGE, "")
    assert [bool(rolls(made.answer("shout"))) for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize(("cooldown", "left"), [(0, {}), (1, {"lunge": 1}), (5, {"lunge": 2})])
def test_a_rest_is_cut_to_the_new_cooldown(cooldown, left):
    made, _ = carried([], "cooldown = 2", f"cooldown = {cooldown}")
    assert made.play.fight.foes[0].cooling == left


def test_a_character_who_gains_or_loses_auto_follows_the_edit():
    auto = ('name = "Tom"', 'name = "Tom"\nauto = true')
    made, news = carried([], *auto)
    assert news == ["Changed: the character 'tom' will take their turns in a fight by themselves."]
    assert [event["round"] for event in named(made.answer("shout"), "round_began")] == [2]
    back = carry_over(made.history, made.adventure, edited()).game
    assert "Tom's turn" in back.answer("shout")[-1]["text"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"move": "bark"}, "has no move 'bark'"),
        ({"cooling": {"bark": 1}}, "has no move 'bark'"),
        ({"cooling": {"lunge": -1}}, "cannot rest for -1"),
        ({"cooling": {"lunge": 3}}, "cannot rest for 3"),
        ({"move": "", "is_stopped": True}, "stopped, but has no move"),
    ],
)
def test_a_damaged_move_is_refused(damage, cause):
    history = played("shout").history
    history.turns[-1].state["fight"]["foes"][0] |= damage
    with pytest.raises(DamagedSave, match=cause):
        go_on(history, "save.toml")


@pytest.mark.parametrize("label", ["Swing the gate", "Step aside", "Left"])
def test_verify_takes_a_label_to_be_the_authors(label):
    history = played("start.flee").history
    assert "question with options" in first_difference(history, edited(label, f"{label}!"))


DODGE = """
[[monsters.dog.moves.counters]]
id = "dodge"
label = "Dodge"
check = { skill = "athletics", target = 9 }
push.label = "Again"
failure.choices = [{ id = "up", label = "Up" }, { id = "down", label = "Down", input.text = "Eh?" }]
"""


@pytest.mark.parametrize("given", range(1, 5))
@pytest.mark.parametrize("renamed", [["dodge"], ["down"], ["lunge"], ["dodge", "down", "lunge"]])
def test_renames_are_followed_from_any_question_of_a_counter(renamed, given):
    old = KENNEL.partition("counters = ")[0] + DODGE
    new, answers = old, ["dodge", "accept", "down", "Help"]
    for name in renamed:
        new = new.replace(f'"{name}"', f'"{name}-2"')
    was, direct = game(old, "1 " * 30), game(new, "1 " * 30)
    for answer in answers[:given]:
        was.answer(answer)
        direct.answer(f"{answer}-2" if answer in renamed else answer)
    result = carry_over(was.history, was.adventure, direct.adventure)
    assert (result.missing, result.answers_back) == ("", 0)
    assert [turn.answer for turn in result.game.turns] == [turn.answer for turn in direct.turns]
    assert result.game.question == direct.question
    assert to_plain(result.game.play.state) == to_plain(direct.play.state)


def test_the_lost_cooldown_of_a_move_that_is_gone_is_listed():
    _, news = carried(["shout", "shout"], LUNGE, "")
    assert "Dropped: the move 'lunge' of 'dog' has no clear match; its cooldown is over." in news
