import pytest

from engine.controller.commands import views
from engine.story.contract.requests import CarryOver
from tests.rules.resolve.table import ADA, companion, doing, faults, game, trial
from tests.support import named, options, value

PLATE = '[items.plate]\nname = "Plate"\narmour = "platemail"\n'


@pytest.mark.parametrize(
    ("score", "faces", "most"),
    [(1, "6", 7), (2, "8", 10), (3, "10", 13), (4, "12", 16), (5, "8 8", 21), (6, "10 10", 26)],
)
def test_hit_points_are_rolled_by_constitution_and_resolve_by_willpower(score, faces, most):
    tough = doing(dice=faces, ada={"constitution": score, "hp": None})
    brave = doing(dice=faces, ada={"willpower": score, "resolve": None})
    assert value(tough, "hp") == value(tough, "max_hp") == value(brave, "resolve") == most
    assert named(tough.events, "dice_rolled")[0]["sides"] == int(faces.split()[0])


def test_hit_points_are_rolled_before_resolve():
    played = doing(dice="1 9", ada={"hp": None, "resolve": None})
    assert (value(played, "hp"), value(played, "resolve")) == (5, 13)


@pytest.mark.parametrize(
    ("armour", "stops", "ac"),
    [
        ("none", 0, 13),
        ("leather", 1, 13),
        ("brigandine", 2, 13),
        ("chainmail", 3, 12),
        ("scalemail", 4, 11),
        ("platemail", 5, 10),
        ("full-plate", 6, 9),
    ],
)
def test_armour_comes_off_each_hit_and_off_ac_where_strength_2_does_not_offset_it(
    armour, stops, ac
):
    played = doing("injure(7)", ada={"armour": armour})
    assert (value(played, "hp"), value(played, "ac")) == (5 + stops, ac)


def test_armour_stops_a_hit_down_to_0_unless_it_cannot_be_resisted():
    played = doing("injure(1)", "injure(2, resist=false)", ada={"armour": "chainmail"})
    assert value(played, "hp") == 10


def test_the_heaviest_armour_carried_is_worn_and_does_not_add_up():
    mailed = {"armour": "chainmail"}
    assert value(doing("give('plate')", more=PLATE, ada=mailed), "armour") == 5
    assert value(doing("give('plate')", "lose('plate')", more=PLATE, ada=mailed), "armour") == 3


def test_armour_can_be_taken_off_or_handed_over():
    played = doing("give('plate')", more=PLATE + companion("bo"), party='["ada", "bo"]')
    for answer in ("wear", "ada", "own"):
        played.answer(answer)
    assert (value(played, "armour"), value(played, "has('plate')")) == (0, True)
    for answer in ("wear", "bo", "plate ada"):
        played.answer(answer)
    assert [member.items for member in played.play.state.members] == [{}, {"plate": 1}]


def test_at_0_hit_points_a_character_is_dead():
    assert doing("injure(11)").ending is None
    assert doing("injure(12)").ending == "fate:dead"


def test_healing_stops_at_the_maximum():
    played = doing("injure(6)", "heal(9)", "stress(3)", "calm(9)", "heal(-1)", "calm(-1)")
    assert [value(played, name) for name in ("hp", "resolve", "bloodied")] == [12, 12, False]


@pytest.mark.parametrize(("harm", "left"), [("injure(40)", "hp"), ("stress(40)", "resolve")])
def test_revival_leaves_1_of_whatever_ran_out(harm, left):
    rescue = '[scenes.rescue]\ndo = "revive()"\nchoices = [{ label = "Wait" }]'
    played = doing(harm, more=rescue, about='fates = { dead = "rescue", fainted = "rescue" }')
    assert value(played, left) == 1


def test_rousing_wakes_the_fainted_and_not_the_dead():
    played = doing(
        "stress(12, who='bo')",
        "injure(12, who='cy')",
        "rouse(who='all')",
        more=companion("bo") + companion("cy"),
        party='["ada", "bo", "cy"]',
    )
    assert [member.fate for member in played.play.state.members] == ["", "", "dead"]


@pytest.mark.parametrize(
    ("ada", "message"),
    [
        ({"intelligence": 2}, "Intelligence 2 allows 2 skills, but 3 are listed"),
        ({"skills": ["lie", "lie"]}, "'lie' is picked twice"),
        ({"strength": 7}, "over its limit of 6"),
        ({"willpower": 0}, "must be at least 1"),
        ({"calling": "wizard"}, "is not 'knave', 'knight' or 'vicar'"),
        ({"armour": "chain mail"}, "did you mean 'chainmail'?"),
        ({"intelligence": None}, "needs 'intelligence'"),
    ],
)
def test_an_impossible_character_is_refused(ada, message):
    (fault,) = faults(**ada)
    assert message in fault


def test_the_sheet_has_what_a_player_needs():
    ada = {"calling": "vicar", "armour": "chainmail", "skills": ["read"]}
    (sheet,) = views.sheet(doing("injure(9)", ada=ada))
    rows = dict(sheet["rows"])
    assert rows["HP"] == "6 of 12, bloodied"
    assert rows["Class"] == "Vicar: damage 1d4+2, Faith 1d12+4"
    assert rows["Skills"] == "Read +3, 2 skills still to pick"
    assert rows["Armour"] == "Chainmail (3 off each hit, AC 12)"


def carried(played):
    leaving = CarryOver(played.play.actor, {})
    played.play.emit(leaving)
    return leaving.table


def test_a_character_is_carried_over_rested_and_found_armour_stays_an_item():
    played = doing("give('plate')", "injure(9)", "stress(2)", more=PLATE)
    assert carried(played) == {**ADA, "armour": "none"}


def test_the_builder_assigns_6d6_then_asks_for_class_skills_and_armour():
    played = game(trial('skill = "lie", target = 10'), party="", dice="2 5 2 3 2 6 | 4 | 7 7")
    for answer in ("build new", "Bo", "Pardoner", "willpower"):
        played.answer(answer)
    assert "willpower" not in options(played)
    for answer in ("dexterity", "intelligence", "vicar"):
        played.answer(answer)
    assert [o["id"] for o in played.question["options"] if "detail" in o] == ["lie"]
    for answer in ("lie", "later", "chainmail"):
        played.answer(answer)
    assert carried(played) == {
        "class": "vicar",
        "strength": 2,
        "dexterity": 5,
        "constitution": 2,
        "intelligence": 3,
        "perception": 2,
        "willpower": 6,
        "skills": ["lie"],
        "armour": "chainmail",
        "hp": 6,
        "resolve": 20,
    }
