"""The deep check finds a division by zero, even where the result matters to nothing."""

import pytest

from tests.authoring.sound import errors, searched

pytestmark = pytest.mark.usefixtures("few_games")


def sums(keys="", more="", n=1):
    return searched(f"""
    [vars]
    n = {n}
    m = 0
    [scenes.end]
    ending = "victory"
    [scenes.start]
    choices = [
        {{ id = "sum", {"" if "label" in keys else 'label = "sum"'}{keys} }},
        {{ label = "zero", do = "n = 0" }},
        {{ label = "leave", goto = "end" }},
    ]
    {more}""")


def faults(verdict):
    messages = [f.fault.message for f in verdict.findings if f.fault.severity == "error"]
    assert all("divides by zero" in message for message in messages)
    return [route for _, _, route in errors(verdict)]


@pytest.mark.parametrize(
    "keys",
    [
        ', check = { skill = "luck", target = 1, bonus = "2 // n" }',
        ', check = { skill = "luck", target = "2 % n" }',
        ', check = { skill = "luck", target = 1 }, failure.do = "m = 1 // n"',
        ', do = "m += 10 // n"',
        ', do = "heal(10 // n)"',
        ', do = [{ if = "10 // n > 1", do = "m = 1" }]',
        ", do = \"say('{10 // n}')\"",
        ', text = "{10 // n}"',
        ', text = [{ if = "10 // n", text = "Some." }]',
        'label = "{10 // n}"',
    ],
)
def test_a_divisor_always_matters(keys):
    verdict = sums(keys)
    assert faults(verdict) == ["zero sum"]
    assert [f.fault.line for f in verdict.findings if f.route] == [
        sums(', do = "m = 1 // n"').findings[-1].fault.line
    ]


def test_also_in_a_trigger_or_an_item_that_does_nothing():
    assert faults(sums(more='[triggers.t]\nif = "10 // n > 99"\ntext = "Boo."')) == ["zero"]
    pin = '[items.pin]\nname = "pin"\nuse.do = "m = 1 // n"'
    assert faults(sums(", once = true, do = \"give('pin')\"", pin, n=0)) == ["sum use pin"]


@pytest.mark.parametrize(
    "keys",
    [
        ', do = "m += 10 // n if n else 0"',
        ', do = [{ if = "n != 0 and 10 // n > 1", do = "m += 1" }]',
        ', do = [{ if = "0 < n < 10 // n", do = "m += 1" }]',
        ', do = [{ if = "n", do = "m += 10 // n" }]',
        ', text = [{ if = "n", text = "{10 // n}" }]',
        ', do = ["m += 1", "m = m // 2 + m // madness + m % roll(\'1d6\')"]',
    ],
)
def test_a_guarded_division_is_clean_and_its_result_is_not_followed(keys):
    assert faults(sums(keys)) == []


def test_a_gauge_may_be_the_zero():
    assert faults(sums(', if = "10 // injury_ticks > 1"')) == [""]
