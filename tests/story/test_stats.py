"""Bounded and shown vars, and derived names."""

import pytest

from engine import FileFault
from tests.support import doing, faults, game, named, story, value

VARS = """
[vars]
oil = { start = 8, min = 0, max = 10, name = "Lamp oil" }
mood = { start = "calm", values = ["calm", "angry"] }
dread = { start = 0, name = "Dread", if = "oil < 5" }
[derived]
dark = "oil == 0 and not has('candle')"
gloom = "1 if dark else 0"
[items.candle]
name = "Candle"
"""
END = '\n[scenes.start]\nending = "victory"\n'


def changes(played):
    return [(event["var"], event["value"]) for event in named(played.events, "stat_changed")]


def test_a_number_is_held_within_its_bounds_and_each_change_is_told():
    played = doing("oil += 9", "oil += 1", "oil -= 20", more=VARS)
    assert changes(played) == [("oil", 10), ("oil", 0)]
    assert named(played.events, "stat_changed")[0]["text"] == "Lamp oil: 10 (was 8)."


def test_a_stat_is_not_told_while_it_is_hidden():
    played = doing("dread += 1", "oil = 4", "dread += 1", "mood = 'angry'", more=VARS)
    assert changes(played) == [("oil", 4), ("dread", 2)]


def test_a_reaction_hears_a_hidden_stat():
    trigger = """[triggers.t]
on = "stat_changed"
if = "event.var == 'dread'"
text = "Now {event.value}."
"""
    assert story(doing("dread += 3", more=VARS + trigger).events) == ["Now 3."]


def test_a_derived_name_follows_what_it_is_made_of():
    assert value(doing("oil = 0", more=VARS), "gloom") == 1
    assert value(doing("oil = 0", "give('candle')", more=VARS), "gloom") == 0


def test_a_value_that_is_worked_out_in_play_must_be_listed_too():
    with pytest.raises(FileFault, match="'sly' is not one of the values of `mood`"):
        doing("mood = table('t')", more=VARS + '[tables.t]\nrows = ["sly"]')


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mood = 'angy'", "did you mean 'angry'?"),
        ("mood = 'calm' if oil else 'x'", "it can be 'calm' or 'angry'"),
        ("oil = 1 if 'clam' != mood else 2", "did you mean 'calm'?"),
        ("dark = true", "'dark' is a derived name, so it is read-only"),
        ("oil = dark", "is true or false, but a number is needed"),
    ],
)
def test_a_misuse_is_an_error_at_its_line(line, message):
    [fault] = faults(f'[scenes.start]\nending = "victory"\ndo = ["{line}"]\n{VARS}')
    assert message in fault.message
    assert fault.line == 13


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("[vars]\na = { start = 3, max = 2 }", "within 'min' and 'max'"),
        ("[vars]\na = { start = 3, min = 4, max = 2 }", "'max' is below 'min'"),
        ('[vars]\na = { start = "x", min = 0 }', "'min' is for a number"),
        ('[vars]\na = { start = "x", values = ["y"] }', "not one of the 'values'"),
        ('[vars]\na = { start = 1, if = "true" }', "only one with a 'name'"),
        ("[vars]\na = { min = 1 }", "needs 'start'"),
        ('[vars]\na = 1\n[derived]\na = "2"', "defined twice"),
        ('[derived]\na = "a + 1"', "a -> a"),
        ('[derived]\na = "b"\nb = "c"\nc = "not a"', "defined by each other"),
        ("[derived]\na = \"roll('1d6')\"", "never roll"),
        ('[derived]\na = "oill"\nb = "a"', "unknown name 'oill'"),
    ],
)
def test_a_bad_definition_is_one_error(body, message):
    [fault] = faults(body + END)
    assert message in fault.message


def test_derived_names_cannot_double_without_limit():
    names = "\n".join(f'd{n + 1} = "d{n} + d{n}"' for n in range(45))
    assert {fault.code for fault in faults(f'[derived]\nd0 = "1"\n{names}{END}')} == {"limit"}


def test_a_derived_name_may_be_spelt_like_a_function():
    played = game(
        '[derived]\ncount = "2"\n[scenes.start]\ntext = "{max(count, 1)}"\nending = "victory"'
    )
    assert story(played.events) == ["2"]
