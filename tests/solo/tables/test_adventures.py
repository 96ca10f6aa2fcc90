import pytest

from engine.core.dice.chance import Stream
from engine.core.faults import FileFault
from engine.core.plain_data import to_plain
from engine.solo.tables import load_tables
from engine.solo.tables.adventures import AdventureTables
from tests.solo.tables.reading import results, shares
from tests.support import doing, faults, source

END = '[scenes.start]\nending = "survival"\n'


@pytest.mark.parametrize(
    "table",
    [
        'rows = [{ text = "A", weight = 4 }, "B"]',
        'rows = [{ text = "A", range = "01–80" }, { text = "B", range = "81-00" }]',
        'dice = "2d6"\nrows = [{ text = "A", range = "2-9" }, { text = "B", range = "10-12" }]',
    ],
)
def test_rows_come_up_by_weight_by_range_or_by_dice(table):
    assert shares(f"[tables.a]\n{table}", "a.toml") == {"A": 0.8, "B": 0.2}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('dice = "d6"\nrows = [{ text = "A", range = "1-5" }]', "no row covers 6"),
        ('rows = [{ text = "A", range = "1-3" }, { text = "B", range = 3 }]', "two rows cover 3"),
        ('rows = [{ text = "A", range = 1 }, "B"]', "every row needs a 'range'"),
        ('rows = [{ text = "A", range = 1, weight = 2 }]', "not both"),
        ('rows = [{ text = "A", range = "5-1" }]', "lowest and highest"),
        ('dice = "d2!"\nrows = [{ text = "A", range = 1 }]', "cannot explode"),
        ("rows = []", "at least one row"),
        ("rows = [\"{table('b')}\"]", "'b'"),
    ],
)
def test_a_fault_in_an_authors_own_table_is_an_error(table, said):
    [fault] = faults(f"{END}[tables.a]\n{table}")
    assert said in fault.message


def test_a_folder_has_its_included_tables_and_rows_see_the_opening(tmp_path):
    main = source(f"{END}[vars]\nhour = 9", about='include = ["more.toml"]')
    (tmp_path / "adventure.toml").write_text(main)
    rows = "rows = [\"{name} sees {roll('2d1')} {table('b')} at {hour}\"]"
    (tmp_path / "more.toml").write_text(f'[tables.a]\n{rows}\n[tables.b]\nrows = ["rats"]')
    for path in (tmp_path, tmp_path / "adventure.toml"):
        assert load_tables(path).roll("a", Stream(1)) == "Ada sees 2 rats at 9"


def test_rolling_in_a_game_leaves_its_dice_alone():
    playing = doing(more="[tables.a]\nrows = [\"{roll('d6')}\", \"{roll('d4')}\"]", dice="6")
    before, stream = to_plain(playing.play.state), Stream(1)
    tables = AdventureTables(playing.adventure, "a.toml", playing.play.state)
    assert {tables.roll("a", stream) for _ in range(100)} == set("123456")
    assert to_plain(playing.play.state) == before


def test_tables_that_roll_on_each_other_for_ever_are_stopped():
    with pytest.raises(FileFault, match=r"a\.toml:3:.*limit"):
        results("format = 1\n[tables.a]\nrows = [\"{table('a')}\"]", "a.toml")
