import tomllib

import pytest
from jsonschema import Draft7Validator

from engine.authoring.schema import adventure_schema
from tests.support import adventure, faults, source

STORY = """
[tables.t]
rows = ["a"]
[scenes.start]
choices = [{ label = "Go", goto = "outside" }]
[scenes.outside]
ending = "victory"
"""
TEST = "[tests.t]\nroute = ['go']\n"


def test_an_adventure_need_have_neither():
    book = adventure(STORY).book
    assert (book.tests, book.claims) == ({}, {})


@pytest.mark.parametrize(
    "dice", ["[6, 4, 1]", '"6 4 1"', '"6,4, 1"', '"""\n6 4\n1"""', '["6 4", 1]']
)
def test_dice_are_a_list_or_a_string_and_the_schema_agrees(dice):
    body = f"{STORY}[tests.t]\nroute = ['go', 2]\ndice = {dice}"
    loaded = adventure(body)
    assert (loaded.book.tests["t"].dice, loaded.book.tests["t"].route) == ([6, 4, 1], ("go", "2"))
    schema = adventure_schema(loaded.rules.modules[1:])
    Draft7Validator(schema).validate(tomllib.loads(source(body)))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (TEST + "ending = 'outsde'", "did you mean 'outside'?"),
        (TEST + "character = 'adda'", "did you mean 'ada'?"),
        (TEST + "expects = 'true'", "unknown key 'expects' in [tests.t]; did you mean 'expect'?"),
        (TEST + "expect = \"roll('1d6') > 3\"", "roll"),
        (TEST + "expect = \"chosen('start.og')\"", "there is no choice 'start.og'"),
        (TEST + "dice = '6 x'", "'x' is not a face of a die"),
        (TEST + "dice = [0]", "'0' is not a face of a die"),
        (TEST + "dice = [[6, 4], [1]]", "'dice' must be faces, such as [6, 4, 1]"),
        (TEST + "dice = true", "'dice' must be faces"),
        ("[tests.t]\nroute = []", "this tests nothing"),
        ("[tests.t]\nroute = [true]", "each entry of 'route' must be a string"),
        ("[tests.t]", "[tests.t] needs 'route'"),
        ("[claims.c]", "[claims.c] needs 'always'"),
        ("[claims.c]\nalways = true\nat = 'outsde'", "did you mean 'outside'?"),
        ("[claims.c]\nalways = \"roll('1d6') > 0\"", "roll"),
        ("[claims.c]\nalways = \"table('t') == 'a'\"", "table"),
        ("[claims.c]\nalways = 'madnes < 3'", "did you mean 'madness'?"),
    ],
)
def test_a_mistake_is_refused_at_its_line(written, message):
    [fault] = faults(STORY + written)
    assert message in fault.message
    assert fault.line == len(source(STORY + written).splitlines())
