import pytest

from tests.rules.resolve.table import ENDINGS, companion, doing, fight, game, resolve_of
from tests.support import named, options, rolls, story, value

PAIR = {"party": '["ada", "bo"]'}
VICAR = {"calling": "vicar"}


def crypt(dice, do="stress(8)", panic="", enter="goto", more="", **keys):
    body = f"""
[scenes.start]
choices = [{{ id = "in", label = "In", {enter} = "crypt" }}]
[scenes.crypt]
do = ["{do}", "say('You stay.')"]
{panic}
choices = [{{ id = "stay", label = "Stay" }}]
{ENDINGS}{more}"""
    played = game(body, dice=dice, **keys)
    played.answer("in")
    return played


@pytest.mark.parametrize(("loss", "checks"), [(0, 0), (7, 0), (8, 1), (11, 1), (12, 0)])
def test_a_willpower_check_comes_only_when_1_to_4_is_left(loss, checks):
    played = crypt("20", f"stress({loss})")
    assert len(rolls(played.events)) == checks
    assert played.ending == ("fate:fainted" if loss == 12 else None)


def test_failing_against_10_sends_the_party_back_to_the_scene_before():
    assert value(crypt("6"), "here") == "crypt"
    played = crypt("5")
    assert (value(played, "here"), story(played.events)) == ("start", [])


def test_running_out_of_a_called_scene_abandons_the_call():
    assert crypt("5", enter="call").play.state.calls == []


def test_a_panic_step_runs_in_place_of_going_back():
    assert crypt("5", panic='panic.goto = "away"').ending == "away"
    played = crypt("5", panic='panic.text = "{name} screams."')
    assert story(played.events) == ["Ada screams.", "You stay."]


def test_everyone_takes_the_stress_before_the_party_runs_once():
    keys = {"do": "stress(8, who='all')", "more": companion("bo"), **PAIR}
    assert resolve_of(crypt("1 20", **keys)) == [4, 4]
    played = crypt("1 1", panic='panic.text = "{name} screams."', **keys)
    assert story(played.events) == ["Ada screams.", "You stay."]


def test_with_no_scene_before_the_character_loses_an_action():
    played = fight("1 | 20 1 | 1", first=["stress(8)"])
    assert len(named(played.events, "action_lost")) == 1


def test_first_sight_stress_comes_before_initiative_and_once_for_each_kind():
    played = fight("3 | 20 1 1", rider={"stress": "1d4"}, count=2)
    assert value(played, "resolve") == 9
    assert rolls(played.events) == ["3", "20", "1", "1"]


def test_panic_in_a_fight_leaves_it_or_else_costs_an_action():
    played = fight("8 5", rider={"stress": "1d8"}, fled=True)
    played.answer("continue")
    assert played.ending == "away"
    cornered = fight("8 5 | 20 1 | 1", rider={"stress": "1d8"})
    assert (len(named(cornered.events, "action_lost")), value(cornered, "round")) == (1, 2)


def test_the_others_fight_on_when_one_runs():
    played = fight(
        "8 5 | 1 | 20 1", rider={"stress": "1d8"}, fled=True, more=companion("bo"), **PAIR
    )
    assert played.question["text"].startswith("Bo's turn")


def shaken(dice):
    return doing(
        "stress(7, who='all')",
        "calm(5, who='cy')",
        ada=VICAR,
        more=companion("bo") + companion("cy"),
        party='["ada", "bo", "cy"]',
        dice=dice,
    )


@pytest.mark.parametrize(
    ("allies", "after"),
    [
        (["all"], [8, 8, 12]),
        (["ada", "bo", "nobody else"], [10, 10, 10]),
        (["bo", "nobody else"], [5, 12, 10]),
    ],
)
def test_faith_is_divided_evenly_rounded_down_and_never_above_the_maximum(allies, after):
    played = shaken("7")
    for answer in ("faith", *allies):
        played.answer(answer)
    assert resolve_of(played) == after
    assert (options(played), value(played, "faith")) == (["wait"], False)


def test_outside_a_fight_faith_is_offered_only_by_a_vicar_and_when_someone_needs_it():
    assert options(doing("stress(1)", ada=VICAR)) == ["wait", "faith"]
    assert options(doing(ada=VICAR)) == options(doing("stress(1)")) == ["wait"]


def test_a_choice_labelled_faith_is_not_mistaken_for_the_vicars():
    body = '[scenes.start]\ndo = ["stress(1)"]\nchoices = [{ label = "Faith", text = "A word." }]'
    played = game(body, ada=VICAR)
    assert story(played.answer(1)) == ["A word."]
    played.answer(2)
    assert (value(played, "resolve"), value(played, "faith")) == (12, False)


def test_faith_in_a_fight_takes_the_action():
    played = fight("6 | 20 1 | 1 | 1", rider={"stress": "1d6"}, ada=VICAR)
    played.answer("faith")
    assert (value(played, "resolve"), value(played, "round")) == (11, 2)
    assert options(played) == ["attack"]


def test_faith_can_be_called_on_in_an_aftermath():
    played = fight("6 | 20 1 | 20 4", rider={"stress": "1d6", "hp": 1}, ada=VICAR)
    played.answer("attack")
    assert options(played) == ["faith", "continue"]
