import json

import pytest

from tests.support import faults, game, named


def told(text):
    played = game(f'[scenes.start]\ntext = {json.dumps(text)}\nending = "victory"')
    return [
        (e["text"], [e["text"][start:stop] for start, stop, _ in e.get("spans", ())])
        for e in named(played.events, "narration")
    ]


@pytest.mark.parametrize(
    ("text", "shown", "stressed"),
    [
        ("A {'big' if false else ''} dog. {'Big.' if true else ''}", "A dog. Big.", []),
        ("{''} A {''} {''} *wet* dog {''}", "A wet dog", ["wet"]),
        ("A *{''}* dog, **so {''} wet** {''}.", "A dog, so wet.", ["so wet"]),
        ("A {'big '} *dog*{' barks'}", "A big dog barks", ["dog"]),
        ("Two.  Spaces {1} ... and a {''}.45", "Two.  Spaces 1 ... and a .45", []),
    ],
)
def test_an_expression_leaves_no_stray_space(text, shown, stressed):
    assert told(text) == [(shown, stressed)]


def test_a_paragraph_of_empty_expressions_is_not_told():
    assert told("{''} {''}") == []


def message(line):
    (fault,) = faults(f'[vars]\ns = ""\n[scenes.start]\n{line}\nending = "victory"')
    return fault.message


@pytest.mark.parametrize(
    "line",
    [
        "do = \"s = ask('Name?')\"",
        'do = "flee()"',
        'do = "deal(1)"',
        'next = "start"',
        'do = "s = game"',
    ],
)
def test_no_hint_points_to_a_word_that_does_something_else(line):
    assert "did you mean" not in message(line)


def test_no_verb_is_promised_for_a_name_that_has_none():
    assert "verb" not in message("do = \"name = 'Bob'\"")


@pytest.mark.parametrize(
    ("line", "meant"),
    [('do = "gvie(1)"', "give"), ('do = "s = visted(1)"', "visited"), ('txt = "A"', "text")],
)
def test_a_slip_still_gets_its_hint(line, meant):
    assert f"did you mean '{meant}'" in message(line)
