import pytest

from tests.solo.freeplay.table import Player, told
from tests.support import game, named, rolls

SCRIPTED = """
[vars]
hour = 3
[tables.noises]
rows = ["It strikes {hour}"]
[scenes.start]
choices = [{ id = "wait", label = "Wait", do = ["hour = roll('5d20')"] }]
"""
ASIDES = ("ask unlikely Is he lying?", "roll 4d100", "table omens")


def scripted():
    return Player(game=game(SCRIPTED))


def test_asides_go_into_the_journal_and_never_shift_the_storys_dice():
    plain, curious = scripted(), scripted()
    curious.types(*ASIDES, "note Hm")
    oracle, roll, table, _ = curious.game.events[-4:]
    assert (oracle["question"], oracle["likelihood"]) == ("Is he lying?", "unlikely")
    assert oracle["text"].endswith(oracle["answer"])
    assert (roll["notation"], len(roll["faces"]), roll["total"]) == ("4d100", 4, sum(roll["faces"]))
    assert (table["table"], table["text"]) == ("omens", f"Table omens: {table['result']}")
    assert rolls(curious.types("wait")) == rolls(plain.types("wait"))


def test_undoing_an_aside_is_no_way_to_roll_it_again():
    player = scripted()
    player.types("wait")
    first = told(player.types(*ASIDES))
    player.types("undo", "note Shuffle", "wait", "wait")
    assert told(player.types(*ASIDES)) == first
    assert told(player.types(*ASIDES)) != first


def test_a_scripted_adventure_has_no_twists():
    assert not named(scripted().types(*["ask Now?"] * 60), "twist")


def test_in_a_free_play_fight_the_oracle_is_an_aside_and_still_twists():
    player = Player()
    player.types("tension 6", "fight moths")
    turns = len(player.game.turns)
    assert named(player.types(*["ask Now?"] * 12), "twist")
    assert len(player.game.turns) == turns


def test_table_has_the_adventures_tables_the_horror_tables_and_any_file(tmp_path):
    player = scripted()
    assert "noises" in (listing := told(player.types("table"))) and "wants" in listing
    assert told(player.types("table noises")) == "Table noises: It strikes 3"
    (tmp_path / "my smells.txt").write_text("Wet ash\n")
    assert told(player.types(f"table {tmp_path / 'my smells.txt'}")).endswith(": Wet ash")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask", "and a question"),
        ("ask likely", "and a question"),
        ("roll", "and the dice"),
        ("roll 1d1!", "explode for ever"),
        ("roll 1000000000d6", "over the limit"),
        ("table omen", "did you mean 'omens'"),
    ],
)
def test_a_bad_aside_is_refused(line, reason):
    assert reason in scripted().is_refused(line)
