import pytest

from tests.rules.resolve.table import companion, fight, said
from tests.support import named, odds, options, rolls, story, value

BOW = '[items.bow]\nname = "Bow"\nranged = true\n'


def damage_done(played):
    return sum(event["damage"] for event in named(played.events, "foe_wounded"))


def test_initiative_is_perception_against_the_monsters_and_ties_go_to_the_party():
    assert "Order of turns: Ada, the rider." in said(fight("11 10", rider={"initiative": 3}))
    assert "Order of turns: the rider, Ada." in said(fight("10 10", rider={"initiative": 3}))


def test_initiative_is_rolled_once():
    played = fight("20 1 | 2 3 | 4 5")
    played.answer("attack")
    played.answer("attack")
    assert rolls(played.events) == ["20", "1", "2", "3", "4", "5"]


def test_someone_who_joins_a_fight_rolls_at_the_next_round():
    played = fight(
        "10 1 | 1 1 | 20", encounter="each_round.do = \"join('bo')\"", more=companion("bo")
    )
    played.answer("attack")
    assert "Order of turns: Bo, Ada, the rider." in said(played)


def test_an_ambush_comes_before_initiative():
    assert value(fight("20 4 | 20 1", encounter="ambush = true"), "hp") == 8


@pytest.mark.parametrize(("calling", "sides"), [("knave", 6), ("knight", 8), ("vicar", 4)])
def test_damage_is_the_class_die_and_strength(calling, sides):
    played = fight("20 1 | 10 3", ada={"calling": calling})
    events = played.answer("attack")
    assert named(events, "dice_rolled")[1]["sides"] == sides
    assert damage_done(played) == 5


@pytest.mark.parametrize(
    ("dice", "armour", "damage", "chance"),
    [
        ("9 1", 0, 0, 0.55),
        ("10 4", 1, 5, 0.55),
        ("20 4", 0, 6, 0.55),
        ("10 1", 9, 0, 0.55 / 8),
        ("20 8", 50, 0, 0),
    ],
)
def test_an_attack_must_meet_ac_and_get_past_armour(dice, armour, damage, chance):
    played = fight(f"20 1 | {dice}", rider={"armour": armour})
    assert odds(played, "attack") == chance
    played.answer("attack")
    assert damage_done(played) == damage


def test_being_bloodied_lowers_initiative_and_the_attack_but_not_its_damage():
    played = fight("20 1 | 11 4", first=["injure(6)"])
    assert named(played.events, "dice_rolled")[0]["result"] == "total 21"
    assert odds(played, "attack") == 0.5
    played.answer("attack")
    assert damage_done(played) == 6


@pytest.mark.parametrize(("dice", "hp"), [("7", 12), ("8 7", 8), ("20 3", 12)])
def test_a_monster_must_meet_ac_and_get_past_armour(dice, hp):
    assert value(fight(f"1 20 | {dice}", ada={"armour": "chainmail"}), "hp") == hp


@pytest.mark.parametrize(
    ("skill", "items", "chance"),
    [("archery", ["bow"], 0.55), ("archery", [], 0.4), ("melee", ["bow"], 0.55)],
)
def test_archery_needs_a_ranged_weapon_and_is_used_unless_melee_is_better(skill, items, chance):
    played = fight("20 1", ada={"skills": [skill], "items": items}, more=BOW)
    assert odds(played, "attack") == chance


def test_a_target_is_asked_for_when_there_are_several():
    played = fight("20 1 1", count=2)
    played.answer("attack")
    assert options(played) == ["rider 1", "rider 2"]


def test_fleeing_is_athletics_against_10_where_there_is_somewhere_to_go():
    assert "flee" not in options(fight("20 1"))
    played = fight("20 1 | 9 1 | 10", fled=True)
    assert odds(played, "flee") == 0.55
    for answer in ("flee", "flee", "continue"):
        played.answer(answer)
    assert played.ending == "away"


@pytest.mark.parametrize(("dice", "hp"), [("9", 7), ("10 3", 10)])
def test_one_aide_check_against_10_restores_1d4(dice, hp):
    played = fight(f"1 20 | 20 5 | 20 8 | {dice}", rider={"hp": 10})
    played.answer("attack")
    played.answer("treat")
    assert (value(played, "hp"), options(played)) == (hp, ["continue"])


def special(dice, on, do="say('Special')", when="true", **keys):
    step = f'special = {{ name = "Trick", on = "{on}", if = "{when}", do = "{do}" }}'
    return fight(dice, more=step, **keys)


@pytest.mark.parametrize(
    ("on", "dice", "armour", "runs"),
    [
        ("six", "20 6", "none", True),
        ("six", "20 7", "none", False),
        ("six", "20 6", "full-plate", False),
        ("hit", "20 1", "full-plate", True),
        ("hit", "1", "none", False),
    ],
)
def test_a_special_follows_a_wound_that_shows_a_6_or_any_hit(on, dice, armour, runs):
    played = special(f"1 20 | {dice}", on, ada={"armour": armour})
    assert story(played.events) == ["Special"] * runs


def test_a_special_can_take_the_place_of_the_attack_while_its_condition_holds():
    played = special("1 20 | 1", "turn", do="stun()", when="round == 1")
    assert (rolls(played.events), value(played, "round")) == (["1", "20", "1"], 2)


@pytest.mark.parametrize(
    ("on", "hp", "runs"), [("struck", 16, 1), ("struck", 1, 0), ("death", 1, 1), ("death", 16, 0)]
)
def test_a_special_can_answer_a_blow_or_a_death(on, hp, runs):
    played = special("20 1 | 20 1 | 1", on, rider={"hp": hp})
    assert story(played.answer("attack")) == ["Special"] * runs


def test_a_monster_mends_no_further_than_its_full_hit_points():
    played = special("20 1 | 20 1", "turn", do="mend(9)")
    played.answer("attack")
    assert "The rider regains 3, and has 16." in said(played)
