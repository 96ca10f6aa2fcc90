import pytest

from engine.core import limits
from engine.core.faults import WrongCall
from engine.solo.tables import parse_tables
from tests.solo.tables.reading import refusal, results, shares, warnings

NOTE = r"""---
tags: [a]
---
# Marsh omens
Roll | Omen
:-- | --:
1-4 | A [gull](https://example.org/a_(b)) \| [[Crows|crow]]
5 | Frost<br>at noon

```
| not | a table |
| --- | --- |
| 1 | no |
```
> | dice: 1d1 | Name | Job |
> | --- | --- | --- |
> | 1 | Ada | Nurse |

^people

- Only prose
- among the tables

| dice: 1d2 | Meeting |
| --- | --- |
| 1 | `dice: [[marsh#^people]]\|Job` with `dice: 2d1+1` of `dice: 2[[#^pets]]` |
| 2 | `dice: [[Elsewhere#^people]]` or `dice: #npc\|link` calls |
^meeting

- Cat
^pets
"""


def test_tables_go_by_their_block_ids_or_else_their_headings():
    assert parse_tables(NOTE, "marsh.md").ids == ["marsh-omens", "people", "meeting", "pets"]


def test_links_are_shown_as_their_text():
    assert shares(NOTE, "marsh.md", "omens") == {"A gull | crow": 0.8, "Frost at noon": 0.2}


def test_several_columns_come_up_together():
    assert set(results(NOTE, "marsh.md", "^people")) == {"Ada, Nurse"}


@pytest.mark.parametrize("file", ["marsh.md", "renamed.md"])
def test_nested_rolls_are_made_and_a_broken_one_gives_its_own_text(file):
    assert set(results(NOTE, file, "meeting")) == {
        "Nurse with 3 of Cat; Cat",
        "Elsewhere#^people or #npc calls",
    }
    assert warnings(NOTE, file) == [(27, "reference"), (27, "reference")]


@pytest.mark.parametrize(
    ("id", "said"), [(None, "has 4 tables, so name one: marsh-omens"), ("peeple", "mean 'people'")]
)
def test_the_table_must_be_named_when_there_are_several(id, said):
    with pytest.raises(WrongCall, match=said):
        results(NOTE, "marsh.md", id)


def test_a_note_with_only_a_list_is_a_table():
    assert set(results("# Omens\nSome prose.\n\n* A\n* B\n", "a.md")) == {"A", "B"}


def test_a_repeated_id_is_a_warning_and_both_tables_roll():
    note = "- A\n^x\n\n- B\n^x"
    assert (warnings(note, "a.md"), set(results(note, "a.md", "x-2"))) == (
        [(4, "duplicate")],
        {"B"},
    )


def test_a_cycle_is_a_warning_and_ends():
    note = "- a`dice: [[#^b]]`\n^a\n\n- b`dice: [[#^a]]`\n^b"
    assert warnings(note, "a.md") == [(1, "cycle"), (4, "cycle")]
    assert set(results(note, "a.md", "a", 1)) == {"ab" * 15 + "a…"}


@pytest.mark.parametrize(
    "row",
    ["`dice: [[#^a]]` " * 9, "x" * 5000 + "`dice: 999999999[[#^a]]`", "`dice: 1000d9[[#^a]]`"],
    ids=["ninefold", "long", "dice"],
)
def test_rolls_that_multiply_give_a_bounded_result(row):
    [result] = results(f"- {row}\n^a", "a.md", times=1)
    assert result.endswith("…")
    assert len(result) <= limits.STRING_LENGTH + 1


def test_a_row_of_a_million_cells_is_refused():
    assert "limit" in refusal("|a|\n|-|\n" + "|" * 10**6, "a.md")
