import random

import pytest

from engine import resume_game
from engine.core.text import slug
from engine.session.revising.verify import first_difference
from engine.solo.freeplay.adventure import pairings
from tests.solo.freeplay.table import Player, told
from tests.support import PAIRINGS, named, odds, options, random_answer, rolls

EVERY_PAIRING = pytest.mark.parametrize("rules", [" ".join(names) for names in PAIRINGS])


def outcome(events):
    return named(events, "check_made")[-1]["outcome"]


@pytest.mark.parametrize(
    ("rules", "line", "chance"),
    [
        ("horrorcraft", "try stealth 1", 1 - 1 / 8),
        ("horrorcraft", "try Lock Picking 1 +1 to get in", 1 - 1 / 16),
        ("horrorcraft", "try medicine easy", 1 - 1 / 32),
        ("horrorcraft", "try medicine 1 #athletics", 1 / 2),
        ("horrorcraft", "try athletics vs 1", 1 / 2),
        ("resolve", "try strength 15", 11 / 20),
        ("resolve", "try melee very difficult +2", 5 / 20),
        ("resolve", "try strength vs 5", 210 / 400),
        ("fathach", "try body 1", 1 - 8 / 27),
        ("fathach", "try brain against 2", 1 / 3 * 8 / 9),
    ],
)
def test_a_try_shows_its_exact_odds_before_any_die_is_rolled(rules, line, chance):
    player = Player(rules)
    assert rolls(player.types(line)) == []
    assert odds(player.game, "roll") == pytest.approx(chance)
    events = player.types("roll")
    assert named(events, "tried")[0]["odds"] == pytest.approx(chance)
    assert rolls(events)


@pytest.mark.parametrize(
    ("rules", "line", "dice", "result"),
    [
        ("horrorcraft", "try stealth 2", "4 5 1", "success"),
        ("horrorcraft", "try stealth vs 2", "4 1 1 | 6 1", "failure"),
        ("resolve", "try strength vs 3", "12 | 10", "success"),
        ("resolve", "try strength vs 3", "12 | 9", "failure"),
        ("fathach", "try body vs 2", "5 6 | 5 5 1", "success"),
        ("fathach", "try body vs 2", "5 6 | 5 1 1", "failure"),
        ("fathach", "try body vs 2", "1 1 | 1 1 1", "failure"),
    ],
)
def test_the_dice_decide_a_try(rules, line, dice, result):
    assert outcome(Player(rules, dice).types(line, "roll")) == result


def test_the_menu_asks_for_what_a_try_left_out_with_odds_on_each_answer():
    player = Player(party=2)
    player.types("try", "pick the lock", "lock picking", "silas")
    assert odds(player.game, "easy") == 7 / 8
    player.types("against")
    assert odds(player.game, "ordinary") == pytest.approx(1 / 2)
    assert "Silas Thorne tries to pick the lock. Lock picking" in told(player.types("ordinary"))


@pytest.mark.parametrize("name", ["silas", "Silas Thorne:", "thorne"])
def test_a_name_before_the_skill_says_who_tries_and_is_no_part_of_the_skill(name):
    said = told(Player(party=2).types(f"try {name} lock picking 2", "roll"))
    assert "Silas Thorne tries Lock picking, 3 dice, needs 2" in said


def test_a_lone_character_who_is_named_keeps_their_skill():
    assert "Medicine, 5 dice" in told(Player().types("try nora medicine 2", "roll"))


def test_trying_the_door_is_a_deed_and_not_a_skill():
    assert "tries the door. Athletics" in told(Player().types("try the door", "athletics", "hard"))


def test_backing_out_of_a_try_rolls_nothing():
    player = Player()
    player.types("try stealth 5", "back")
    assert player.game.play.state.dice.drawn == 0


def test_rules_with_a_fixed_list_of_skills_name_it():
    assert "did you mean 'stealth'" in Player("resolve").is_refused("try stelth 10")
    assert "body, brain or bag" in Player("fathach").is_refused("try stealth 1")


@pytest.mark.parametrize(
    ("rules", "lines", "dice", "expression"),
    [
        ("horrorcraft", ["fright 1"], "4 | 1 1 1 1 1 | 1 1", "madness == 2"),
        ("horrorcraft", ["wound light"], "1 1 1 1 | 1 1", "injury == 2 and injury_ticks == 1"),
        ("resolve", ["wound 1d8 The stair gives."], "5", "hp == max_hp - 3"),
        ("resolve", ["wound 5", "heal 2"], "1", "hp == max_hp - 1"),
        ("fathach", ["fright"], "1", "scared"),
        ("fathach", ["wound 3", "rest"], "1", "not scared"),
        ("resolve blood-loss", ["wound 5 bleed 2"], "1", "stamina == 17 and bleed == 2"),
        ("resolve blood-loss", ["wound 7", "rest 4"], "1", "stamina == 19"),
    ],
)
def test_frights_wounds_and_rest_follow_the_rules(rules, lines, dice, expression):
    player = Player(rules, dice)
    player.types(*lines)
    assert player.value(expression)


def test_a_terrible_wound_draws_a_card_fewer():
    events = Player("resolve injury-deck", "8 8").types("wound terrible")
    assert len(named(events, "cards_drawn")[0]["cards"]) == 4


def test_a_rest_is_a_time_to_treat_wounds():
    player = Player("resolve")
    player.types("wound 6", "rest")
    assert options(player.game)[0] == "treat"
    assert not named(player.types("continue"), "scene_entered")


def test_panic_does_not_run_back_into_the_last_fight():
    player = Player("resolve", "20 1 | 20")
    player.types("fight footpad", "flee", "no", "continue")
    player.will_roll("1")
    assert named(player.types(f"fright {player.value('resolve') - 1}"), "panicked")
    assert options(player.game)[0] == "write"


def test_after_a_faint_the_player_says_whether_the_story_goes_on():
    player = Player("resolve")
    assert named(player.types("fright 100", "later"), "scene_entered")[0]["text"] == "Later"
    assert player.value("resolve") == 1
    player.types("fright 100", "end")
    assert player.game.ending == "fate:fainted"


def test_death_is_the_end():
    player = Player("resolve")
    player.types("wound 100")
    assert player.game.ending == "fate:dead"


def test_a_fathach_ambush_is_hostile_and_routs_the_scared():
    player = Player("fathach")
    assert "routed" in told(player.types("fright", "fight goblin ambush"))
    player.types("later", "continue")
    assert player.game.history.place == "Later"


def test_a_fight_names_several_monsters_and_leaves_the_scene_as_it_was():
    player = Player("fathach", "6 6")
    events = player.types("scene The ford", "fight 2 goblins and a hill giant", "talk", "continue")
    assert named(events, "fight_began")[0]["foes"] == ["Goblin 1", "Goblin 2", "Hill giant"]
    assert len(named(events, "scene_entered")) == 1
    assert (player.game.history.place, player.board.tension) == ("The ford", 3)


@pytest.mark.parametrize("rules", ["horrorcraft", "resolve", "fathach"])
def test_every_monster_in_the_library_is_met_by_its_name(rules):
    for kind, monster in Player(rules).game.adventure.book.monsters.items():
        player = Player(rules)
        player.types(f"fight {monster.name.upper()}")
        assert [foe.kind for foe in player.game.play.state.fight.foes] == [kind]


@pytest.mark.parametrize(
    ("rules", "skill", "cost", "roll"),
    [
        ("horrorcraft", "lock picking", 3, "4 dice"),
        ("horrorcraft", "medicine", 5, "6 dice"),
        ("resolve", "perception", 8, "d20+4"),
        ("fathach", "body", 8, "4 dice"),
    ],
)
def test_xp_buys_a_better_roll(rules, skill, cost, roll):
    player = Player(rules)
    player.types(f"xp {cost - 1}")
    assert f"costs {cost} XP" in player.is_refused(f"spend {skill}")
    player.types("xp 2", f"spend {skill}")
    assert "XP: 1" in told(player.types("sheet"))
    assert roll in player.types(f"try {slug(skill)} 1")[-1]["options"][0]["roll"]


def test_gear_and_companions_come_and_go():
    player = Player()
    player.types("gain 3 pistol round", "lose pistol round", "join silas", "gain rope", "silas")
    assert player.value("count('pistol-round') == 2 and has('rope')")
    player.types("leave silas")
    assert player.value("not has('rope')")


def test_the_menu_offers_every_pairing():
    assert sorted(pairings()) == sorted(PAIRINGS)


@EVERY_PAIRING
def test_a_game_of_any_answers_saves_resumes_and_verifies(rules, tmp_path):
    player, chance = Player(rules, party=2), random.Random(rules)
    game = player.game
    player.types("It begins.", "ask likely Is it dark?", "fight", 1)
    for _ in range(30):
        if game.question:
            player.controller.respond(str(random_answer(game, chance)))
    assert first_difference(game.history, game.adventure) == ""
    game.save(tmp_path / "game.toml")
    assert resume_game(tmp_path / "game.toml").events == game.events
