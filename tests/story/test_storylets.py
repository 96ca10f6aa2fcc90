"""Pools of scenes, drawn and offered."""

from collections import Counter

import pytest

from tests.support import faults, game, options, story

NIGHT = '[vars]\noil = 5\n[scenes.start]\nchoices = [{ label = "Wait", draw = "night" }]\n'


def storylets(**terms):
    scene = '[scenes.{0}]\ntext = "{0}"\nreturn = true\nstorylet = {{ pool = "night", {1} }}\n'
    return "".join(scene.format(name, keys) for name, keys in terms.items())


def drawn(body, times, seed=1):
    played = game(NIGHT + body, seed=seed)
    return "".join("".join(story(played.answer("wait"))) or "-" for _ in range(times))


def test_priority_comes_first_and_with_none_left_nothing_happens():
    body = storylets(a="once = true", b="once = true, priority = 1", c='if = "oil < 3"')
    assert drawn(body, 4) == "ba--"


def test_the_least_seen_comes_before_any_weight():
    order = drawn(storylets(a="weight = 50", b="", c=""), 9)
    assert all(sorted(order[at : at + 3]) == ["a", "b", "c"] for at in (0, 3, 6))


def test_equals_are_drawn_by_weight_from_the_seed():
    body = storylets(a="weight = 3", b="")
    assert 60 <= Counter(drawn(body, 1, seed) for seed in range(100))["a"] <= 88


def test_an_offer_adds_a_choice_for_each_open_storylet_with_a_label():
    pool = storylets(a='label = "A", once = true', b='label = "B", if = "oil < 3"', c="")
    played = game(NIGHT + 'offer = "night"\n' + pool)
    assert options(played) == ["wait", "a"]
    assert story(played.answer("a")) == ["a"]
    assert options(played) == ["wait"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (NIGHT, "the pool 'night' has no scenes; give one storylet"),
        (NIGHT + 'offer = "nihgt"\n' + storylets(a=""), "did you mean 'night'?"),
        (NIGHT + 'offer = "night"\n' + storylets(a=""), "has a 'label'"),
        (NIGHT + storylets(a="") + 'draw = "night"', "cannot be recursive"),
        (NIGHT + 'draw = "night"\ncall = "a"\n' + storylets(a=""), "takes the place of 'call'"),
    ],
)
def test_a_misused_pool_is_an_error(body, message):
    [fault] = faults(body)
    assert message in fault.message


def test_a_condition_that_once_takes_over_a_limit_is_refused():
    body = f"""
    [scenes.start]
    draw = "night"
    ending = "victory"
    [scenes.gull]
    storylet = {{ pool = "night", once = true, if = "{" or ".join(["true"] * 250)}" }}
    return = true
    """
    [fault] = faults(body)
    assert fault.code == "limit" and "'once'" in fault.message
