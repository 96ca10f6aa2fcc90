from itertools import product

import pytest

from engine.rules.horrorcraft.pools import SCORES
from engine.rules.horrorcraft.sheet import sheet_of
from engine.rules.horrorcraft.skills import allowance, skill_cost
from tests.support import game, named, odds, options, rolls, story, value

MISS = "1 1 1"
FLED = 'fled.goto = "away"'
ARMOURY = """
[items.axe]
name = "Axe"
skill = "axes"
damage = 2
critical.text = "The axe bites."
[items.gun]
name = "Gun"
skill = "guns"
capacity = 4
shots = 3
ammo = "round"
[items.round]
name = "Round"
"""


def fight(monster, dice="", encounter="", ada="", monsters='["thing"]', before="", more=""):
    health = "" if "health" in monster else "health = 50"
    attack = "" if "attack" in monster else "attack = 0"
    body = f"""
{ARMOURY}
{more}
[monsters.thing]
name = "The thing"
{health}
{attack}
{monster}
[scenes.start]
do = [{before}]
[scenes.start.encounter]
monsters = {monsters}
victory.goto = "after"
{encounter}
[scenes.after]
choices = [{{ label = "Wait" }}, {{ label = "Again", goto = "start" }}]
[scenes.away]
ending = "survival"
"""
    return game(body, dice, ada=ada)


def damage(events):
    return [event["damage"] for event in named(events, "foe_wounded")]


def purposes(events):
    return [event["purpose"] for event in named(events, "dice_rolled")]


def test_three_successes_against_one_with_a_plus_two_weapon_is_four():
    played = fight("defense = 2", "4 5 4 | 5 1", ada='items = ["axe"]')
    assert damage(played.answer("attack axe")) == [4]


@pytest.mark.parametrize(
    ("dice", "dealt"),
    [(MISS, []), ("4 1 1 | 5", []), ("4 4 1 | 5 | 4 1", []), ("4 4 4 | 5 | 4 1", [3])],
)
def test_defense_then_toughness_are_rolled_only_while_a_success_is_left(dice, dealt):
    events = fight("defense = 1\ntoughness = 2", dice, ada='items = ["axe"]').answer("attack axe")
    assert (" | ".join(rolls(events)), damage(events)) == (dice, dealt)


def test_the_odds_of_doing_damage_agree_with_counting_every_throw():
    hits = sum(sum(throw[:3]) > sum(throw[3:]) for throw in product(SCORES, repeat=5))
    assert odds(fight("defense = 1\ntoughness = 1"), "attack") == hits / 6**5


def test_the_monster_dies_at_its_health_and_the_fight_ends_that_moment():
    played = fight("health = 3\nattack = 1", "4 4 1 | 1 | 4 1 1")
    played.answer("attack")
    events = played.answer("attack")
    assert purposes(events) == ["Ada's Brawling"]
    assert [event["phase"] for event in named(events, "phase_changed")] == ["aftermath"]


def test_a_critical_hit_runs_both_criticals_and_each_wound_adds_a_die_up_to_three():
    dice = "6 1 1 | 6 1 1 1 | 6 1 1 1 1 | 6 1 1 1 1 1 | 1 1 1 1 1 1"
    played = fight('critical.text = "It howls."', dice, ada='items = ["axe"]')
    events = [event for _ in range(5) for event in played.answer("attack axe")]
    assert " | ".join(rolls(events)) == dice
    assert story(events) == ["The axe bites.", "It howls."] * 4


def test_a_six_that_does_no_damage_is_no_critical_hit():
    played = fight('defense = 1\ncritical.text = "It howls."', "6 1 1 | 6")
    assert story(played.answer("attack")) == []
    assert len(named(played.answer("attack"), "dice_rolled")[0]["faces"]) == 3


def test_fear_comes_once_for_each_kind_then_the_ambush_then_the_rounds():
    played = fight(
        "fear = 2\nattack = 1", "1 2 | 3 | 2", "ambush = true", monsters='["thing", "thing"]'
    )
    assert purposes(played.events) == ["Fear", "The thing 1 attacks Ada", "The thing 2 attacks Ada"]
    [attack] = named(played.events, "fear_attack")
    assert (attack["source"], attack["target"]) == ("thing", "ada")


def test_a_monster_seen_before_brings_no_fear_and_a_new_fight_is_fresh():
    played = fight("health = 1\nfear = 1", "1 | 4 1 1")
    for answer in ("attack", "continue"):
        played.answer(answer)
    assert not named(played.answer("again"), "fear_attack")
    assert "1/1" in played.question["text"]


def test_a_round_is_greater_fear_then_poison_then_the_party_then_the_monsters():
    dice = f"1 | 4 1 1 | {MISS} | 1 1 | 2 | 4 1 1"
    played = fight("fear = 1\ngreater = true\nattack = 2", dice, before='"poison(1, 5)"')
    assert purposes(played.events) == ["Fear", "Ada's Toughness"]
    expected = ["Ada's Brawling", "The thing attacks Ada", "Fear", "Ada's Toughness"]
    assert purposes(played.answer("attack")) == expected


def test_an_aimed_shot_has_two_more_dice_and_each_shot_of_a_volley_is_its_own_attack():
    played = fight("", "4 1 1 1 1 | 4 1 1 | 1 1 1 | 4 5 1", ada='items = ["gun"]')
    assert options(played) == ["attack", "aim gun", "fire gun 2", "fire gun 3"]
    assert odds(played, "fire gun 2") == 1 - (1 / 8) ** 2
    assert rolls(played.answer("aim gun")) == ["4 1 1 1 1"]
    assert damage(played.answer("fire gun 3")) == [1, 2]
    assert options(played) == ["attack"]


def test_shots_stop_when_the_target_dies_and_the_rest_stay_in_the_gun():
    played = fight("health = 1", "4 1 1", ada='items = ["gun"]')
    assert len(rolls(played.answer("fire gun 3"))) == 1
    assert sheet_of(played.play.actor).fired == {"gun": 1}


def test_reloading_takes_the_action_and_may_be_partial():
    played = fight("attack = 1", "1 " * 30, ada='items = ["gun", "round", "round"]')
    assert "reload gun" not in options(played)
    played.answer("fire gun 3")
    assert options(played) == ["attack", "aim gun", "reload gun"]
    assert purposes(played.answer("reload gun")) == ["The thing attacks Ada"]
    assert value(played, "count('round')") == 0
    assert "(3 loaded)" in played.question["options"][1]["text"]


def test_a_gun_can_be_reloaded_in_the_aftermath_or_later():
    played = fight("health = 1", "4 1 1 1 1", ada='items = ["gun", "round", "round"]')
    played.answer("aim gun")
    assert options(played) == ["reload gun", "continue"]
    played.answer("continue")
    assert options(played) == ["wait", "again"]
    played.answer("reload gun")
    assert value(played, "count('round')") == 1


def special(do, threshold="6 1", then="", **keys):
    """The monster's first attack lands one tick, and the threshold roll follows."""
    monster = f'attack = 1\ndefense = 2\nhealth = 2\nspecial = {{ name = "Sting", do = ["{do}"] }}'
    return fight(monster, f"4 | {MISS} | {threshold} | {then}", f"ambush = true\n{FLED}", **keys)


def held(played):
    return [(c.name, c.severity) for c in sheet_of(played.play.actor).conditions]


def test_a_six_on_the_threshold_roll_puts_the_special_in_place_of_the_table():
    played = special("fear(2)", "6 6", "1 1")
    assert held(played) == [("Sting", "severe")]
    assert named(played.events, "fear_attack")[0]["source"] == "thing"


def test_a_threshold_roll_with_no_six_uses_the_table():
    monster = 'attack = 1\nspecial = { name = "Sting", text = "Stung." }'
    played = fight(monster, f"6 | {MISS} | 1 1 | 4 4 4", "ambush = true")
    assert [severity for name, severity in held(played) if name != "Sting"] == ["minor"]
    assert story(played.events) == []


def test_an_incapacitating_result_stands_and_the_special_does_not_run():
    monster = 'attack = 1\nspecial = { name = "Sting", text = "Stung." }'
    played = fight(monster, f"6 | {MISS} | 1 1 | 6 6 6", "ambush = true")
    assert played.ending == "fate:dying"
    assert "Stung." not in story(played.events)


def test_ticks_that_a_special_causes_do_not_set_off_a_special():
    played = special("injure(2, resist=false)", then="6 1 1")
    assert [name == "Sting" for name, _ in held(played)] == [True, False]


def test_poison_works_each_round_and_on_each_choice_after_until_it_runs_out():
    played = special("poison(1, 3)", then="4 1 1 | 4 4 1 | 1 1 | 4 1 1 | 4 1 1")
    assert purposes(played.events)[-1] == "Ada's Toughness"
    played.answer("attack")
    assert not rolls(played.answer("continue"))
    assert [len(rolls(played.answer("wait"))) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(("medicine", "still_poisoned"), [("4 4 1", True), ("4 4 5", False)])
def test_three_successes_of_treatment_end_a_poison(medicine, still_poisoned):
    played = special("poison(1, 9)", then=f"4 1 1 | 4 4 1 | 1 1 | {medicine}")
    for answer in ("attack", "treat", "continue"):
        played.answer(answer)
    assert bool(rolls(played.answer("wait"))) == still_poisoned


def test_a_grapple_allows_only_close_attacks_or_breaking_free_and_the_holder_has_no_defense():
    played = special("grapple(2)", then="4 1 1 | 1 | 4 4 1 | 4 1 | 1", ada='items = ["axe", "gun"]')
    assert options(played) == ["attack", "attack axe", "break-free"]
    assert purposes(played.answer("attack")) == ["Ada's Brawling", "The thing attacks Ada"]
    played.answer("break-free")
    assert {"aim gun", "flee"} <= set(options(played))


def test_a_lost_action_lasts_one_round_and_is_not_being_out():
    table = '[conditions.madness]\nminor = [{ name = "Frozen", lose_action = true }]'
    played = fight("fear = 1\nattack = 1", f"4 | {MISS} | 6 1 | 1", more=table)
    assert len(named(played.events, "action_lost")) == 1
    assert (value(played, "round"), value(played, "able('ada')")) == (2, True)


@pytest.mark.parametrize(
    ("dice", "escapes"), [("4 4 1 | 5 1 1 1 1", True), ("4 1 1 | 5 1 1 1 1", False)]
)
def test_only_a_win_against_the_highest_speed_escapes(dice, escapes):
    slow = '[monsters.slug]\nname = "Slug"\nhealth = 1\nattack = 0\nspeed = 1'
    played = fight("speed = 5", dice, FLED, monsters='["slug", "thing"]', more=slow)
    assert " | ".join(rolls(played.answer("flee"))) == dice
    assert (options(played) == ["continue"]) == escapes


def test_without_fled_there_is_no_fleeing():
    assert options(fight("")) == ["attack"]


def test_treatment_is_once_for_the_hurt_and_minor_conditions_pass_with_the_aftermath():
    table = '[conditions.injury]\nminor = [{ name = "Sore" }]\nsevere = [{ name = "Broken" }]'
    dice = "6 1 | 6 6 1 | 4 1 1 | 4 1 1"
    played = fight("health = 1", dice, before='"injure(5, resist=false)"', more=table)
    played.answer("attack")
    played.answer("treat")
    assert (value(played, "injury_ticks"), options(played)) == (1, ["continue"])
    assert len(held(played)) == 2
    played.answer("continue")
    assert held(played) == [("Broken", "severe")]


def test_what_skills_cost():
    assert [skill_cost(dice) for dice in (3, 4, 5, 6, 7)] == [0, 3, 7, 12, 18]
    assert [allowance(flaws) for flaws in range(4)] == [20, 23, 26, 26]


def test_xp_is_spent_in_an_aftermath():
    played = fight(
        "health = 1", "4 1 1", before='"xp(5)"', ada="xp = 2\nskills = { lore = 4, art = 8 }"
    )
    played.answer("attack")
    played.answer("spend-xp")
    assert "raise art" not in options(played)
    for answer in ("raise lore", "spend-xp", "raise sanity"):
        played.answer(answer)
    assert (value(played, "skill('lore')"), value(played, "skill('sanity')")) == (5, 4)
    assert options(played) == ["continue"]
