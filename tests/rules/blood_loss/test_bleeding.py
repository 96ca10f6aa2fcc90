import pytest

from tests.rules.wounds import SYSTEMS, fighting, hurting, told
from tests.support import game as any_game
from tests.support import named, options, story, value

# For each system: the dice before the first round, and those of an attack that wounds for 2.
OPENING = {"horrorcraft": "", "resolve": "20 1"}
WOUND = {"horrorcraft": "4 4 1 1 1", "resolve": "20 2"}
MISS = {"horrorcraft": "1 1", "resolve": "1"}
RULES = ["horrorcraft", "blood-loss"]


def cut(*statements, **keys):
    return hurting("blood-loss", *statements, **keys)


def blood(game):
    return value(game, "stamina"), value(game, "bleed")


def fight(system, dice, monster="bleed = 3", **keys):
    return fighting("blood-loss", f"{OPENING[system]} {dice}", system, monster=monster, **keys)


@pytest.mark.parametrize(("amount", "after"), [(2, (20, 0)), (3, (19, 4)), (7, (15, 4))])
@pytest.mark.parametrize(
    "keys", [{"dice": "4 5 1"}, {"system": "resolve", "ada": 'armour = "brigandine"'}]
)
def test_a_wound_takes_what_gets_through_and_adds_its_bleed(keys, amount, after):
    assert blood(cut(f"injure({amount}, bleed=4)", **keys)) == after


def test_a_blast_does_not_bleed_and_opens_no_aftermath():
    game = cut("injure(12, resist=false)")
    assert (blood(game), options(game), value(game, "injury")) == ((8, 0), ["wait"], 1)


def test_a_wound_of_no_size_only_bleeds():
    assert blood(cut("injure(0, bleed=2)", "injure(0, bleed=-5)", "injure(-1, bleed=1)")) == (20, 2)


@pytest.mark.parametrize(("amount", "ending"), [(19, None), (20, "fate:dead"), (99, "fate:dead")])
def test_no_stamina_is_death(amount, ending):
    assert cut(f"injure({amount}, resist=false)").ending == ending


@pytest.mark.parametrize("system", SYSTEMS)
def test_bleeding_adds_up_costs_every_round_and_never_clots_in_a_fight(system):
    game, seen = fight(system, f"{WOUND[system]} {MISS[system]} {WOUND[system]}"), []
    for _ in range(3):
        game.answer("stand")
        seen.append(blood(game))
    assert seen == [(15, 3), (12, 3), (4, 6)]
    game.answer("finish")
    assert blood(game) == (4, 6)


@pytest.mark.parametrize("system", SYSTEMS)
def test_bleeding_can_kill_in_a_fight(system):
    game = fight(system, WOUND[system], ada="stamina = 5")
    game.answer("stand")
    assert game.ending == "fate:dead"


@pytest.mark.parametrize(
    ("system", "dice", "fires"),
    [
        ("horrorcraft", "6 1 | 1 1 1", True),
        ("horrorcraft", "5 5 | 1 1 1", False),
        ("horrorcraft", "6 1 | 6 1 1", False),
        ("resolve", "20 6", True),
        ("resolve", "20 5", False),
    ],
)
def test_a_special_fires_when_an_attack_that_wounds_shows_a_six(system, dice, fires):
    game = fight(system, dice, 'special = { name = "Bite", text = "It bites." }')
    game.answer("stand")
    assert ("It bites." in story(game.events)) == fires


@pytest.mark.parametrize(
    ("system", "dice"), [("horrorcraft", "4 5 1"), ("resolve", "20 2")], ids=SYSTEMS
)
def test_treatment_is_first_aid_and_comes_once(system, dice):
    game = cut("injure(5, resist=false, bleed=3)", system=system, dice=dice)
    game.answer("treat")
    assert (blood(game), options(game)) == ((15, 1), ["continue"])


@pytest.mark.parametrize(
    ("verb", "after"),
    [
        ("first_aid(2)", (10, 1)),
        ("first_aid(-2)", (10, 3)),
        ("transfuse(4)", (14, 3)),
        ("transfuse(40)", (20, 3)),
        ("transfuse(-4)", (10, 3)),
        ("heal(4)", (14, 3)),
        ("rest(6)", (16, 3)),
        ("rest()", (10, 3)),
    ],
)
@pytest.mark.parametrize("system", SYSTEMS)
def test_first_aid_stops_bleeding_and_the_rest_restore_stamina(system, verb, after):
    assert blood(cut("injure(10, resist=false, bleed=3)", verb, system=system)) == after


def test_rest_still_lifts_horrorcrafts_minor_conditions():
    game = cut("madden(1, resist=false)", "rest(1)", dice="6 1")
    assert len(named(game.events, "condition_lifted")) == 1


@pytest.mark.parametrize(("amount", "bloodied"), [(9, False), (10, True)])
def test_bloodied_reads_stamina(amount, bloodied):
    assert value(cut(f"injure({amount})", system="resolve"), "bloodied") == bloodied


@pytest.mark.parametrize(("points", "cost"), [(1, 1), (2, 3), (3, 6), (4, 10), (5, 15)])
def test_each_turn_after_the_aftermath_costs_the_points_and_removes_one(points, cost):
    game = cut(f"injure(0, bleed={points})")
    game.answer("continue")
    assert (blood(game), options(game)) == ((20 - cost, 0), ["wait"])


DOOR = """
[scenes.start]
choices = [{ id = "go", label = "Go", do = ["injure(0, bleed=4)"], goto = "beyond" }]
[scenes.beyond]
text = "Beyond."
choices = [{ label = "Wait" }]
[scenes.saved]
do = ["revive()"]
choices = [{ label = "Wake" }]
"""


def test_a_bleeding_wound_opens_an_aftermath_before_the_goto():
    game = any_game(DOOR, rules=RULES, ada="stamina = 11")
    assert story(game.answer("go")) == []
    assert game.question["kind"] == "aftermath"
    assert story(game.answer("continue")) == ["Beyond."]
    assert blood(game) == (1, 0)


def test_whoever_bleeds_to_death_does_not_arrive_and_revives_with_one_stamina():
    game = any_game(DOOR, rules=RULES, ada="stamina = 10", about='fates = { dead = "saved" }')
    game.answer("go")
    game.answer("continue")
    assert (options(game), blood(game), value(game, "visited('beyond')")) == (["wake"], (1, 0), 0)


def test_bleeding_stopped_in_the_same_step_needs_no_aftermath():
    assert options(cut("injure(0, bleed=2)", "first_aid(9)")) == ["wait"]


def test_the_others_go_on_when_one_bleeds_to_death():
    game = cut("injure(0, bleed=3, who='all')", ada="stamina = 6", bob="")
    game.answer("continue")
    assert (value(game, "actor"), value(game, "able('ada')")) == ("bob", False)
    assert blood(game) == (14, 0)


def test_a_transfusion_does_not_raise_the_dead():
    game = cut("injure(20, resist=false)", "transfuse(5, who='all')", "revive(who='ada')", bob="")
    assert (value(game, "actor"), blood(game)) == ("ada", (1, 0))


def test_a_companion_who_comes_back_bleeding_opens_an_aftermath():
    away = ("injure(0, bleed=2, who='bob')", "leave('bob')")
    assert cut(*away, bob="").question["kind"] == "choice"
    assert cut(*away, "join('bob')", bob="").question["kind"] == "aftermath"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("item", "after"),
    [
        ("bandage", (10, 4)),
        ("field-dressing", (10, 4)),
        ("sutures", (10, 2)),
        ("tourniquet", (10, 1)),
        ("cautery", (7, 0)),
        ("saline", (13, 6)),
        ("blood-bag", (18, 6)),
    ],
)
def test_the_librarys_gear(system, item, after):
    hurt = "injure(10, resist=false, bleed=6)"
    game = cut(f"give('{item}')", hurt, system=system, about="library = true")
    game.answer(f"use {item}")
    assert blood(game) == after


def test_a_dressing_in_a_fight_takes_the_turn():
    game = fight(
        "horrorcraft", "4 4 1 1 1 | 1 1", ada='items = ["tourniquet"]', about="library = true"
    )
    assert "use tourniquet" not in options(game)
    game.answer("stand")
    game.answer("use tourniquet")
    assert (blood(game), value(game, "round")) == ((15, 0), 3)
    assert "Ada's bleeding is stopped." in told(game)
