"""Everything in the Horrorcraft and Resolve libraries loads, and can be fought or used."""

import json
import tomllib

import pytest

from engine import start_game
from engine.rules import horrorcraft, resolve
from tests.rules.resolve.table import character
from tests.support import ROOT, adventure, named, options, play_randomly, story, value

SYSTEMS = {"horrorcraft": horrorcraft.RULES, "resolve": resolve.RULES}
LIBRARIES = {name: tomllib.loads(r.library.read_text("utf-8")) for name, r in SYSTEMS.items()}
PAGES = {"horrorcraft": "horrorcraft-library.md", "resolve": "resolve.md"}
ADA = {
    "horrorcraft": "",
    "resolve": character(hp=30, resolve=30, skills=["melee", "archery", "lie"]),
}
POST = {"horrorcraft": "health = 99\nattack = 0", "resolve": "hp = 99\nac = 10\ndamage = 0"}


def arena(rules, monsters, items=()):
    """Ada picks an opponent, and goes on to the end of the fight."""
    body = f"""
[monsters.post]
name = "Post"
{POST[rules]}
[scenes.start]
do = {json.dumps([f"give('{item}')" for item in items])}
choices = [{", ".join(f'{{ id = "{m}", label = "{m}", goto = "{m}" }}' for m in monsters)}]
[scenes.end]
ending = "victory"
"""
    for monster in monsters:
        body += f'[scenes.{monster}.encounter]\nmonsters = ["{monster}"]\nvictory.goto = "end"\n'
    return adventure(body, rules=rules, about="library = true", ada=ADA[rules])


def tricks(monster):
    """What it does besides attack, leaving out its words and its numbers."""

    def verbs(step):
        lines = [line for k in ("success", "failure") for line in step.get(k, {}).get("do", [])]
        return tuple((line.split("(")[0], "'all'" in line) for line in step.get("do", []) + lines)

    special = monster.get("special", {})
    cue = special.get("on"), "check" in special
    moves = tuple(verbs(move) for move in monster.get("moves", []))
    return cue, verbs(special), verbs(monster.get("critical", {})), moves


@pytest.mark.parametrize(("rules", "least"), [("horrorcraft", 12), ("resolve", 8)])
def test_no_two_monsters_do_the_same_thing(rules, least):
    monsters = LIBRARIES[rules]["monsters"].values()
    assert len({tricks(monster) for monster in monsters}) == len(monsters) >= least


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_monster_is_fought_to_an_end_and_plays_its_trick(rules):
    monsters = LIBRARIES[rules]["monsters"]
    pit = arena(rules, monsters)
    for name, monster in monsters.items():
        special = monster.get("special")
        # With no ambush, a monster that always has a move never takes a plain turn.
        if rules == "resolve" and (not special or special["on"] == "turn"):
            continue
        sign = special["name"] if special else monster["critical"]["text"][:15]
        for seed in range(100):
            game = start_game(pit, seed=seed)
            game.answer(name)
            assert play_randomly(game, seed).ending
            if any(sign in event["text"] for event in game.events):
                break
        else:
            pytest.fail(f"{name} never showed '{sign}'")


@pytest.mark.parametrize("name", LIBRARIES["resolve"]["monsters"])
def test_every_move_of_a_resolve_monster_is_told_and_can_be_countered(name):
    moves, pit = LIBRARIES["resolve"]["monsters"][name]["moves"], arena("resolve", [name])
    assert len(moves) > 1 and all(move["tell"] and move["counters"] for move in moves)
    unseen = {counter["success"]["text"] for move in moves for counter in move["counters"]}
    unseen = {text.replace("{name}", "Ada") for text in unseen}
    for seed in range(100):
        game = start_game(pit, seed=seed)
        game.answer(name)
        assert play_randomly(game, seed).ending
        if not (unseen := unseen - set(story(game.events))):
            break
    assert not unseen


def test_the_false_friar_can_be_sat_out():
    game = start_game(arena("resolve", ["false-friar"]), seed=1)
    game.answer("false-friar")
    assert "attack" not in options(game)
    for _ in range(5):
        game.answer("wait")
    assert named(game.events, "fight_ended")[0]["outcome"] == "victory"


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_item_with_a_use_is_used_up_in_a_fight_or_out_of_one(rules):
    usable = [name for name, item in LIBRARIES[rules]["items"].items() if "use" in item]
    pit = arena(rules, ["post"], usable)
    for name in usable:
        game = start_game(pit, seed=1)
        if f"use {name}" not in options(game):
            game.answer("post")
        assert story(game.answer(f"use {name}")), name
        assert [lost["item"] for lost in named(game.events, "item_lost")] == [name]


def test_every_horrorcraft_weapon_does_its_damage_and_every_gun_reloads():
    items = LIBRARIES["horrorcraft"]["items"]
    pit = arena("horrorcraft", ["post"], items)
    for name, item in items.items():
        if "damage" in item:
            game = start_game(pit, seed=1, dice=[4, 1, 1, 1, 1])
            game.answer("post")
            events = game.answer(f"{'aim' if 'capacity' in item else 'attack'} {name}")
            assert named(events, "foe_wounded")[0]["damage"] == 1 + item["damage"], name
        if "capacity" in item:
            assert named(game.answer(f"reload {name}"), "item_lost")[0]["item"] == item["ammo"]


def test_every_resolve_suit_stops_a_different_amount_and_every_bow_shoots():
    items = LIBRARIES["resolve"]["items"]
    suits = [name for name, item in items.items() if "armour" in item]
    games = [start_game(arena("resolve", ["post"], [suit]), seed=1) for suit in suits]
    assert [value(game, "armour") for game in games] == [1, 2, 3, 4, 5, 6]
    for name in ("hunting-bow", "sling"):
        game = start_game(arena("resolve", ["post"], [name]), seed=1)
        game.answer("post")
        assert "Archery" in game.question["options"][0]["roll"]


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_manual_lists_every_entry(rules):
    page = (ROOT / "docs" / "rules" / PAGES[rules]).read_text("utf-8")
    library = LIBRARIES[rules]
    assert [
        name for name in (*library["monsters"], *library["items"]) if f"`{name}`" not in page
    ] == []
