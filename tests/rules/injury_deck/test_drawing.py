import json
import random
from collections import Counter
from math import sqrt

import pytest

from engine.session.shelf import load_adventure
from engine.story.director import play_out
from engine.story.play import Play
from engine.story.setup import Setup
from tests.rules.wounds import SYSTEMS, hurting, sheet, told
from tests.support import ROOT, named, options, rolls, value

BLOW = "injure(1, resist=false)"


def dealt(cards, *statements, ada="", more="", **keys):
    more = f"[decks.own]\ncards = {{ {cards} }}\n{more}"
    return hurting("injury-deck", *statements, ada=f'decks = ["own"]\n{ada}', more=more, **keys)


def hands(game):
    return [event.get("cards") for event in named(game.events, "cards_drawn")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_has_five_hit_points_and_the_human_deck(system):
    game = hurting("injury-deck", system=system)
    assert sheet(game)["HP"] == "5 of 5"
    assert sheet(game)["To draw"] == "Lucky escape 6, Leg wound 3, Arm wound 3, Hit 8"


def test_the_hand_shrinks_with_the_hit_points_and_none_is_death():
    game = dealt("hit = 20", *[BLOW] * 6)
    for _ in range(5):
        game.answer("hit")
    assert [len(hand) for hand in hands(game)] == [5, 4, 3, 2, 1]
    assert game.ending == "fate:dead"


@pytest.mark.parametrize(("draw", "cards"), [(2, 7), (-2, 3), (-4, 1), (-5, 1), (-99, 1), (99, 9)])
def test_a_draw_is_at_least_one_card_and_at_most_all_there_are(draw, cards):
    assert hands(dealt("hit = 9", f"injure(1, resist=false, draw={draw})")) == [["hit"] * cards]


def test_each_kind_drawn_is_one_option_that_says_what_it_does():
    game = dealt("lucky = 2, leg = 1, hit = 2", BLOW)
    assert game.question["kind"] == "card"
    assert {option["id"]: option["detail"] for option in game.question["options"]} == {
        "lucky": "No harm. 1 more left.",
        "leg": "-1 movement. The last one.",
        "hit": "-1 hit point. 1 more left.",
    }
    (drawn,) = named(game.events, "cards_drawn")
    assert dict(zip(drawn["cards"], drawn["names"], strict=True))["leg"] == "Leg wound"


def test_the_question_comes_for_one_card_and_warns_of_death():
    (option,) = dealt("hit = 1", BLOW, ada="hp = 1").question["options"]
    assert option["detail"] == "-1 hit point. Fatal. The last one."


def test_a_careful_player_prefers_luck_to_a_limp_and_a_limp_to_a_hit():
    asked = dealt("lucky = 1, leg = 1, hit = 1", BLOW).asked
    assert [o.id for o in sorted(asked.options, key=lambda o: o.worth)] == ["hit", "leg", "lucky"]


def test_a_kept_card_never_comes_back_even_if_it_did_nothing():
    game = dealt("lucky = 1, hit = 2", BLOW, BLOW)
    game.answer("lucky")
    assert hands(game)[1] == ["hit", "hit"]
    assert value(game, "kept('lucky')") == 1
    assert (sheet(game)["Cards kept"], sheet(game)["In hand"]) == ("Lucky escape 1", "Hit 2")


@pytest.mark.parametrize("seed", range(8))
def test_the_deck_is_used_up_before_the_discards_are_shuffled_in_mid_draw(seed):
    cards = "".join(f"[cards.{name}]\n" for name in "abcd")
    game = dealt("a = 1, b = 1, c = 1, d = 1", BLOW, BLOW, ada="hp = 3", more=cards, seed=seed)
    game.answer(1)
    first, second = hands(game)
    assert second[0] not in first
    assert sorted(second[1:]) == sorted(first[1:])
    assert [event["shuffled"] for event in named(game.events, "cards_drawn")] == [False, True]


def test_with_no_card_left_a_blow_costs_one_hit_point():
    game = dealt("lucky = 1", BLOW, "injure(9, resist=false)")
    game.answer("lucky")
    assert (value(game, "hp"), options(game)) == (4, ["wait"])


def test_a_blow_is_one_draw_however_much_gets_through():
    game = dealt("hit = 9", "injure(40)", dice="4 1 1")
    game.answer("hit")
    assert (value(game, "hp"), value(game, "injury"), rolls(game.events)) == (4, 1, ["4 1 1"])


@pytest.mark.parametrize(("amount", "draws"), [(0, 0), (2, 0), (3, 1)])
@pytest.mark.parametrize(
    "keys", [{"dice": "4 5 1"}, {"system": "resolve", "ada": 'armour = "brigandine"'}]
)
def test_toughness_or_armour_comes_first(keys, amount, draws):
    assert len(hands(dealt("hit = 9", f"injure({amount})", **keys))) == draws


def test_the_mind_is_left_alone():
    game = dealt("hit = 9", "madden(1, resist=false)", dice="1 1")
    assert (value(game, "madness"), hands(game)) == (2, [])


def test_each_character_has_their_own_deck():
    game = dealt("lucky = 1", "injure(1, resist=false, who='all')", bob='decks = ["own"]')
    game.answer("lucky")
    assert game.question["text"].startswith("Which card does Bob keep?")
    assert hands(game) == [["lucky"], ["lucky"]]


def test_a_cards_do_concerns_its_victim():
    more = '[vars]\nvictim = ""\n[cards.torn-coat]\nhp = -2\ndo = ["victim = name"]'
    hurt = "injure(1, resist=false, who='bob')"
    game = dealt("torn-coat = 1", hurt, bob='decks = ["own"]', more=more)
    game.answer("torn-coat")
    assert (value(game, "victim"), value(game, "hp")) == ("Bob", 5)
    assert {"Bob keeps: Torn coat.", "Bob loses 2 hit points, and has 3 left."} <= {*told(game)}


def test_healing_stops_at_the_starting_hit_points_and_leaves_the_cards():
    game = dealt("hit = 9", BLOW, "heal(-1)", "heal(9)", ada="hp = 3")
    game.answer("hit")
    assert (value(game, "hp"), value(game, "max_hp"), value(game, "kept('hit')")) == (3, 3, 1)


def test_the_dead_are_not_healed_but_can_be_revived_with_one_hit_point():
    blow, heal = "injure(1, resist=false, who='ada')", "heal(2, who='all')"
    game = dealt("hit = 9", blow, blow, heal, "revive(who='ada')", ada="hp = 1", bob="")
    game.answer("hit")
    assert (value(game, "actor"), value(game, "hp"), len(hands(game))) == ("ada", 1, 1)


def test_undo_deals_the_same_hand_again():
    game = hurting("injury-deck", BLOW, BLOW)
    first = game.answer(1)
    game.undo()
    assert game.answer(1) == first


@pytest.mark.parametrize(
    ("cards", "hp", "chance"),
    [("lucky = 1, hit = 3", 2, "50%"), ("lucky = 1, hit = 3", 4, "0%"), ("hit = 1", 5, "100%")],
)
def test_the_sheet_gives_the_chance_of_a_hand_with_no_way_out(cards, hp, chance):
    assert sheet(dealt(cards, ada=f"hp = {hp}"))["Next draw"].startswith(f"{chance} that")


class AtRandom(random.Random):
    wants_odds = False

    def checkpoint(self, state):
        pass

    def choose(self, question):
        return self.choice(question.options)


@pytest.mark.slow
def test_random_play_of_the_corridor_of_blades_gives_the_calculated_shares():
    examples, runs, endings = ROOT / "tests" / "examples", 2500, Counter()
    corridor, driver = load_adventure(examples / "blade-corridor.toml"), AtRandom(0)
    for seed in range(runs):
        setup = Setup(seed=seed)
        play = Play(corridor, setup.first_state(corridor), driver)
        play_out(play, setup)
        endings[play.state.ending] += 1
    expected = json.loads((examples / "expected.json").read_text())["blade-corridor"]
    assert endings.keys() == expected.keys()
    for ending, share in expected.items():
        assert abs(endings[ending] / runs - share) < 3.5 * sqrt(share * (1 - share) / runs)


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ('choices = [{ label = "Duck" }, { label = "Dive" }]', "choice"),
        ('input.text = "Last words?"', "input"),
    ],
)
def test_a_card_that_only_asks_something_still_runs(keys, kind):
    game = dealt("odd = 9", BLOW, more=f"[cards.odd]\n{keys}")
    assert game.question["options"][0]["detail"].startswith("Something else happens.")
    game.answer("odd")
    assert game.question["kind"] == kind
    assert options(game) == ["duck", "dive"] * (kind == "choice")
