"""Tables as people bring them: pasted, exported, or kept in a vault."""

from collections import Counter
from math import inf
from pathlib import Path

import pytest

from engine.cli.main import main
from engine.core.dice.chance import Stream
from engine.core.dice.notation import BadDice
from engine.core.faults import FileFault
from engine.solo.tables import load_tables, parse_tables
from engine.solo.tables.dice import obsidian_dice, roll20_dice
from tests.core.test_notation import every_total
from tests.solo.tables.reading import results, shares, warnings

BROUGHT = Path(__file__).with_name("brought")
ATTIC = ["A rocking horse with a child's tooth in its mouth.", "A mirror turned to the wall."]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def evenly(*texts):
    return dict.fromkeys(texts, 1 / len(texts))


def assert_odds(tables, id, odds):
    stream = Stream.of(1, "test")
    rolled = Counter(tables.roll(id, stream) for _ in range(3000))
    assert set(rolled) == set(odds)
    for text, chance in odds.items():
        assert abs(rolled[text] - 3000 * chance) <= 4 * (3000 * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize(
    ("file", "id", "odds"),
    [
        ("t06-pasted-header.txt", None, {"Rain": 5 / 6, "Frogs": 1 / 6}),
        ("t05-pasted-wrapped.txt", None, evenly(*ATTIC, "A trunk.", "A nest.")),
        ("t17-roll20.txt", "Smells", {"Tar": 3 / 4, "Lilies": 1 / 4}),
        ("t11-both.csv", None, {"Rain": 0.9, "Frogs": 0.1}),
        ("pct.csv", None, {"Nothing": 0.9, "Ghost": 0.09, "Demon": 0.01}),
        ("minus.csv", None, {"Bad": 15 / 36, "Mixed": 15 / 36, "Good": 6 / 36}),
        ("cards2.csv", None, evenly(*(f"{rank} thing" for rank in RANKS))),
        ("hdr.csv", None, evenly("Ghoul, Crypt", "Hag, Fen")),
        ("t03-coin-columns.md", None, evenly("Pence 5", "Pounds 5")),
        ("t09-generator-note.md", None, evenly(*(f"The stranger has {n} fingers." for n in "1234"))),
        ("t08-entity.md", None, evenly("Morwen & Tad the elder")),
        ("t19-datasworn-bold.json", None, evenly("A smell. Say what it is.")),
        ("t01-md-link-form.md", "noise", evenly("a cough")),
        ("t20-vault/Saints.md", None, evenly("the head of a stoat")),
        ("t18-header-times.md", None, {"Ankle": 1 / 4, "Neck": 3 / 4}),
        ("note.md", "rer", {"one": 1 / 36, "rest": 35 / 36}),
        ("note.md", "d66pc", evenly("low", "high")),
        ("note.md", "usexy", evenly("a1", "a2", "b1", "b2")),
        ("note.md", "grid", evenly("r1, a1, b1", "r2, a2, b2")),
        ("note.md", "mdlink", evenly("a lantern", "a wet sack")),
        ("note.md", "col", evenly("cook", "smith")),
    ],
)  # fmt: skip
def test_each_file_gives_its_rows_at_their_odds(file, id, odds):
    tables = load_tables(BROUGHT / file)
    assert {warning.severity for warning in tables.warnings} <= {"note"}
    assert_odds(tables, id, odds)


@pytest.mark.parametrize("file", ["note.md", "t02-dice-flags.md", "reroll-header.md"])
def test_dice_rollers_dice_are_all_rolled(file):
    tables, stream = load_tables(BROUGHT / file), Stream(1)
    assert tables.warnings == []
    assert not any("1d" in tables.roll(id, stream) for id in tables.ids * 20)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.txt", "Weather (d4)\n1–3\nLight\nrain\n4\nFrogs"),
        ("a.txt", "Roll 1d4:\n1-3. Light rain\n4 - Frogs"),
        ("a.txt", "Weather\n1-3 Light\nrain\n4 Frogs"),
        ("a.txt", "d4\n3 or less: Light rain\n4+ Frogs"),
        ("a.txt", "d4\n1- Light rain\n2- Light rain\n3- Light rain\n4- Frogs"),
        ("a.txt", "Weather\n75% Light rain\n25% Frogs"),
        ("a.txt", "- Light rain (75%)\n- Frogs (25%)"),
        ("a.txt", "Weather\nA-10 Light rain\nJ-K Frogs"),
        ("a.md", "d4 Weather\n1-3 *Light* rain\n4 Frogs"),
        ("a.md", "| Sky | Chance |\n|-|-|\n| Light rain | 3 in 4 |\n| Frogs | 1 in 4 |"),
        ("a.csv", "75%,Light rain\n25%,Frogs"),
        ("a.csv", "%;Sky\n75;Light rain\n25;Frogs"),
        ("a.csv", "Sky;Probability\nLight rain;0,75\nFrogs;0,25\nTotal;1"),
        ("a.csv", "Skies,by Ann\nSky,Weight\nLight rain,3\nFrogs,1"),
        ("a.csv", "Details,Values\nSky,Chance\nLight rain,0.75\nFrogs,0.25"),
        ("a.csv", "Sky,Weight\nLight rain,\uff13\nFrogs,1"),
        ("a.csv", "d100,Sky\n1-75%,Light rain\n76-100%,Frogs"),
        ("a.csv", "d4,Sky\n<4,Light rain\n>3,Frogs"),
        ("a.csv", "Roll (1d4x10),Sky\n10-30,Light rain\n40,Frogs"),
        ("a.csv", "d4!,Sky\n1-3,Light rain\n5+,Frogs"),
        ("a.csv", "Values,\nCard,Sky\n2-10,Light rain\nJ-K,Frogs"),
        ("a.csv", "Card,Sky\n2-10,Light rain\nJ-K,Frogs"),
    ],
)
def test_the_same_odds_however_they_are_written(file, text):
    rain = 10 / 13 if "A-10" in text else 3 / 4
    tables = parse_tables(text, file)
    assert {warning.severity for warning in tables.warnings} <= {"note"}
    assert_odds(tables, None, {"Light rain": rain, "Frogs": 1 - rain})


def test_a_row_whose_weight_was_left_out_is_warned_of_and_has_one():
    sheet = "Sky,Weight\nLight rain,3\nFrogs,"
    assert (3, "range") in warnings(sheet, "a.csv")
    assert_odds(parse_tables(sheet, "a.csv"), None, {"Light rain": 3 / 4, "Frogs": 1 / 4})


def test_a_wrapped_line_may_start_with_a_number_and_a_page_may_hold_two_tables():
    page = "Attic\nd2 Thing\n1 A box of\n12 half-\neaten figs\n2 A nest.\nCellar\nd2 Thing\n1 Ice\n2 Coal"
    assert set(results(page, "a.txt", "attic")) == {"A box of 12 half-eaten figs", "A nest."}
    assert set(results(page, "a.txt", "cellar")) == {"Ice", "Coal"}


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("d2 Place\n1 Under the bed\n2 Below stairs", "Under the bed|Below stairs"),
        ("d2\tThing\n1\tA horse with a\ntooth\n2\tA nest", "A horse with a tooth|A nest"),
        ("d4 X\n1 Quiet. Then\n2 men come\n2-4 Fog", "Quiet. Then 2 men come|Fog"),
        ("Sky\nd2 Weather\nFog\nRain", "Fog|Rain"),
        ("Card Prompt\nA-10 Lots of\nthings\nJ-Q Few\nK None", "Lots of things|Few|None"),
        ("Fog\n1d4 wolves\n2 bandits\nRain", "Fog|1d4 wolves|2 bandits|Rain"),
        ("1d6 rats\n2 bats\n3 cats\nFog", "1d6 rats|2 bats|3 cats|Fog"),
    ],
)
def test_every_word_of_a_row_is_kept_and_no_other(text, rows):
    assert set(results(text, "a.txt")) == set(rows.split("|"))


def test_an_entry_of_a_markdown_list_may_run_on():
    assert set(results("1. A box of\n   figs\n2. A nest", "a.md")) == {"A box of figs", "A nest"}


def test_percentages_of_something_else_are_text():
    sale = "Item,Discount\nRope,10%\nOil,25%"
    assert shares(sale, "a.csv") == {"Rope, Discount 10%": 0.5, "Oil, Discount 25%": 0.5}


def test_rows_with_no_ranges_stand_for_the_totals_of_their_dice():
    assert_odds(parse_tables("2d2\nA\nB\nC", "a.txt"), None, {"A": 0.25, "B": 0.5, "C": 0.25})


@pytest.mark.parametrize(
    ("file", "flag", "rolled"),
    [
        ("hdr.csv", "--no-header", {"Monster, Habitat", "Ghoul, Crypt", "Hag, Fen"}),
        ("hdr2.csv", "--header", {"Fog", "Rain", "Frost"}),
        ("loot.csv", "--no-weights", {"Feather, Weight 1", "Sword, Weight 3", "Anvil, Weight 100"}),
        ("t05-pasted-wrapped.txt", "--lines", None),
    ],
)
def test_an_ambiguous_file_says_which_flag_overrules_it(capsys, file, flag, rolled):
    command = ["table", str(BROUGHT / file), "--times", "200", "--seed", "1"]
    assert main(command) == 0
    [note] = capsys.readouterr().err.splitlines()
    assert f"give {flag} " in note
    assert main([*command, flag]) == 0
    out, err = capsys.readouterr()
    lines = set((BROUGHT / file).read_text("utf-8").splitlines())
    assert (set(out.splitlines()), err) == (rolled or lines, "")


@pytest.mark.parametrize(
    ("file", "text", "dice"),
    [
        ("a.md", "| dice: 3d6u | X |\n|-|-|\n| 3-9 | A |\n| 10-18 | B |", "3d6u"),
        ("a.md", "| dice: 1d6^2 |\n|-|\n| A |\n| B |", "1d6^2"),
        ("a.csv", "Roll (2d6/2),X\n1-3,A\n4-6,B", "2d6/2"),
        ("a.csv", "2d6 + Wits,X\n6-,A\n7+,B", "2d6 + wits"),
        ("a.csv", "d6,X\n11,A\n12,B", "d6"),
        ("a.txt", "d0 Weather\n1 A\n2 B", "d0"),
        ("a.json", '{"_id":"a","dice":"2q6","rows":[{"min":1,"max":2,"text":"A"}]}', "2q6"),
    ],
)
def test_dice_that_cannot_be_rolled_are_refused_by_name(file, text, dice):
    with pytest.raises(FileFault) as caught:
        results(text, file)
    assert dice in str(caught.value)


def test_other_dice_can_be_given(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("2d6+Wits,X\n6-,A\n7+,B")
    assert main(["table", str(tmp_path / "a.csv")]) == 1
    assert main(["table", str(tmp_path / "a.csv"), "--roll", "2d6+5", "--times", "9"]) == 0
    assert capsys.readouterr().out == "B\n" * 9


def test_a_row_names_dice_that_it_cannot_roll():
    assert warnings("- `dice: 1d6/2` rats", "a.md") == [(1, "dice")]


@pytest.mark.parametrize(
    ("dice", "totals"),
    [
        (obsidian_dice("1d[3,5]"), [3, 4, 5]),
        (obsidian_dice("1d22%"), [11, 12, 21, 22]),
        (obsidian_dice("1d3!"), [1, 2, 4, 5, 6]),
        (obsidian_dice("1d2!!2"), [1, 3, 5, 6]),
        (obsidian_dice("1d3!>=2"), [1, 3, 4, 5, 6]),
        (obsidian_dice("1d4ri<3"), [3, 4]),
        (obsidian_dice("1d66"), list(range(1, 67))),
        (roll20_dice("1d4r<2"), [3, 4]),
        (roll20_dice("1d3ro1"), [1, 2, 3]),
        (roll20_dice("2d3>1"), [2]),
    ],
)
def test_dice_mean_what_they_mean_in_their_own_program(dice, totals):
    assert list(dice.possible(100)) == sorted(every_total(dice, 4)) == totals


def test_explosions_without_end_are_open_ended_and_chained_tests_are_refused():
    assert obsidian_dice("1d6!i").bounds() == roll20_dice("1d6!").bounds() == (1, inf)
    with pytest.raises(BadDice):
        obsidian_dice("1d4r<2>3")


def test_roll20s_inline_rolls_are_made():
    text = (
        "!import-table --Den --hide\n"
        "!import-table-item --Den --<%%91%%><%%91%%>2d1<%%93%%><%%93%%> [[2t[Old Beasts]]] --1 --\n"
        "!import-table-item --Old Beasts --rats --2 --https://example.org/rat.png\n"
    )
    assert set(results(text, "a.txt", "den")) == {"2 rats; rats"}


@pytest.fixture
def vault(tmp_path):
    for name, entry in [
        ("Secret", "leak"),
        ("vault/.obsidian/Hidden", "leak"),
        ("vault/far/Old Beasts", "a `dice: [[Moods#^x]]` stoat"),
        ("vault/far/Moods", "sly"),
        ("vault/Moods", "dull"),
    ]:
        (note := tmp_path / f"{name}.md").parent.mkdir(parents=True, exist_ok=True)
        note.write_text(f"- {entry}\n^x")
    (tmp_path / "vault/near").mkdir()

    def rolling(link):
        (note := tmp_path / "vault/near/Saints.md").write_text(f"- `dice: {link}`")
        tables = load_tables(note)
        return tables.roll(None, Stream(1)), [warning.code for warning in tables.warnings]

    return rolling


@pytest.mark.parametrize(
    "link",
    ["[[old beasts^x]]", "[[far/Old Beasts#^x|alias]]|nodice", "[](../far/Old%20Beasts.md#%5Ex)"],
)
def test_a_note_is_found_anywhere_in_its_vault(vault, link):
    assert vault(link) == ("a sly stoat", [])


@pytest.mark.parametrize(
    "link", ["../../Secret", "{}/Secret", "Secret", "Hidden", "Alias", "out/Secret"]
)
def test_nothing_outside_the_vault_is_read(vault, tmp_path, link):
    if link in ("Alias", "out/Secret"):
        try:
            (tmp_path / "vault/Alias.md").symlink_to(tmp_path / "Secret.md")
            (tmp_path / "vault/out").symlink_to(tmp_path, target_is_directory=True)
        except OSError:
            pytest.skip("symbolic links cannot be made here")
    link = link.format(tmp_path.as_posix())
    result, codes = vault(f"[[{link}#^x]]")
    assert (result, codes) == (f"{link}#^x", ["reference"])
