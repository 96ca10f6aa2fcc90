from itertools import product

import pytest

from engine.rules.blood_loss.bleeding import cost_of, most_survivable, turns_to_live
from tests.rules.wounds import fighting, hurting, sheet
from tests.support import named, value


def forecasts(events):
    return [event["text"] for event in named(events, "bleed_forecast")]


def test_the_arithmetic_agrees_with_counting_turn_by_turn():
    for stamina, bleed in product(range(1, 60), range(14)):
        lost = [sum(range(bleed, bleed - turns, -1)) for turns in range(bleed + 1)]
        death = next((turn for turn, so_far in enumerate(lost) if so_far >= stamina), 0)
        assert (cost_of(bleed), turns_to_live(stamina, bleed)) == (lost[-1], death)
        assert (bleed <= most_survivable(stamina)) == (not death)


@pytest.mark.parametrize(
    ("wound", "forecast"),
    [
        (
            "injure(9, resist=false, bleed=4)",
            "Untreated, Ada will bleed from 11 stamina to 1 in 4 turns, "
            "and then need 19 hours of rest to recover.",
        ),
        (
            "injure(10, resist=false, bleed=4)",
            "Untreated, Ada will bleed to death in 4 turns. "
            "Stopping 1 of the 4 bleed points would be enough.",
        ),
        (
            "injure(14, resist=false, bleed=5)",
            "Untreated, Ada will bleed to death in 2 turns. "
            "Stopping 3 of the 5 bleed points would be enough.",
        ),
        (
            "injure(19, resist=false, bleed=1)",
            "Untreated, Ada will bleed to death in 1 turn. Stopping it would be enough.",
        ),
    ],
)
def test_the_forecast_says_who_will_die_and_when_and_it_comes_true(wound, forecast):
    game = hurting("blood-loss", wound, bob="")
    assert forecasts(game.events) == [forecast] == [sheet(game)["Outlook"]]
    (foretold,) = named(game.events, "bleed_forecast")
    (lost,) = named(game.answer("continue"), "stamina_lost")
    assert (lost["stamina"], lost["turns"]) == (foretold["left"], foretold.get("dies_in", 4))
    assert value(game, "able('ada')") == ("dies_in" not in foretold)


def test_the_forecast_is_made_again_after_treatment():
    game = hurting("blood-loss", "injure(14, resist=false, bleed=3)", dice="6 1 1")
    assert forecasts(game.answer("treat")) == [
        "Ada is not bleeding, has 6 stamina, and needs 14 hours of rest to recover."
    ]


def test_the_sheet_counts_the_rounds_left_in_a_fight():
    game = fighting("blood-loss", "4 4 1 1 1", monster="bleed = 4")
    game.answer("stand")
    page = sheet(game)
    assert (page["Stamina"], page["Bleed"]) == ("14 of 20", "4")
    assert page["In this fight"].startswith("bleeds to death in 4 rounds")


def test_an_enormous_wound_is_worked_out_at_once():
    game = hurting("blood-loss", *["injure(0, bleed=1000000000000000)"] * 2)
    assert named(game.events, "bleed_forecast")[0]["dies_in"] == 1
    game.answer("continue")
    assert game.ending == "fate:dead"
