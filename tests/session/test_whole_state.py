"""Stats, varying text, inner choices, storylets and reactions, under undo, resume and edits."""

import random

import pytest

from engine import resume_game
from engine.core.plain_data import to_plain
from engine.session.opening import go_on
from engine.session.revising.adapt import carry_over
from engine.session.revising.verify import Facts, first_difference
from engine.session.saves.reader import DamagedSave
from tests.support import adventure, game, options, story
from tests.whole_format import LIGHTHOUSE, edited

TALK = ["talk-to-the-keeper", "accuse-him"]
TALKED = [*TALK, "press-him-hard", "shield-the-flame", "pray"]


def played(answers):
    made = game(LIGHTHOUSE)
    for answer in answers:
        made.answer(answer)
    return made


def carried(answers, *edits):
    old = played(answers)
    return carry_over(old.history, old.adventure, adventure(edited(*edits)))


def news(result):
    return [line for record in result.game.news for line in record["text"].split("\n")[1:]]


@pytest.mark.parametrize("seed", range(6))
def test_every_point_resumes_verifies_carries_over_and_is_undone_to(seed, tmp_path):
    chance, made, points = random.Random(seed), game(LIGHTHOUSE, seed=seed), []
    while made.question and len(points) < 15:
        points.append(point := (made.question, to_plain(made.play.state)))
        made.save(tmp_path / "save.toml")
        same = carry_over(made.history, made.adventure, made.adventure)
        assert (same.missing, news(same)) == ("", [])
        for other in (resume_game(tmp_path / "save.toml"), same.game):
            assert (other.question, to_plain(other.play.state)) == point
        made.answer(chance.choice(options(made) or ["Echo!", "no"]))
    assert first_difference(made.history, made.adventure) == ""
    for point in reversed(points):
        made.undo()
        assert (made.question, to_plain(made.play.state)) == point


@pytest.mark.parametrize(
    ("edits", "var", "value", "line"),
    [
        (
            ("start = 8, min = 0, max = 10", "start = 5, min = 0, max = 5"),
            "oil",
            5,
            "Clamped: the var 'oil' has new bounds; it was 7, and is 5.",
        ),
        (
            ("angry", "cross"),
            "mood",
            "calm",
            "Reset: the var 'mood' has new values; it was 'angry', and is 'calm'.",
        ),
        (
            ("coins = 7", "coins = { start = 9, min = 9 }"),
            "coins",
            9,
            "Clamped: the var 'coins' has new bounds; it was 7, and is 9.",
        ),
        (
            ("coins = 7", 'coins = { start = 7, max = 9, name = "Purse" }', "coins", "pence"),
            "pence",
            7,
            "Followed: the var 'coins' is now 'pence'.",
        ),
        (("oil", "fuel"), "fuel", 7, "Followed: the var 'oil' is now 'fuel'."),
    ],
)
def test_a_var_is_fitted_to_its_new_terms_and_that_is_listed(edits, var, value, line):
    result = carried(TALKED, *edits)
    assert (result.game.play.state.vars[var], news(result)) == (value, [line])
    for _ in TALKED:
        result.game.undo()
    assert len(result.game.turns) == 1


def test_an_inner_question_and_a_waiting_reaction_survive_the_renaming_of_all_around_them():
    labels = ("Talk to the keeper", "Speak to the keeper", "Accuse him", "Blame him")
    result = carried(TALK, *labels, "gutter]", "low]", ".gutter.", ".low.", "him hard", "him")
    assert (result.missing, options(result.game)) == ("", ["press-him", "back-down"])
    assert [turn.answer for turn in result.game.turns[1:]] == ["speak-to-the-keeper", "blame-him"]
    assert "start.speak-to-the-keeper.blame-him" in result.game.play.state.chosen
    result.game.answer("back-down")
    assert story(result.game.answer("shield-the-flame")) == ["It steadies at 7."]


def test_answers_within_a_reaction_follow_its_renamed_choices():
    result = carried(TALKED[:-1], "Shield the flame", "Cup the flame")
    assert (result.missing, options(result.game)) == ("", ["breathe", "pray"])
    result = carried(TALKED, "gutter]", "low]", ".gutter.", ".low.")
    assert "triggers.low.shield-the-flame.pray" in result.game.play.state.chosen


def test_an_offered_storylet_is_followed_from_inside():
    result = carried(["gull"], "scenes.gull", "scenes.bird")
    assert (result.missing, list(result.game.play.state.chosen)) == ("", ["start.bird"])
    result.game.answer("shoo-it")
    assert options(result.game) == ["talk-to-the-keeper", "wait", "climb"]


def test_a_varying_passage_keeps_its_count_when_another_is_put_before_it():
    result = carried([], "  { sequence", '  { cycle = ["One.", "Two."] },\n  { sequence')
    result.game.answer("gull")
    assert story(result.game.answer("shoo-it"))[:3] == ["One.", "The lamp room again.", "Tock."]


def test_a_varying_passage_that_is_gone_is_listed():
    (line,) = news(carried([], '{ cycle = ["Tick.", "Tock."] },', ""))
    assert line.startswith("Dropped: the passage 'scenes.start.prompt.2' has no clear match")


def test_a_waiting_reaction_that_is_gone_or_reads_more_is_listed():
    whole = LIGHTHOUSE[LIGHTHOUSE.index("[triggers.gutter]") : LIGHTHOUSE.index("[scenes.start]")]
    gone = carried(TALK, whole, "")
    assert (gone.missing, gone.game.play.state.postponed) == ("", {})
    assert "Dropped: the reaction 'gutter' had yet to lead on, and that part is gone." in news(gone)
    (line,) = news(carried(TALK, "{event.value}", "{event.was}"))
    assert line.endswith("has not kept 'event.was'; it reads as 0.")


def test_an_inner_question_with_nothing_left_to_ask_is_stepped_back_from():
    result = carried(TALK, 'him hard",', 'him hard", if = "dark",', "mood == 'angry'", "dark")
    assert "none of the choices" in result.missing
    assert (result.answers_back, options(result.game)) == (1, ["accuse-him", "pay-him"])


@pytest.mark.parametrize(
    ("key", "damage", "cause"),
    [
        ("vars", {"oil": 11}, "the var 'oil' cannot be 11"),
        ("vars", {"mood": "sly"}, "the var 'mood' cannot be 'sly'"),
        ("shown", {"scenes.start.prompt.1": -9}, "fewer than no times"),
        ("heard", {"gutter.value": "x"}, "no reaction reads 'gutter.value' as 'x'"),
        ("postponed", {"gutter": "scenes.start"}, "no reaction 'gutter' with the step"),
        ("postponed", {"other": "triggers.gutter"}, "no reaction 'other'"),
        ("asking", "scenes.start", "the step 'scenes.start' has no choices"),
        ("asking", "scenes.nowhere", "there is no step 'scenes.nowhere'"),
    ],
)
def test_damage_is_named(key, damage, cause):
    history = played(TALK).history
    state = history.turns[-1].state
    state[key] = state[key] | damage if isinstance(damage, dict) else damage
    with pytest.raises(DamagedSave, match=cause):
        go_on(history, "save.toml")


def test_a_stats_name_and_stakes_are_wording_but_its_value_is_a_fact():
    def facts(*edits):
        made = game(edited(*edits))
        made.answer(TALK[0])
        return Facts(made.adventure).of(made.events)

    assert facts("Lamp oil", "Fuel", "A fall", "A slip") == facts()
    assert facts("oil -= 1", "oil -= 2") != facts()
