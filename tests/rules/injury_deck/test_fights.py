"""The deck with each rule system: penalties, monsters and treatment."""

import pytest

from tests.rules.wounds import CHARACTER, fighting, told
from tests.support import game as any_game
from tests.support import named, odds, options, story, value

SPECIAL = 'special = { name = "Bite", text = "It bites." }'
# In Resolve, Ada wins the initiative and the thing then hits her.
HIT = "20 1 20"


def struck(dice, system="horrorcraft", monster="draw = 99", **keys):
    game = fighting("injury-deck", dice, system, monster=monster, **keys)
    game.answer("stand")
    return game


def roll_for(game, option):
    return next(each["roll"] for each in game.question["options"] if each["id"] == option)


def test_horrorcraft_loses_dice_to_wounds_and_they_add_up():
    game = struck("4 1 1 1 1 " * 3, ada="skills = { brawling = 5 }")
    for answer in ("arm", "stand", "arm", "stand", "leg"):
        game.answer(answer)
    assert "Brawling, 3 dice (skill 5, -2 Arm wound)" in roll_for(game, "attack")
    assert "Athletics, 2 dice (untrained 3, -1 Leg wound)" in roll_for(game, "flee")
    assert value(game, "penalty('strength')") == 2
    assert "Ada keeps: Arm wound (now -2 strength)." in told(game)


def test_an_arm_wound_does_not_spoil_a_shot():
    gun = '[items.gun]\nname = "Gun"\ncapacity = 1'
    game = struck("4 1 1 1 1", ada='items = ["gun"]', more=gun)
    game.answer("arm")
    assert "5 dice" in roll_for(game, "aim gun")


@pytest.mark.parametrize(("card", "attack", "flee"), [("arm", 0.6, 0.55), ("leg", 0.65, 0.5)])
def test_resolve_takes_the_penalty_off_the_d20(card, attack, flee):
    game = struck(f"{HIT} 1", "resolve")
    game.answer(card)
    assert (odds(game, "attack"), odds(game, "flee")) == (attack, flee)


@pytest.mark.parametrize(
    ("system", "check", "chances"),
    [
        ("horrorcraft", 'skill = "climb", target = 1', (0.75, 0.875)),
        ("resolve", 'skill = "athletics", target = 10', (0.5, 0.55)),
    ],
)
def test_a_penalty_counts_against_checks_with_its_tag(system, check, chances):
    body = f"""
[scenes.start]
do = ["injure(1, resist=false, draw=99)"]
choices = [
  {{ label = "Tagged", check = {{ {check}, tags = ["movement"] }} }},
  {{ label = "Plain", check = {{ {check} }} }},
]"""
    game = any_game(body, rules=[system, "injury-deck"], ada=CHARACTER[system])
    game.answer("leg")
    assert (odds(game, "tagged"), odds(game, "plain")) == chances


def test_a_monsters_draw_changes_the_hand():
    (drawn,) = named(struck("4 1 1 1 1", monster="draw = -2").events, "cards_drawn")
    assert len(drawn["cards"]) == 3
    assert "(5 hit points, -2 for this blow)" in drawn["text"]


@pytest.mark.parametrize(
    ("system", "dice", "fires"),
    [
        ("horrorcraft", "6 1 | 1 1 1", True),
        ("horrorcraft", "5 5 | 1 1 1", False),
        ("horrorcraft", "6 1 | 6 1 1", False),
        ("resolve", f"{HIT} 6", True),
        ("resolve", f"{HIT} 5", False),
    ],
)
def test_a_special_fires_when_an_attack_that_wounds_shows_a_six(system, dice, fires):
    game = struck(dice, system, SPECIAL)
    if game.question["kind"] == "card":
        game.answer(1)
    assert ("It bites." in story(game.events)) == fires


@pytest.mark.parametrize(("most", "bloodied"), [(3, False), (2, True)])
def test_bloodied_reads_the_decks_hit_points(most, bloodied):
    game = struck(f"{HIT} 1", "resolve", ada=f"hp = {most}")
    game.answer("hit")
    assert value(game, "bloodied") == bloodied


@pytest.mark.parametrize(
    ("system", "dice"), [("horrorcraft", "4 1 1 1 1 | 4 1 1"), ("resolve", f"{HIT} 1 | 20 3")]
)
def test_treatment_restores_hit_points(system, dice):
    game = struck(dice, system)
    game.answer("hit")
    game.answer("finish")
    assert value(game, "hp") == 4
    game.answer("treat")
    assert (value(game, "hp"), options(game)) == (5, ["continue"])


def test_a_skill_bought_in_play_brings_its_cards():
    more = '[decks.nimble]\nskill = "athletics"\ncards = { lucky = 2 }'
    game = fighting("injury-deck", "", ada="xp = 3", more=more)
    for answer in ("finish", "spend-xp", "raise athletics"):
        game.answer(answer)
    assert game.turns[-1].gauges["Ada"]["Deck"] == 22
