"""Where cards come from: species, parts, equipment and skills."""

from collections import Counter

import pytest

from engine.rules.injury_deck.piles import cards_left
from tests.rules.wounds import KNIGHT, SYSTEMS, hurting, sheet, told
from tests.support import faults, named, options, value

# Draws every card, so that any can be kept.
BLOW = "injure(1, resist=false, draw=99)"
RULES = ["horrorcraft", "injury-deck"]


def stocked(*statements, **keys):
    return hurting("injury-deck", *statements, about="library = true", **keys)


def left(game):
    return Counter({card.id: n for card, n in cards_left(game.play, game.play.actor).items()})


HUMAN = Counter(lucky=6, leg=3, arm=3, hit=8)
SHIELD = Counter({"block": 5, "shield-breaks": 1})


def test_parts_of_flesh_add_up_to_a_human():
    parts = [f"flesh-{part}" for part in ("head", "torso", "arm", "arm", "leg", "leg")]
    assert left(stocked(ada=f"decks = {parts}")) == HUMAN


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("deck", "cards"),
    [
        ("beast", Counter(lucky=3, hide=4, leg=5, jaw=1, hit=7)),
        ("cyborg", Counter(plating=12, optics=2, servo=2, piston=2, hit=4, rupture=2)),
    ],
)
def test_decks_differ_by_species(system, deck, cards):
    assert left(stocked(ada=f'decks = ["{deck}"]', system=system)) == cards


def test_an_adventures_own_human_deck_wins():
    assert left(hurting("injury-deck", more="[decks.human]\ncards = { hit = 2 }")) == {"hit": 2}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_shield_blocks_until_it_breaks_and_takes_its_cards_from_the_discards(system):
    game = stocked(BLOW, BLOW, ada='items = ["shield"]', system=system)
    assert left(game) == HUMAN + SHIELD
    game.answer("block")
    game.answer("shield-breaks")
    assert (value(game, "has('shield')"), value(game, "hp"), left(game)) == (False, 5, HUMAN)
    assert sheet(game)["Cards kept"] == "Block 1, Shield breaks 1"
    assert "Shield: 4 cards out of Ada's deck." in told(game)


def test_an_item_takes_back_only_its_own_cards():
    charm = '[items.charm]\nname = "Charm"\ncards = { lucky = 2 }'
    game = stocked("give('charm')", BLOW, "lose('charm')", more=charm)
    assert left(game)["lucky"] == 8
    game.answer("hit")
    assert left(game) == HUMAN - Counter(hit=1)


def test_a_spare_shield_adds_nothing_until_the_first_is_gone():
    game = stocked("give('shield', 2)", BLOW, BLOW)
    assert left(game) == HUMAN + SHIELD
    game.answer("block")
    game.answer("shield-breaks")
    assert (value(game, "count('shield')"), left(game)) == (1, HUMAN + SHIELD)
    assert sheet(game)["To draw"] == "Block 5, Shield breaks 1"


def test_it_is_the_victims_shield_that_breaks():
    shield = 'items = ["shield"]'
    game = stocked("injure(1, resist=false, draw=99, who='bob')", ada=shield, bob=shield)
    game.answer("shield-breaks")
    assert [event["who"] for event in named(game.events, "item_lost")] == ["bob"]


@pytest.mark.parametrize(
    ("system", "ada", "skill", "dodges"),
    [
        ("horrorcraft", "skills = { athletics = 4 }", "Athletics", 2),
        ("horrorcraft", "skills = { athletics = 3 }", "athletics", 0),
        ("resolve", "", "melee", 2),
        ("resolve", "", "athletics", 0),
    ],
)
def test_a_skill_adds_cards(system, ada, skill, dodges):
    more = f'[decks.nimble]\nskill = "{skill}"\ncards = {{ dodge = 2 }}'
    assert left(stocked(system=system, ada=ada, more=more)) == HUMAN + Counter(dodge=dodges)


@pytest.mark.parametrize(
    ("item", "card", "deck"),
    [
        ("bandage", "hit", "human"),
        ("splint", "leg", "human"),
        ("arm-sling", "arm", "human"),
        ("spares", "servo", "cyborg"),
    ],
)
def test_gear_is_offered_only_to_whoever_needs_it_and_undoes_the_wound(item, card, deck):
    hurt = "injure(1, resist=false, draw=99, who='bob')"
    game = stocked(f"give('{item}', 2)", hurt, bob=f'decks = ["{deck}"]')
    game.answer(card)
    game.answer(f"use {item}")
    assert (options(game), value(game, f"count('{item}')")) == (["wait"], 1)


def test_a_discarded_wound_can_be_drawn_again():
    game = stocked(BLOW, "discard('leg')", "discard('leg')")
    game.answer("leg")
    assert (left(game), value(game, "penalty('movement')")) == (HUMAN, 0)


def test_resolves_larger_hit_points_are_capped():
    assert value(hurting("injury-deck", system="resolve", ada="hp = 12"), "max_hp") == 5


@pytest.mark.parametrize(
    ("keys", "body", "message"),
    [
        ({"ada": "hp = 6"}, "", "at most 5 hit points"),
        ({"ada": "hp = 0"}, "", "at least 1"),
        ({"ada": 'decks = ["humen"]'}, "", "did you mean 'human'?"),
        ({"ada": 'decks = ["beast"]'}, "", "no deck 'beast'"),
        ({}, "[decks.own]\ncards = { hitt = 1 }", "did you mean 'hit'?"),
        ({}, "[decks.own]\ncards = { hit = -1 }", "at least 0"),
        ({}, '[decks.own]\nparts = ["own"]', "is made of parts"),
        ({}, "[cards.7]", "number of an option"),
        ({"ada": "stamina = 9"}, "", "belongs to the 'blood-loss' rules"),
        ({"rules": "horrorcraft", "ada": 'decks = ["human"]'}, "", "the 'injury-deck' rules"),
        ({"rules": "injury-deck"}, "", "only a wound module"),
        ({"rules": ["fathach", "injury-deck"]}, "", "do not go together"),
        ({"rules": ["resolve", "injury-deck", "blood-loss"], "ada": KNIGHT}, "", "choose one"),
    ],
)
def test_what_makes_no_sense_is_refused_at_its_line(keys, body, message):
    (fault,) = faults(f'{body}\n[scenes.start]\nending = "victory"', **{"rules": RULES} | keys)
    assert message in fault.message
    assert fault.line
