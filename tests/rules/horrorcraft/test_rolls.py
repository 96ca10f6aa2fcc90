from itertools import product

import pytest

from engine.core.dice.pools import at_least, opposed, ways
from engine.rules.horrorcraft.pools import SCORES
from tests.support import game, named, odds, rolls, story, value

SAYS = "\n".join(f'{name}.text = "{name}"' for name in ("success", "failure", "critical"))


def trying(check, dice, says=SAYS, before="", **keys):
    body = f"""
[scenes.start]
do = [{before}]
[[scenes.start.choices]]
id = "try"
label = "Try"
check = {{ {check} }}
{says}
"""
    played = game(body, dice, **keys)
    chance = odds(played, "try")
    return played, played.answer("try"), chance


@pytest.mark.parametrize(
    ("dice", "successes", "criticals"),
    [("1 2 3", 0, 0), ("4 1 1", 1, 0), ("5 4 3", 2, 0), ("6 1 1", 3, 1), ("6 6 6", 9, 3)],
)
def test_a_4_or_5_is_one_success_and_a_6_is_three(dice, successes, criticals):
    played, _, _ = trying('skill = "lore", target = 1', dice)
    assert (value(played, "successes"), value(played, "criticals")) == (successes, criticals)


@pytest.mark.parametrize(
    ("dice", "target", "outcome"),
    [
        ("4 4 1", 3, "failure"),
        ("4 4 5", 3, "success"),
        ("6 1 1", 3, "critical"),
        ("6 1 1", 4, "failure"),
    ],
)
def test_a_check_passes_at_its_target_and_a_six_makes_it_critical(dice, target, outcome):
    _, events, _ = trying(f'skill = "lore", target = {target}', dice)
    assert story(events) == [outcome]


def test_critical_falls_back_to_success_and_a_missing_outcome_does_nothing():
    says = 'success.text = "success"'
    assert story(trying('skill = "lore", target = 1', "6 1 1", says)[1]) == ["success"]
    assert story(trying('skill = "lore", target = 1', "1 1 1", says)[1]) == []


def test_untrained_is_0_to_9_successes_with_a_mean_of_two_and_a_half():
    counts = ways(SCORES, 3)
    assert len(counts) == 10
    assert sum(total * count for total, count in enumerate(counts)) / 216 == 2.5


@pytest.mark.parametrize(
    ("check", "ada", "size", "why"),
    [
        ('skill = "lore"', "", 3, "untrained 3"),
        ('skill = "LORE"', "skills = { Lore = 5 }", 5, "skill 5"),
        ('skill = "lore", bonus = 2', "", 5, "untrained 3, +2 circumstances"),
        ('skill = "lore", bonus = "-1 - 8"', "", 1, "untrained 3, -9 circumstances, never below 1"),
        (
            'skill = "lore", bonus = 4',
            'flaws = [{ name = "Dim", tags = ["lore"] }]',
            1,
            "flaw: Dim",
        ),
        (
            'skill = "a", tags = ["Deep"]',
            'flaws = [{ name = "Wet", tags = "deep" }]',
            1,
            "flaw: Wet",
        ),
        (
            'skill = "a", tags = ["high"]',
            'flaws = [{ name = "Wet", tags = "deep" }]',
            3,
            "untrained 3",
        ),
    ],
)
def test_the_size_of_the_pool_and_why(check, ada, size, why):
    _, events, chance = trying(f"{check}, target = 2", "", ada=ada)
    [roll] = named(events, "dice_rolled")
    assert (len(roll["faces"]), roll["why"]) == (size, why)
    assert chance == at_least(SCORES, size, 2)


@pytest.mark.parametrize(
    ("check", "ada", "size", "says_so"),
    [
        ("mythos = true", "", 5, True),
        ("mythos = true, bonus = 1", "", 6, True),
        ("mythos = true", "skills = { lore = 6 }", 6, False),
        ("mythos = false", "", 3, False),
        ("mythos = true", 'flaws = [{ name = "Dim", tags = ["lore"] }]', 1, False),
    ],
)
def test_madness_is_the_pool_of_a_mythos_check_when_it_is_larger(check, ada, size, says_so):
    level_five = '"madden(10, resist=false)"'
    _, events, _ = trying(
        f'skill = "lore", target = 1, {check}', "1 " * 14, before=level_five, ada=ada
    )
    [roll] = named(events, "dice_rolled")
    assert (len(roll["faces"]), "Madness 5" in roll["why"]) == (size, says_so)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("4 4 1 | 5 1", "success"),
        ("6 1 1 | 5 5", "critical"),
        ("4 4 1 | 6 1", "failure"),
        ("4 1 1 | 5 1", "tie"),
    ],
)
def test_in_an_opposed_roll_the_character_rolls_first(dice, outcome):
    _, events, chance = trying('skill = "a", against = 2', dice, SAYS + '\ntie.text = "tie"')
    assert " | ".join(rolls(events)) == dice
    assert story(events) == [outcome]
    assert chance == opposed(SCORES, 3, 2)[0]


def test_a_tie_with_no_outcome_is_settled_at_even_odds_and_not_by_a_die():
    tries = [trying('skill = "a", against = 1', "4 1 1 5", seed=seed) for seed in range(200)]
    assert all(len(rolls(events)) == 2 for _, events, _ in tries)
    assert 75 < sum(story(events) == ["success"] for _, events, _ in tries) < 125
    wins, ties = opposed(SCORES, 3, 1)
    assert tries[0][2] == wins + ties / 2


def test_a_pool_of_no_dice_is_not_rolled():
    _, events, _ = trying('skill = "a", against = 0', "4 1 1")
    assert (rolls(events), story(events)) == (["4 1 1"], ["success"])


def test_the_odds_agree_with_counting_every_throw():
    throws = [(sum(throw[:3]), sum(throw[3:])) for throw in product(SCORES, repeat=5)]
    assert at_least(SCORES, 3, 4) == sum(ours >= 4 for ours, _ in throws) / 6**5
    wins, ties = sum(a > b for a, b in throws), sum(a == b for a, b in throws)
    assert opposed(SCORES, 3, 2) == (wins / 6**5, ties / 6**5)
