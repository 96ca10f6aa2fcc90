"""Monsters' moves, tells and counters; immune monsters; characters who take their own turns."""

import pytest

from tests.support import PAIRINGS, faults, game, named, options, rolls, story, value

WITH_ROUNDS = [rules for rules in PAIRINGS if rules != ["fathach"]]
STATS = {
    "horrorcraft": "health = 9\nattack = 2",
    "resolve": 'hp = 9\nac = 10\nattack = 0\ndamage = "1d2"\ninitiative = 30',
}
SCORES = "strength dexterity constitution intelligence perception willpower"
KNIGHT = 'class = "knight"\nskills = ["melee"]\n' + "".join(f"{x} = 1\n" for x in SCORES.split())
LUNGE = """
[[monsters.dog.moves]]
id = "lunge"
tell = "He gathers his haunches."
text = "He comes at {name}."
counters = [{ id = "gate", label = "Swing the gate", do = ["cancel()", "advantage(2)"] }]
"""


def fight(moves=LUNGE, rules=("horrorcraft",), monsters='["dog"]', keys="", more="", **others):
    body = f"""
[scenes.start.encounter]
monsters = {monsters}
choices = [{{ label = "Shout" }}, {{ label = "Stone", do = "wound(9)" }}]
victory.goto = "won"
fled.goto = "won"
[scenes.won]
ending = "victory"
{more}
[monsters.dog]
name = "The dog"
{STATS[rules[0]]}
{keys}
{moves}"""
    return game(body, rules=list(rules), ada=KNIGHT * (rules[0] == "resolve"), **others)


@pytest.mark.parametrize("rules", WITH_ROUNDS, ids=" ".join)
def test_a_move_is_told_before_the_party_acts_and_takes_the_place_of_the_attack(rules):
    played = fight(rules=rules)
    assert story(played.events) == ["He gathers his haunches."]
    events = played.answer("shout")
    assert (story(events), rolls(events)) == (["He comes at Ada.", "He gathers his haunches."], [])


@pytest.mark.parametrize("rules", WITH_ROUNDS, ids=" ".join)
def test_a_counter_stops_the_move_and_is_offered_only_while_it_is_coming(rules):
    played = fight(LUNGE + "cooldown = 1", rules)
    events = played.answer("gate")
    assert "He comes at Ada." not in story(events)
    assert [event["move"] for event in named(events, "move_stopped")] == ["lunge"]
    assert "gate" not in options(played)
    assert value(played, "chosen('monsters.dog.lunge.gate')")


def test_with_no_open_move_it_attacks_as_usual():
    played = fight(LUNGE + 'cooldown = 2\nif = "round != 4"', dice="1 " * 9)
    attacks = [bool(rolls(played.answer("shout"))) for _ in range(5)]
    assert attacks == [False, True, True, True, False]


def test_moves_are_picked_by_weight_from_the_seed():
    moves = LUNGE + 'weight = 3\n[[monsters.dog.moves]]\nid = "bark"'
    picks = [named(fight(moves, seed=seed).events, "move_told")[0]["move"] for seed in range(100)]
    assert 60 <= picks.count("lunge") <= 88


def test_an_attack_in_a_move_is_the_monsters_own():
    special = 'special = { name = "Bite", text = "Teeth.", do = "attack(1)" }'
    played = fight(LUNGE + 'do = "attack(1)"', keys=special, dice="4 1 1 1 6 1 1")
    events = played.answer("shout")
    purposes = [event["purpose"] for event in named(events, "dice_rolled")]
    assert (purposes[0], purposes[-1]) == ("The dog attacks Ada", "Attack on Ada")
    assert "Teeth." in story(events)


def test_under_resolve_it_rolls_against_armour_for_the_monsters_damage():
    played = fight(LUNGE + 'do = "attack(3, extra=1)"', ["resolve"], dice="2 2 2 2 8 1")
    lost = named(played.answer("shout"), "hit_points_lost")
    assert [event["amount"] for event in lost] == [2]


def test_a_pack_is_told_once_and_a_counter_stops_the_one_that_is_picked():
    played = fight(monsters='["dog", "dog"]')
    assert (story(played.events), options(played).count("gate")) == (
        ["He gathers his haunches."],
        1,
    )
    played.answer("gate")
    assert story(played.answer("dog 2")).count("He comes at Ada.") == 1


@pytest.mark.parametrize("rules", WITH_ROUNDS, ids=" ".join)
def test_an_immune_monster_can_only_be_wounded_by_the_story(rules):
    played = fight(rules=rules, keys="immune = true")
    assert options(played) == ["gate", "shout", "stone", "flee", "wait"]
    assert played.question["text"] == "Ada's turn. Facing: The dog."
    assert named(played.answer("stone"), "fight_ended")[0]["outcome"] == "victory"


def test_an_attack_passes_over_an_immune_monster():
    flood = '[monsters.flood]\nname = "Flood"\nhealth = 1\nattack = 0\nimmune = true'
    played = fight("", monsters='["flood", "dog"]', more=flood, dice="4 4 4")
    assert [event["foe"] for event in named(played.answer("attack"), "foe_wounded")] == ["dog"]


def test_a_companion_takes_their_own_turns_and_follows_a_party_that_flees():
    bo = '[characters.bo]\nname = "Bo"\nauto = true'
    played = fight(more=bo, party='["ada", "bo"]', dice="4 1 1 | 6 6 6 1 1 1 | 6 6 6 1 1 1")
    assert named(played.answer("shout"), "foe_wounded")[0]["damage"] == 1
    assert played.question["text"].startswith("Ada's turn")
    assert [event["who"] for event in named(played.answer("flee"), "member_fled")] == ["ada", "bo"]


@pytest.mark.parametrize(
    ("rules", "keys", "message"),
    [
        ("fathach", "immune = true", "'immune' is for fights with rounds"),
        ("horrorcraft", 'moves = [{ id = "a" }, { id = "a" }]', "defined twice"),
        ("horrorcraft", 'moves = [{ id = "a", do = "cancel()" }]', "or a move, from its counter"),
        ("resolve", 'special = { name = "A", do = "attack(1)" }', "belongs in one of its moves"),
    ],
)
def test_a_misuse_is_an_error(rules, keys, message):
    body = f'[scenes.start]\nending = "victory"\n[monsters.dog]\nname = "Dog"\n{STATS.get(rules, "")}\n{keys}'
    [fault] = faults(body, rules=rules, ada=KNIGHT * (rules == "resolve"))
    assert message in fault.message


def test_a_counters_odds_allow_for_what_it_does_to_the_mover_first():
    check = "check = { skill = 'athletics', target = 2, bonus = \"9 - health('dog')\" }"
    moves = LUNGE.replace('do = ["cancel()", "advantage(2)"]', f'do = "wound(3)", {check}')
    rat = '[monsters.rat]\nname = "Rat"\nhealth = 9\nattack = 1'
    for monsters, remark in (('["rat", "dog"]', ""), ('["dog", "dog"]', ", at the easiest target")):
        played = fight(moves, monsters=monsters, more=rat)
        (gate,) = (option for option in played.question["options"] if option["id"] == "gate")
        events = played.answer("gate") + (played.answer("dog 1") if remark else [])
        dice = len(named(events, "dice_rolled")[0]["faces"])
        assert f"{dice} dice" in gate["roll"] and gate["roll"].endswith(remark)


def test_where_a_pack_divides_each_tell_says_whose_it_is():
    moves = LUNGE + '[[monsters.dog.moves]]\nid = "bark"\ntell = "He barks."'
    games = (fight(moves, monsters='["dog", "dog"]', seed=seed) for seed in range(20))
    divided = next(played for played in games if len(story(played.events)) == 2)
    assert [each["text"] for each in named(divided.events, "notice")] == [
        "The dog 1:",
        "The dog 2:",
    ]
