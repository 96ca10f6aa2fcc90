"""What `check` and `map` make of a mystery, and the example in its guide."""

import re

import pytest

from engine.authoring.maps.graph import graph_of
from tests.authoring.sound import checked
from tests.authoring.test_whole_format import is_valid
from tests.story.test_secrets import HOST, MYSTERY
from tests.support import ROOT, adventure, faults, source

CHECK = 'check = { skill = "luck", target = 1 }'
OTHER = '[[scenes.start.choices]]\nlabel = "Wait"\n'


def warned(choice, more=""):
    body = f"""{HOST}[scenes.start]\ntext = {{ if = "host == 'nurse'", text = "Starch." }}
    {OTHER}[[scenes.start.choices]]\nlabel = "Go"\n{choice}\n{more}"""
    return [(x.fault.code, x.fault.message) for x in checked(source(body)).findings]


def scene(name, way='goto = "start"'):
    return f"[scenes.{name}]\n{way}"


def only_if(name):
    return f'goto = [{{ if = "host == \'vicar\'", to = "{name}" }}]'


@pytest.mark.parametrize(
    ("choice", "more", "words"),
    [
        (CHECK.replace("}", ", bonus = \"2 if host == 'vicar' else 0\" }"), "", "its odds"),
        (CHECK.replace("}", ', bonus = [{ if = "his", by = 1 }] }'), "[derived]\nhis = \"host == 'vicar'\"", "its odds"),
        (f"{CHECK}\ndo = [{{ if = \"host == 'vicar'\", do = \"madden(1)\" }}]", "", "before the check"),
        ("id = \"stop-vicar\"\nif = \"host == 'vicar'\"", "", "choice 'stop-vicar'"),
        (only_if("vicar-flees"), scene("vicar-flees"), "scene 'vicar-flees'"),
        ("do = [{ if = \"host != 'miller'\", do = \"discover('vicar')\" }]", '[clues.vicar]\nname = "A"', "clue 'vicar'"),
    ],
)  # fmt: skip
def test_what_would_give_the_secret_away_is_a_warning(choice, more, words):
    [(code, message)] = warned(choice, more)
    assert code == "secret-shown" and words in message


@pytest.mark.parametrize(
    ("choice", "more"),
    [
        (f'{CHECK}\nsuccess.do = [{{ if = "host == \'vicar\'", do = "madden(1)" }}]', ""),
        ('id = "ask-vicar"\ngoto = "vicar"', scene("vicar")),
        (only_if("vicarage"), scene("vicarage")),
        (only_if("vicar-wins"), scene("vicar-wins", 'ending = "defeat"')),
        ('guess.host = "vicar"\nsuccess.goto = "vicar-falls"', scene("vicar-falls")),
    ],
)
def test_what_would_not_is_left_alone(choice, more):
    assert warned(choice, more) == []


def test_a_secret_that_nothing_depends_on_is_a_warning():
    [finding] = checked(source(f"{HOST}[scenes.start]\n{OTHER}")).findings
    assert "'host' is never read or guessed" in finding.fault.message


def test_a_test_can_fix_the_secrets():
    test = (
        '[tests.a]\nroute = ["accuse"]\nending = "won"\nsecrets = { host = "vicar", cure = "%s" }'
    )
    codes = [
        [x.fault.code for x in checked(source(MYSTERY + test % cure)).findings]
        for cure in ("salt", "fire")
    ]
    assert codes == [[], ["test"]]


def test_the_map_labels_a_guesses_outcomes():
    drawn = repr(graph_of(adventure(MYSTERY)))
    assert "Accuse: right guess" in drawn and "Accuse: wrong guess" in drawn


def test_the_schema_agrees_with_the_loader():
    assert is_valid(MYSTERY)
    for old, new in (("guess =", f"{CHECK}\nguess ="), ('host = "vicar" }', "host = 1 }")):
        assert faults(MYSTERY.replace(old, new)) and not is_valid(MYSTERY.replace(old, new))


def test_the_guides_mystery_is_proved_fair_and_would_not_be_with_a_careless_clue():
    page = (ROOT / "docs" / "mysteries.md").read_text("utf-8")
    text = "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    verdict = checked(text, deep=True)
    assert (verdict.findings, verdict.shortfall) == ([], "")
    careless = checked(text.replace("host != 'miller'", "host != 'nurse'"), deep=True)
    assert {"false-clue", "claim"} <= {finding.fault.code for finding in careless.findings}
