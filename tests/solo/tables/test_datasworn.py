import json

import pytest

from engine.solo.tables import parse_tables
from tests.solo.tables.reading import refusal, results, shares


def row(low, high, text, **more):
    return {"min": low, "max": high, "text": text, **more}


def package(version="0.0.10", **tables):
    """Version 0.1.0 keeps a row's range under `roll`, and writes its templates with `>`."""
    if version == "0.1.0":
        for each in (each for rows in tables.values() for each in rows):
            ends = {"min": each.pop("min"), "max": each.pop("max")}
            each["roll"] = ends if ends["min"] else None
    contents = {k: {"_id": f"marsh/{k}", "dice": "1d10", "rows": v} for k, v in tables.items()}
    text = json.dumps({"_id": "marsh", "oracles": {"all": {"_id": "c", "contents": contents}}})
    return text.replace("{{text:", "{{text>") if version == "0.1.0" else text


@pytest.mark.parametrize("version", ["0.0.10", "0.1.0"])
def test_rows_links_templates_and_nested_rolls(version):
    template = {"text": "The {{text:marsh/colour}} {{text:marsh/place}}"}
    listed_again = [{"oracle": "marsh/colour"}, {"oracle": "marsh/place"}]
    text = package(
        version,
        name=[
            row(None, None, "Never"),
            row(1, 7, "[Colour](id:x) place", template=template, oracle_rolls=listed_again),
            row(8, 10, "See [the move](move:a/b)."),
        ],
        colour=[row(1, 10, "Grey", text2="as ash")],
        place=[row(1, 10, "Water", oracle_rolls=[{"oracle": "marsh/water"}])],
        water=[row(1, 10, "Mere")],
    )
    tables = parse_tables(text, "a.json")
    assert tables.ids == ["marsh/name", "marsh/colour", "marsh/place", "marsh/water"]
    assert tables.warnings == []
    assert shares(text, "a.json", "marsh/name") == {"The Grey Mere": 0.7, "See the move.": 0.3}
    assert set(results(text, "a.json", "place")) == {"Water: Mere"}
    assert set(results(text, "a.json", "colour")) == {"Grey, as ash"}


def test_rolling_twice_on_the_same_table_gives_two_different_rows():
    twice = [{"oracle": None, "number_of_rolls": 2, "duplicates": "reroll"}]
    text = package(a=[row(1, 4, "A"), row(5, 8, "B"), row(9, 10, "Both", oracle_rolls=twice)])
    assert set(results(text, "a.json")) == {"A", "B", "Both: A; B", "Both: B; A"}


def test_a_row_whose_reference_is_broken_gives_its_own_text():
    text = package(
        a=[
            row(1, 5, "A [name](id:gone)", template={"text": "Old {{text:gone}}"}),
            row(6, 10, "A place", oracle_rolls=[{"oracle": "lost"}]),
        ]
    )
    assert set(results(text, "a.json")) == {"A name", "A place"}
    first, _ = map(str, parse_tables(text, "a.json").warnings)
    assert first.startswith("a.json: warning: in 'marsh/a', row 1: 'gone' leads nowhere")


def test_a_misshapen_row_is_a_warning():
    text = package(a=[row(1, 10, "A", oracle_rolls=7), row("x", 2, "B"), 5, row(1, 1, None)])
    assert [w.code for w in parse_tables(text, "a.json").warnings] == ["range", "range", "empty"]
    assert set(results(text, "a.json")) == {"A"}


def test_a_table_that_rolls_on_itself_a_billion_times_ends():
    again = [{"oracle": None, "number_of_rolls": 10**9, "duplicates": "keep"}]
    [result] = results(package(a=[row(1, 10, "A\ud800", oracle_rolls=again)]), "a.json", times=1)
    assert set(result) == set("A:; …")
    assert len(result) < 5000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":\n  [1,', "a.json:2:6: this is not valid JSON"),
        ("[" * 200_000, "nested too deeply"),
        ("9" * 9000, "limit on integers"),
        ('{"rows": []}', "not Datasworn"),
    ],
    ids=["cut", "deep", "number", "other"],
)
def test_other_json_is_refused(text, cause):
    assert cause in refusal(text, "a.json")
