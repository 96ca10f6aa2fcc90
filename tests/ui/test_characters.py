import tomllib

import pytest

from engine import load_adventure, start_game
from engine.session.profile.characters import carried, kept_files, read_guests, write_characters
from engine.session.shelf import bundled
from tests.ui.seated import STORED

SEA = """
[items.rope]
name = "Rope"
[scenes.start]
[[scenes.start.choices]]
label = "Swim"
check = { skill = "sailing", target = 1, tags = ["swimming"] }
do = ["xp(2)", "give('rope')"]
"""
NAMED = ["Ann Roe", "Pilot"]


def only_character(path):
    [table] = tomllib.loads(path.read_text("utf-8"))["characters"].values()
    return table


def test_the_builder_keeps_a_running_cost_and_offers_what_the_adventure_tests(seat):
    answers = [*NAMED, *["sailing"] * 5, "a flaw", "swimming", "Sinks", "another", "Tide lore"]
    path, adventure = seat.folder / "ann.toml", seat.adventure(SEA, ada='items = ["rope"]')
    said = seat.run("character", adventure, "-o", path, answers=[*answers, "done", "rope"])
    costs = [line for line in said.splitlines() if line.startswith("Ann Roe has")]
    assert [int(line.split()[3]) for line in costs] == [20, 17, 13, 8, 2, 2, 5, 2]
    assert "That costs 7 XP, with only 2 left." in said
    assert only_character(path) == {
        "name": "Ann Roe",
        "background": "Pilot",
        "skills": {"sailing": 7, "tide-lore": 4},
        "flaws": [{"name": "Sinks", "tags": ["swimming"]}],
        "xp": 2,
        "items": ["rope"],
    }


def test_a_third_flaw_is_refused_and_undo_takes_back_a_purchase(seat):
    flaws = ["a flaw", "1", "One", "a flaw", "1", "Two", "a flaw"]
    answers = [*NAMED, *flaws, "sanity", "undo", "done"]
    assert "at most 2 flaws" in seat.run("character", seat.adventure(SEA), answers=answers)
    table = only_character(seat.home / "characters" / "ann-roe.toml")
    assert (table["xp"], table["skills"], len(table["flaws"])) == (26, {}, 2)


def test_an_unfinished_character_writes_nothing_and_no_file_is_replaced_unasked(seat):
    path = seat.folder / "ann.toml"
    seat.run("character", "--rules", "horrorcraft", "-o", path, answers=NAMED, status=1)
    assert not path.exists()
    path.write_text("mine")
    assert "--overwrite" in seat.run("character", "--rules", "horrorcraft", "-o", path, status=1)
    assert path.read_text() == "mine"


def test_a_character_built_in_a_game_is_kept_and_can_be_taken_on_with_their_xp(seat):
    adventure = seat.adventure(SEA, party="")
    answers = ["build new", *NAMED, "raise sailing", "done", "swim", "character", "character"]
    seat.run("play", adventure, answers=answers)
    before, after = sorted(kept_files(), key=lambda path: len(path.name))
    assert (only_character(before)["xp"], only_character(before)["items"]) == (17, [])
    said = seat.run("play", adventure, "--character", after.stem, answers=["sheet", "inventory"])
    assert "Skills: Sailing 4" in said
    assert "XP: 19\n" in said
    assert "Ann Roe carries\nRope\n" in said


def test_a_character_can_be_taken_from_a_save(seat):
    seat.run("play", seat.adventure(SEA), "--save", seat.folder / "s.toml", answers=["swim"] * 2)
    seat.run("character", "--from", seat.folder / "s.toml", "-o", seat.folder / "ada.toml")
    assert only_character(seat.folder / "ada.toml")["xp"] == 4


def test_a_format_1_character_plays_and_leaves_behind_what_the_adventure_lacks(seat):
    file, answers = STORED / "character-1.toml", ["sheet", "inventory"]
    said = seat.run("play", seat.adventure(SEA), "--character", file, answers=answers)
    assert "Zoë Marsh leaves behind what this adventure has no place for: sextant." in said
    assert "Sailing, 1 die (flaw: Afraid of deep water)" in said
    assert "XP: 7\n" in said
    assert "Zoë Marsh carries\nRope x2\n" in said
    assert "the story so far, with Zoë Marsh" in seat.run("resume")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("xp = 7", 'xp = "lots"', "file.toml:17:6: "),
        ("Zoë Marsh", "", "file.toml:7:1: a character's 'name' cannot be empty"),
        ("xp = 7", "exp = 7", "file.toml:17:1: unknown key 'exp'"),
        ("format = 1", "format = 3", "file.toml:1:1: format 3 needs a newer Horrorcraft"),
        ('"horrorcraft"', '"fathach"', "file.toml:2:1: this character is for the Fathach rules"),
        ("[characters.", "[character.", "unknown key 'character'; did you mean 'characters'?"),
    ],
)
def test_a_faulty_file_is_refused_at_its_line(seat, old, new, message):
    file = seat.write((STORED / "character-1.toml").read_text("utf-8").replace(old, new))
    assert message in seat.run("play", seat.adventure(SEA), "--character", file, status=1)


def test_a_guest_does_not_take_the_id_of_a_stranger_in_the_adventure(seat):
    file = seat.write('[characters.ada]\nname = "Another Ada"')
    body = "[scenes.start]\ndo = [\"join('ada')\"]\nchoices = [{ label = 'Wait' }]"
    assert "Ada joins the party." in seat.run("play", seat.adventure(body), "--character", file)


@pytest.mark.parametrize("name", bundled())
def test_each_bundled_party_comes_back_from_a_file_as_it_was(name):
    adventure = load_adventure(name)
    game = start_game(adventure, seed=1)
    while game.question["kind"] == "character":
        game.answer(1)
    tables = {member.id: carried(game.play, member) for member in game.play.state.members}
    guests = read_guests(write_characters(adventure, tables), adventure)
    assert {guest.id: guest.table for guest in guests} == tables != {}


@pytest.mark.parametrize("rules", ["resolve", "resolve injury-deck", "fathach"])
def test_the_other_systems_build_a_party_that_plays(seat, rules):
    path = seat.folder / "party.toml"
    flags = ["--rules", *rules.split(), "--seed", 1, "-o", path]
    seat.run("character", *flags, answers=[*NAMED, *"1" * 30])
    name = "notice-to-quit" if rules == "fathach" else "fourth-corner"
    assert "You play Ann Roe (Pilot)." in seat.run("play", name, "--character", path)


@pytest.mark.parametrize("flags", ["resolve+injury-deck", "resolve --rules injury-deck"])
def test_the_builder_takes_rules_as_other_commands_do(seat, flags):
    apart = seat.run("character", "--rules", "resolve", "injury-deck", status=1)
    assert "not finished" in apart
    assert seat.run("character", "--rules", *flags.split(), status=1) == apart
