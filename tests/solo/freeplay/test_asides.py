import pytest

from engine import start_game
from engine.rules.catalogue import CATALOGUE
from engine.solo.freeplay.adventure import free_adventure
from engine.solo.freeplay.asides import keep_tables
from engine.solo.tables import Overrides
from engine.story.setup import playable
from tests.solo.freeplay.table import Player, told
from tests.support import game, named, rolls

SCRIPTED = """
[vars]
hour = 3
[tables.noises]
public = true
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


SPOILER = """
[vars]
zero = 0
[tables.solution]
rows = ["The vicar did it."]
[tables.the-twin]
rows = ["{1 // zero}"]
[tables.omens]
rows = ["The vicar's shadow"]
[tables.gossip]
public = true
rows = ["{table('the-twin')}"]
[scenes.start]
choices = [{ id = "wait", label = "Wait" }]
"""


def test_only_the_authors_public_tables_are_listed_rolled_or_named():
    player = Player(game=game(SPOILER))
    listing = told(player.types("table"))
    assert "gossip" in listing and "solution" not in listing and "twin" not in listing
    assert "vicar's shadow" not in told(player.types("table omens"))
    assert player.is_refused("table solution").startswith("There is no table 'solution'")
    title = player.game.adventure.title
    for line in ("soluton", "sol", "twin", "gossip", f"{title} x", f"{title} soluton"):
        said = player.is_refused(f"table {line}")
        assert "solution" not in said and "the-twin" not in said


def test_naming_the_adventures_file_is_no_way_to_a_secret_table(tmp_path):
    player = Player(game=game(SPOILER))
    part = '[tables.solution]\nrows = ["The vicar did it."]\n'
    about = 'format = 1\n[adventure]\ntitle = "T"\nrules = "horrorcraft"\nstart = "a"\n'
    rest = '[characters.p]\nname = "P"\n[scenes.a]\nending = "victory"\n'
    for text in (part, about + rest + part.replace("solution", "culprit")):
        (tmp_path / "a.toml").write_text(text)
        assert "no table that a player may roll" in player.is_refused(f"table {tmp_path}/a.toml")


def test_a_file_named_in_a_game_says_how_it_was_read_and_takes_the_flags(tmp_path):
    player = scripted()
    (path := tmp_path / "sky.csv").write_text("Weather\nFog")
    assert "give --header" in told(player.types(f"table {path}"))
    assert told(player.types(*[f"table {path} --header"] * 9)).count("Table sky: Fog") == 9


def test_free_play_keeps_linked_notes_and_flags_and_has_no_secrets(tmp_path):
    (tmp_path / "a.md").write_text("- `dice: [[b#^x]]`")
    (tmp_path / "b.md").write_text("- a stoat\n^x")
    (tmp_path / "sky.csv").write_text("Weather\nFog")
    paths = [str(tmp_path / name) for name in ("a.md", "sky.csv")]
    own = keep_tables(paths, [], Overrides(("--header",))) | {
        "own.toml": '[tables.z]\nrows = ["Z"]'
    }
    for path in list(tmp_path.glob("*.*")):
        path.unlink()
    rules = CATALOGUE.rulebook(["horrorcraft"])
    adventure = free_adventure(rules, own)
    player = Player(game=start_game(adventure, seed=1, character=playable(adventure)[0]))
    assert told(player.types("table a")) == "Table a: a stoat"
    assert told(player.types("table z")) == "Table z: Z"
    assert "Weather" not in told(player.types(*["table sky"] * 9))
