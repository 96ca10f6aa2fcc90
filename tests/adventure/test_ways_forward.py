"""A beginner's slip gets a message that says what to write."""

import json

import pytest

from tests.support import faults

GO = 'choices = [{ label = "Go" }]'
CHECK = 'skill = "notice", target = 1'
VARS = '[vars]\nmood = { start = "calm", values = ["calm", "angry"] }\nword = ""\nn = 0\n'


def messages(keys="", more="", **about):
    return [fault.message for fault in faults(f"{more}\n[scenes.start]\n{GO}\n{keys}", **about)]


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("{&Tick|Tock}", '{ cycle = ["a", "b"] }'),
        ("{~a|b}", '{ shuffle = ["a", "b"] }'),
        ("{~It's late|Dark}", '{ shuffle = ["a", "b"] }'),
        ("{First|Later on}", '{ sequence = ["a", "b"] }'),
        ("{!Once|Twice}", '{ sequence = ["a", "b", ""] }'),
        ("{n > 2: a|b}", '{ if = "condition", text = "a", else = "b" }'),
        ("{n: Some.}", '{ if = "condition", text = "a" }'),
        ("{n || n}", "write 'or' for '||'"),
        ("{'a: b|c' if m else ''}", "declare it in [vars]"),
    ],
)
def test_inks_varying_text_names_the_passage_that_does_it(text, cure):
    (message,) = messages(f"text = {json.dumps(text)}", VARS)
    assert message.endswith(cure)


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ('storylet.pool = "p"\nif = "true"', "it goes inside 'storylet'"),
        ('storylet.pool = "p"\nonce = true', "it goes inside 'storylet'"),
        ("once = true", "it goes inside 'choices' or 'storylet'"),
        ('skill = "notice"', "it goes inside 'check'"),
        (f"check = {{ {CHECK}, push = {{}} }}", "goes beside 'check', not inside it"),
        (f'check = {{ {CHECK} }}\npush.success.text = "A"', "goes beside 'push', not inside it"),
        (f"check = {{ {CHECK} }}\npush.cost = 1", "its keys are text, label, stakes and failure"),
        ('input = "What?"', "not a string; write input = { text = ... }"),
        ('storylet = "night"', "not a string; write storylet = { pool = ... }"),
        (
            f"check = {{ {CHECK} }}\npush = true",
            "write push = { text = ... }; its keys are text, label, stakes and failure",
        ),
    ],
)
def test_a_key_or_a_table_out_of_place(keys, cure):
    (message,) = messages(keys)
    assert message.endswith(cure)


def test_a_passage_lists_its_own_keys_and_not_those_of_its_scene():
    (message,) = messages('text = { text = "A", then = "B" }')
    assert "its keys are" in message and "shuffle" in message


@pytest.mark.parametrize(
    ("var", "meant"), [("value = 3", "start"), ('start = "a", value = ["a"]', "values")]
)
def test_a_stray_key_of_a_var(var, meant):
    assert messages(more=f"[vars]\na = {{ {var} }}") == [
        f"unknown key 'value' in [vars.a]; did you mean '{meant}'?"
    ]


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("mood = calm", "a string needs quotes: 'calm'"),
        ("n = 1 if angry == mood else 0", "a string needs quotes: 'angry'"),
        ("word = echo", "put it in quotes: 'echo'"),
        ("n = 1 if word == echo else 0", "put it in quotes: 'echo'"),
        ("n = echo", "declare it in [vars]"),
    ],
)
def test_a_string_without_its_quotes(line, cure):
    (message,) = messages(f'do = "{line}"', VARS)
    assert message.endswith(cure)


def test_an_event_of_other_rules_names_them():
    (message,) = messages(more='[triggers.t]\non = "cards_drawn"')
    assert "it belongs to the 'injury-deck' rules" in message


@pytest.mark.parametrize(
    "key", ['draw = "p"', GO, 'input.text = "Q"', 'push.label = "Again"', 'goto = "start"']
)
def test_a_fathach_consequence_refuses_what_it_would_never_run(key):
    dog = f"""[monsters.dog]
name = "Dog"
consequences = [{{ id = "bite", text = "Bitten", cost = 1, {key} }}]"""
    (message,) = messages(more=dog, rules="fathach")
    assert message.endswith("its keys are do, todo, id, text, cost and tags")
