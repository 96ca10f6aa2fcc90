"""The deep check finds a fault that would stop a game, wherever it lies."""

import pytest

from tests.authoring.proof.searching import choice, counter, out, played, problems, searched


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
    return [route for _, _, route in problems(verdict)]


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
    ],
)
def test_a_divisor_always_matters(keys):
    assert faults(sums(keys)) == ["zero sum"]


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
def test_a_guarded_division_is_clean(keys):
    assert faults(sums(keys)) == []


def test_a_gauge_may_be_the_zero():
    assert faults(sums(', if = "10 // injury_ticks > 1"')) == [""]


@pytest.mark.parametrize(
    "keys",
    ['label = "{10 // n}"', ', if = "10 // n"', ', requires = "n > 5", locked = "{10 // n}"'],
)
def test_a_fault_in_what_is_offered_comes_before_it_is_picked(keys):
    assert faults(sums(keys)) == ["zero"]


def test_a_locked_reason_is_worked_out_only_while_the_choice_is_locked():
    assert faults(sums(', requires = "n == 0", locked = "{10 // n}"')) == []


def test_a_fault_in_a_tables_row_is_found():
    table = '[tables.loot]\nrows = ["rope", "{10 // n} coins"]'
    assert faults(sums(", do = \"say(table('loot'))\"", table)) == ["zero sum"]


THINGS = """
total = 0
[items.good]
name = "Good"
[clues.good]
name = "Good"
[characters.good]
name = "Good"
[tables.good]
rows = ["Good"]
"""


@pytest.mark.parametrize(
    ("good", "statement", "message"),
    [
        ("good", "give(n)", "there is no item 'bad'"),
        ("good", "discover(n)", "there is no clue 'bad'"),
        ("good", "join(n)", "there is no character 'bad'"),
        ("good", "say(table(n))", "there is no table 'bad'"),
        ("2d6", "total = roll(n)", "'bad' is not dice notation"),
    ],
)
def test_an_id_or_dice_in_a_var_are_a_fault_only_once_they_are_wrong(good, statement, message):
    ways = choice("try", f'do = "{statement}"'), out()
    assert problems(counter(f'"{good}"', *ways, more=THINGS)) == []
    spoil = choice("spoil", "do = \"n = 'bad'\"")
    (finding,) = played(counter(f'"{good}"', spoil, *ways, more=THINGS))
    assert finding.route == ("spoil", "try")
    assert message in finding.fault.message
