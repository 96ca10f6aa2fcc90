import random

import pytest

from engine import load_adventure, start_game
from engine.session.exchanges import condensed
from engine.session.shelf import bundled
from tests.support import controlling, doing, game, named, random_answer

FIGHT = """
[items.gun]
name = "Gun"
skill = "shooting"
damage = 1
capacity = 6
shots = 3
[monsters.dog]
name = "The dog"
health = 20
attack = 2
defense = 1
toughness = 1
speed = 1
[scenes.start]
encounter = { monsters = ["dog"], victory.goto = "end", fled.goto = "end" }
[scenes.end]
ending = "survival"
"""


def exchanges(events, **keys):
    return [event["text"] for event in named(condensed(events, **keys), "exchange")]


def fought(answer, dice):
    return game(FIGHT, dice=dice, ada='items = ["gun"]').answer(answer)


def test_an_attack_and_the_reply_are_one_exchange_each():
    assert exchanges(fought("attack", "4 5 4 | 4 | 1 || 6 1 | 4 4 1 | 1 1")) == [
        "Ada's Brawling [4 5 4] 3 vs the dog's defense [4] 1, toughness [1] 0. 2 damage, 18 left.",
        "The dog attacks Ada [6! 1] 3 hits vs Toughness [4 4 1] 2. 1 Injury tick. Injury now 2. "
        "Threshold [1 1] 0. No lasting harm.",
    ]


def test_a_volley_is_one_exchange_and_gives_up_faces_before_damage():
    events = fought("fire gun 3", "4 4 1 | 1 | 1 || 1 1 1 || 4 4 4 | 4 | 4 || 1 1")
    assert exchanges(events)[0] == (
        "Ada's Shooting [4 4 1] 2 vs the dog's defense 0+0. 3 damage, 17 left. [1 1 1] 0. A miss. "
        "[4 4 4] 3 vs 1+1. 2 damage, 15 left."
    )
    assert exchanges(events, room=1)[0].endswith("0. A miss. 3 vs 1+1. 2 damage, 15 left.")


def test_a_roll_to_resist_says_what_it_was_against():
    assert exchanges(doing("injure(2)", dice="6 1 1").events) == [
        "Ada's Toughness [6! 1 1] 3 vs 2 ticks. Shrugs it off."
    ]


def test_rules_that_say_nothing_of_exchanges_lose_nothing():
    roll = {"event": "dice_rolled", "purpose": "Omen", "faces": [2, 3], "sides": 6, "text": "?"}
    curse = {"event": "cursed", "text": "A curse falls.", "tone": "harm"}
    hurt = {"event": "hurt", "text": "Bo loses a heart.", "tone": "harm", "brief": {"about": "Bo"}}
    told = condensed([roll | {"result": "a pair of crows"}, hurt, curse, hurt])
    assert told[0]["text"] == "Omen [2 3] a pair of crows. Bo loses a heart."
    assert told[1:] == [curse, hurt]


@pytest.mark.parametrize(
    "events",
    [
        lambda: doing("attack(2, resist=false)", "fear(2, resist=false)", dice="6 4").events,
        lambda: fought("attack", "6 6 6 | 6 | 4 || 6 4"),
        lambda: fought("flee", "1 1 1 | 6 || 6 4"),
    ],
)
def test_a_roll_against_the_party_never_has_successes(events):
    theirs = [e for e in named(events(), "dice_rolled") if not e["purpose"].startswith("Ada's")]
    assert len(theirs) > 1
    assert all(roll["hostile"] and "success" not in roll["text"] for roll in theirs)
    kinds = {kind for roll in theirs for e in condensed([roll]) for _, kind in e["parts"]}
    assert "threat" in kinds
    assert not kinds & {"success", "critical", "boon"}


# What must still be read of each kind of consequence.
MARKS = {
    "level_rose": "level",
    "condition_gained": "name",
    "condition_renewed": "name",
    "card_kept": "name",
    "member_out": "fate",
    "item_gained": "name",
    "item_lost": "name",
    "foe_wounded": "damage",
    "tick_gained": "ticks",
    "hit_points_lost": "amount",
    "resolve_lost": "amount",
    "stamina_lost": "amount",
    "narration": "text",
}


@pytest.mark.parametrize("name", bundled())
def test_no_consequence_is_hidden_however_little_room_there_is(name):
    adventure, seen = load_adventure(name), 0
    for seed in range(4):
        played, chance = start_game(adventure, seed=seed), random.Random(seed)
        for _ in range(150):
            if not played.question:
                break
            events = played.answer(random_answer(played, chance))
            said = " ".join(event["text"] for event in condensed(events, room=1))
            at = 0
            for event in (each for each in events if each["event"] in MARKS):
                mark = str(event[MARKS[event["event"]]])
                at = said.index(mark, at) + len(mark)
                seen += event["event"] != "narration"
    assert seen


def test_why_has_every_line_that_an_exchange_stands_for():
    controller = controlling(game(FIGHT, dice="6 5 4 | 4 | 1 || 6 6 | 1 1 1 | 6 1"))
    lines = [e for e in controller.respond("attack") if e.get("tone") in ("harm", "boon", "note")]
    said = " ".join(event["text"] for event in controller.respond("why"))
    assert named(lines, "condition_gained")
    assert [line["text"] for line in lines if line["text"] not in said] == []
    assert "The dog defends\nDice: 1d6\nRolled: 4 (counts, on 4 or more)\nResult: 1 block" in said
