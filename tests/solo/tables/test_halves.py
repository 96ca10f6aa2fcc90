"""Tables that are printed in parts, side by side."""

import pytest

from engine.solo.tables import parse_tables
from tests.solo.tables.reading import refusal, results, warnings

SIX = ["Rain", "Hail", "Snow", "Fog", "Sun", "Wind"]
HALVES = "1 Rain   4 Fog\n2 Hail   5 Sun\n3 Snow   6 Wind"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", f"d6 Weather\n{HALVES}"),
        ("a.txt", f"Sky\nd6 Weather   d6 Weather\n{HALVES}"),
        ("a.txt", HALVES),
        ("a.md", f"# Sky\n\nd6 Weather\n{HALVES}"),
        ("a.txt", "d6 Weather\n1 Rain 4 Fog\n2 Hail 5 Sun\n3 Snow 6 Wind"),
        ("a.txt", "1. Rain\t4. Fog\n2. Hail\t5. Sun\n3. Snow\t6. Wind"),
        ("a.txt", "1 Rain   2 Hail\n3 Snow   4 Fog\n5 Sun   6 Wind"),
        ("a.txt", "d6\n1 Rain   3 Snow   5 Sun\n2 Hail   4 Fog   6 Wind"),
        ("a.txt", "d6\n1 Rain   5 Sun\n2 Hail   6 Wind\n3 Snow\n4 Fog"),
        ("a.txt", "d6\tSky\n1\tRain\t4\tFog\n2\tHail\t5\tSun\n3\tSnow\t6\tWind"),
        ("a.csv", "1,Rain,4,Fog\n2,Hail,5,Sun\n3,Snow,6,Wind"),
    ],
)
def test_the_parts_roll_as_the_table_in_one_column_does(file, text):
    column = "".join(f"{number} {sky}\n" for number, sky in enumerate(SIX, 1))
    assert results(text, file) == results(f"d6\n{column}" if "d6" in text else column, "a.txt")
    assert set(results(text, file)) == set(SIX)
    assert {code for _, code in warnings(text, file)} <= {"reading"}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("d4\n1 rain 3 fog\n2 hail 4 sun", "rain|hail|fog|sun"),
        ("d8\n1-2 Room 101   5-7 2 rats\n3-4 Gain 5 Gold   8 Sun", "Room 101|Gain 5 Gold|2 rats|Sun"),
        ("d3\n1 Gain 4 Gold\n2 Lose 5 Gold\n3 Eat 6 Figs", "Gain 4 Gold|Lose 5 Gold|Eat 6 Figs"),
        ("1 Gain 4 gold\n2 Lose 5 gold\n3 Eat 6 figs", "Gain 4 gold|Lose 5 gold|Eat 6 figs"),
        ("1 Rope   4 gp\n2 Oil   10 gp\n3 Axe   20 gp", "Rope 4 gp|Oil 10 gp|Axe 20 gp"),
    ],
)  # fmt: skip
def test_a_number_starts_a_row_only_where_it_carries_on_the_count(text, rows):
    assert set(results(text, "a.txt")) == set(rows.split("|"))


def test_a_page_may_mix_tables_in_halves_with_others():
    page = f"Sky\nd6 Weather\n{HALVES}\nCellar\nd2 Thing\n1 Ice\n2 Coal"
    assert parse_tables(page, "a.txt").ids == ["sky", "cellar"]
    assert set(results(page, "a.txt", "sky")) == set(SIX)
    assert set(results(page, "a.txt", "cellar")) == {"Ice", "Coal"}


@pytest.mark.parametrize(
    "text",
    [
        "d6 Weather\n1 Rain that   4 Fog\nburns\n2 Hail   5 Sun\n3 Snow   6 Wind",
        "d6 Weather\n1 Rain   4 Fog\n2 Hail   5 Sun\n3 Snow that   6 Wind that\nburns",
        "d8 Weather\n1 Rain   4 Fog\n2 Hail   5 Sun\n3 Snow   8 Wind",
        "d2 Weather   d2 Visitor\n1 Rain   1 A ghoul\n2 Hail   2 A hag",
    ],
)
def test_parts_that_cannot_be_told_apart_are_refused(text):
    assert refusal(text, "a.txt").startswith("a.txt:2:1: these rows are printed side by side")
