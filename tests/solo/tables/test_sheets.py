import pytest

from engine import FileFault
from engine.core.dice.chance import Stream
from engine.solo.tables import load_tables, parse_tables
from engine.solo.tables.numbers import read_range
from tests.solo.tables.reading import refusal, results, shares, warnings

CLEAN = 'd100,Omen\n1-20,Café lights\n21-99,"Frost, thin"\n100,Bells\n'


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", "d100;Omen\r\n01–20;Café lights\r\n21–99;Frost, thin\r\n00;Bells\r\n".encode("cp1252")),
        ("a.csv", f"\ufeffOmens of the marsh,\n,\n{CLEAN}\n,\n".encode()),
        ("a.csv", b"1-20,Caf\xc3\xa9 lights\n\n21-99,Frost, thin\n100,Bells"),
        ("a.csv", "sep=;\n;Roll (d%);Omen\n;'1-20;Café lights\n;21 to 99;Frost, thin\n;100.0;Bells".encode()),
        ("a.csv", 'Omen,d100\nCafé lights,１-20\n"Frost, thin",21-99\nBells,1E+02'.encode()),
        ("a.csv", 'Min,Max,Omen\n1,20,Café lights\n21,99,"Frost, thin"\n100,,Bells'.encode()),
        ("a.csv", 'd100,Omen,d100,Omen\n1-20,Café lights,100,Bells\n21-99,"Frost, thin"'.encode()),
        ("a.csv", 'Omen,Weight\nCafé lights,20\n"Frost, thin",79\nBells,1\nTotal,100'.encode()),
        ("a.txt", "d100\tOmen\n1-20\tCafé lights\n21-99\tFrost, thin\n00\tBells".encode("utf-16")),
        ("a.txt", "# Omens\n1-20 Café lights\n21-99. Frost, thin\n100 Bells\n".encode()),
    ],
)  # fmt: skip
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, name, saved):
    (tmp_path / name).write_bytes(saved)
    tables, stream = load_tables(tmp_path / name), Stream.of(1, "test")
    rolled = [tables.roll(None, stream) for _ in range(1000)]
    assert tables.ids == ["a"]
    assert [each.severity for each in tables.warnings] == ["note"] * (b"Weight" in saved)
    assert set(rolled) == {"Café lights", "Frost, thin", "Bells"}
    assert 160 < rolled.count("Café lights") < 240
    assert rolled.count("Bells") < 25


@pytest.mark.parametrize(
    ("cell", "ends"),
    [
        ("96-00", (96, 100)),
        ("00-09", (0, 9)),
        ("9-0", (9, 10)),
        ("000", (1000, 1000)),
        ("-2--1", (-2, -1)),
        ("1--5", (1, 5)),
        ("3, 4", (3, 4)),
        ("**7**", (7, 7)),
        ("5-1", None),
        ("1, 5", None),
    ],
)
def test_ranges_as_people_write_them(cell, ends):
    assert read_range(cell) == (ends and range(ends[0], ends[1] + 1))


def test_the_header_says_which_dice_to_roll():
    table = "2d6,Mood\n4 or less,Low\n5-9,Level\n10+,High"
    assert shares(table, "a.csv") == {"Low": 0.2, "Level": 0.7, "High": 0.2}
    assert warnings(table, "a.csv") == []


@pytest.mark.parametrize(
    "table",
    [
        "d10,X\n0-4,A\n5-9,B",
        "d66,X\n11-36,A\n41-66,B",
        "11-36,A\n41-66,B",
        "d66,X\n1-33,A\n34-66,B",
    ],
)
def test_dice_are_read_as_the_rows_were_meant(table):
    assert (shares(table, "a.csv"), warnings(table, "a.csv")) == ({"A": 0.5, "B": 0.5}, [])


@pytest.mark.parametrize(
    "date",
    ["01-May", "May-01", "1/5/2024", "2024-01-05 00:00:00", "05.01.2024", "01. Mai", "45296"],
)
def test_a_range_that_became_a_date_is_named(date):
    message = refusal(f"d20;Omen\n{date};Rats\n6-20;Dust", "a.csv")
    assert message.startswith(f"a.csv:2:1: '{date}' is a date: a spreadsheet")


def test_a_column_of_real_dates_is_not_a_column_of_ranges():
    assert set(results("Date,Feast\n1 May,Beltane", "a.csv")) == {"1 May, Beltane"}


def test_gaps_and_overlaps_are_warnings_and_every_row_still_comes_up():
    table = "d10,X\n1-2,A\n5-6,B\n6,C\noops,D\n7-9,E\n12,F"
    assert warnings(table, "a.csv") == [
        (3, "gap"),
        (4, "overlap"),
        (5, "range"),
        (7, "gap"),
        (7, "unreachable"),
    ]
    assert "no row covers 3-4" in parse_tables(table, "a.csv").warnings[0].message
    assert set(results(table, "a.csv")) == set("ABCE")


def test_tables_stacked_on_one_sheet_take_their_titles_as_ids():
    sheet = "Omens\nd2,Result\n1,A\nd2,Result\n2,B\n\nOld people\nd2,Result\n1-2,C"
    assert parse_tables(sheet, "a.csv").ids == ["omens", "old-people"]
    assert (set(results(sheet, "a.csv", "Old People")), warnings(sheet, "a.csv")) == ({"C"}, [])


@pytest.mark.parametrize("header", ["", "Result\n", "Omen\n", "d4\n"])
def test_a_sheet_with_no_ranges_loses_its_header_and_nothing_else(header):
    entries = ["1d6 rats, hungry", "Frost", "Bells"]
    assert set(results(header + "\n".join(entries), "omens.csv")) == set(entries)


def test_one_entry_that_starts_with_a_number_does_not_make_a_column_of_ranges():
    assert set(results("Frost\n3, or more\nBells", "a.csv")) == {"Frost", "3, or more", "Bells"}


def test_a_plain_list_has_one_entry_on_each_line():
    text = "- A gull\n\n1-3 rats, hungry\n2. Frost; thin\n10 candles\n"
    assert set(results(text, "a.txt")) == {
        "A gull",
        "1-3 rats, hungry",
        "Frost; thin",
        "10 candles",
    }


def test_control_characters_are_not_passed_on():
    assert set(results('1,"a\x1b[2J\x9b\u202e\nb"', "a.csv")) == {"a[2J b"}


def test_a_huge_range_is_rolled_without_counting_through_it():
    assert set(results("1-999999998,A\n999999999,B", "a.csv")) == {"A"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no table here"),
        ("d6,Result\n", "no table here"),
        ('1,"A\n2,B\n3,C\n', "a.csv:1:1: a quotation mark in this row is never closed"),
        ("a\n" * 100_001, "limit of 100,000 rows"),
    ],
    ids=["empty", "header", "quote", "long"],
)
def test_what_cannot_be_rolled_is_refused(text, cause):
    assert cause in refusal(text, "a.csv")


def test_a_row_that_the_dice_cannot_reach_never_comes_up_even_among_gaps():
    sparse = "d100,Omen\n1,Gull\n200,Bells\n"
    assert (3, "unreachable") in warnings(sparse, "a.csv")
    assert set(results(sparse, "a.csv")) == {"Gull"}


@pytest.mark.parametrize(
    ("name", "saved", "expected"),
    [
        (
            "a.tsv",
            'd4\tR\n1-2\t"Help," she says\n3-4\ta 6" nail',
            {'"Help," she says', 'a 6" nail'},
        ),
        ("a.tsv", 'd4\tR\n1-2\t"""Help,"" she says"\n3-4\tb', {'"Help," she says', "b"}),
        ("a.txt", "2-3 wolves\n4-6 bandits\n1-2 bears", {"2-3 wolves", "4-6 bandits", "1-2 bears"}),
    ],
)
def test_quotation_marks_and_quantities_stay_in_an_entry(tmp_path, name, saved, expected):
    (tmp_path / name).write_text(saved, "utf-8")
    tables, stream = load_tables(tmp_path / name), Stream.of(1, "test")
    assert ({tables.roll(None, stream) for _ in range(50)}, tables.warnings) == (expected, [])


def test_a_day_and_month_with_full_stops_is_a_date(tmp_path):
    (tmp_path / "a.csv").write_text("d4;R\n01.02.;a\n03.04.;b", "utf-8")
    with pytest.raises(FileFault, match=r"a\.csv:2:1: '01\.02\.' is a date"):
        load_tables(tmp_path / "a.csv")
