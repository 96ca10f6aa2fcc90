"""A kept character's gear comes as it was, and cannot touch the story."""

import tomllib

import pytest

from engine import load_adventure, resume_game, start_game
from engine.controller.characters import survivors
from engine.session.guests import invite
from engine.session.opening import new_game
from engine.session.profile.characters import read_guests, write_characters
from engine.session.revising.adapt import carry_over
from engine.story.setup import Setup
from tests.support import adventure, options, value

WAIT = '[scenes.start]\nchoices = [{ label = "Wait" }]\n'
GUN = """
[items.revolver]
name = "Service revolver"
skill = "shooting"
damage = 2
capacity = 2
ammo = "round"
[items.round]
name = "Round"
"""
STAGE_GUN = GUN.replace("Service", "Stage").replace("damage = 2", "damage = 1")
TEA = '[items.tea]\nname = "Tea"\nuse = { consumed = true, do = ["xp(1)"] }\n'
FIGHT = """
[monsters.rat]
name = "rat"
health = 99
attack = 0
[scenes.start]
encounter = { monsters = ["rat"], victory.goto = "start" }
"""


def owner(seat, gear, *items, who="bo"):
    text = f'[characters.{who}]\nname = "{who.title()}"\nitems = {list(items)}\n{gear}'
    return seat.write(text, f"{who}.toml")


def arrive(story, *files, **keys):
    """The game, and what the player is told."""
    setup = Setup(seed=1, **keys)
    guests = [guest for file in files for guest in read_guests(file, story)]
    told = [record["text"] for guest in guests for record in invite(setup, guest, story)]
    return new_game(story, setup), " ".join(told)


def carrying(game):
    items = game.adventure.book.items
    return [(items[i].name, n) for one in game.play.state.members for i, n in one.items.items()]


def kept(game, path):
    write_characters(game.adventure, survivors(game).tables(""), path)
    return tomllib.loads(path.read_text("utf-8"))


def test_the_service_revolver_is_not_the_stage_revolver(seat):
    home = load_adventure("false-spring")
    soldier = next(who for who, one in home.book.characters.items() if "revolver" in one.items)
    file = seat.folder / "soldier.toml"
    write_characters(home, survivors(start_game(home, seed=1, character=soldier)).tables(""), file)
    said = seat.run("play", "night-ferry", "--character", file, answers=["inventory"])
    assert "ervice revolver: Six rounds, and no more to be had in Thrumley. (Shooting, +2" in said
    assert "Stage revolver" not in said


def test_a_gun_fires_and_is_reloaded_with_its_own_rounds(seat):
    story = adventure(STAGE_GUN.replace("Round", "Blank") + FIGHT)
    game, told = arrive(story, owner(seat, GUN, "revolver", "round"))
    game.answer("fire own:revolver 2")
    game.answer("reload own:revolver")
    assert (told, carrying(game)) == ("", [("Service revolver", 1)])
    assert "aim own:revolver" in options(game)
    assert list(story.book.items) == ["revolver", "round"]


@pytest.mark.parametrize("definition", [TEA, ""])
@pytest.mark.parametrize(
    "asking", ["lose('tea')", "n = count('tea')", "n = 1 if has(wanted) else 0"]
)
def test_the_story_never_finds_outside_gear(seat, definition, asking):
    body = f'[vars]\nn = 0\nwanted = "tea"\n{TEA}[scenes.start]\ndo = ["{asking}"]\n'
    story = adventure(body + 'choices = [{ label = "Wait" }]')
    game, told = arrive(story, owner(seat, definition, "tea"))
    assert (value(game, "n"), value(game, "has('tea')")) == (0, False)
    assert told == "What Bo brings will not stand in for this story's own: Tea."
    game.answer("use own:tea")
    assert carrying(game) == []


def test_the_very_same_item_merges_if_the_story_never_asks_about_it(seat):
    story = adventure(TEA + WAIT + "do = [\"give('tea')\"]")
    assert arrive(story, owner(seat, TEA, "tea"))[0].play.actor.items == {"tea": 2}


def test_a_starting_kit_is_the_adventure_s_own(seat):
    body = TEA + WAIT + "do = [\"lose('tea')\"]"
    story = adventure(body, party="", ada='items = ["tea"]')
    assert carrying(arrive(story, owner(seat, TEA, "tea"))[0]) == []
    assert carrying(arrive(story, owner(seat, TEA, "tea", "tea"))[0]) == [("Tea", 2)]


@pytest.mark.parametrize(
    "use",
    [
        'do = ["n = 1"]',
        'text = "{n}"',
        "do = [\"discover('truth')\"]",
        "do = [\"say(table('omens'))\"]",
        "do = [\"join('ada')\"]",
        'do = ["revive()"]',
        "do = [\"lose('key' if madness > 1 else 'bell')\"]",
        "if = \"here == 'start'\"",
        'goto = "start"',
        'call = "side"',
        "return = true",
        'check = { skill = "occult", target = 1 }, success.goto = "start"',
    ],
)
def test_a_use_that_needs_the_story_is_not_offered_even_in_that_story(seat, use):
    bell = f'[items.bell]\nname = "Hand bell"\ndamage = 1\nuse = {{ {use} }}\n'
    body = """
[vars]
n = 0
[clues.truth]
name = "Truth"
[items.key]
name = "Key"
[tables.omens]
rows = ["Rain"]
[scenes.side]
return = true
"""
    game, told = arrive(adventure(body + bell + WAIT), owner(seat, bell, "bell"))
    assert (options(game), carrying(game)) == (["wait"], [("Hand bell", 1)])
    assert "other rules: Hand bell." in told
    assert kept(game, seat.folder / "again.toml")["items"] == tomllib.loads(bell)["items"]


def test_two_guests_keep_their_different_guns_and_share_what_is_alike(seat):
    files = owner(seat, GUN, "revolver", "round"), owner(seat, STAGE_GUN, "revolver", who="cy")
    game, _ = arrive(adventure(WAIT, party="", about="party_size = 2"), *files)
    again = kept(game, seat.folder / "both.toml")
    assert again["characters"]["cy"]["items"] == ["revolver-2"]
    assert {id: (item["name"], item.get("ammo")) for id, item in again["items"].items()} == {
        "revolver": ("Service revolver", "round"),
        "revolver-2": ("Stage revolver", "round"),
        "round": ("Round", None),
    }


def test_a_shield_brings_its_cards_and_breaks(seat):
    rules = ["horrorcraft", "injury-deck"]
    home = adventure(WAIT, rules=rules, about="library = true", ada='items = ["shield"]')
    file = seat.folder / "ada.toml"
    cards = kept(start_game(home), file)["cards"]
    body = '[decks.human]\n[scenes.start]\nchoices = [{ label = "Hit", do = ["injure(1, false)"] }]'
    game, told = arrive(adventure(body, rules=rules), file)
    assert (told, kept(game, seat.folder / "again.toml")["cards"]) == ("", cards)
    for _ in range(20):
        if carrying(game):
            game.answer(next((one for one in options(game) if "breaks" in one), 1))
    assert carrying(game) == []
    assert "other rules: Shield." in arrive(adventure(WAIT), file)[1]


def test_gear_survives_saving_undoing_verifying_and_an_edit(seat):
    file, save = owner(seat, TEA, "tea", "tea"), seat.folder / "save.toml"
    story = seat.adventure(WAIT)
    seat.run("play", story, "--character", file, "--save", save, answers=["use own:tea"])
    file.unlink()
    seat.run("replay", save, "--verify")
    game = resume_game(save)
    assert carrying(game) == [("Tea", 1)]
    game.undo()
    assert carrying(game) == [("Tea", 2)]
    edited = seat.adventure('[items.tea]\nname = "Cold tea"\n' + WAIT)
    said = seat.run("resume", save, "--adventure", edited, answers=["use own:tea", "sheet"])
    assert "XP: 2\n" in said


def test_gear_goes_into_free_play_and_out_again(seat):
    file, out = owner(seat, GUN, "revolver", "round"), seat.folder / "out.toml"
    answers = ["gain service revolver", "lose round", f"character {out}"]
    seat.run("freeplay", "--character", file, answers=answers)
    again = tomllib.loads(out.read_text("utf-8"))
    assert "round" not in again["characters"]["bo"]["items"]
    assert again["items"]["revolver"] == tomllib.loads(GUN)["items"]["revolver"]


def test_forbidden_gear_is_named_and_is_still_theirs_afterwards(seat):
    story = adventure(TEA + WAIT, about="outside_gear = false")
    game, told = arrive(story, owner(seat, GUN + TEA, "revolver", "tea", "sea-chest"))
    assert (carrying(game), options(game)) == ([], ["wait"])
    assert "sea chest." in told
    assert told.endswith("so Bo leaves behind: Service revolver and Tea.")
    again = kept(game, seat.folder / "again.toml")
    assert again["characters"]["bo"]["items"] == ["revolver", "tea", "sea-chest"]
    assert again["items"] == tomllib.loads(GUN + TEA)["items"]


@pytest.mark.parametrize(
    ("gear", "message"),
    [
        ("[items.tea]\ndamage = 1", "bo.toml:4:1: [items.tea] needs 'name'"),
        ('[items.tea]\nname = "Tea"\ndamge = 1', "bo.toml:6:1: unknown key 'damge'"),
        ('[items.tea]\nname = "Tea"\ndamage = "1"', "bo.toml:6:10: 'damage' must be a whole"),
        ('[items]\ntea = "Tea"', "bo.toml:5:1: 'tea' is not a usable id with a table"),
        ('[items.tea]\nname = "Tea"\nuse = { goto = "x", text = 1926-05-04 }', "has a date"),
        ('[clues.tea]\nname = "Tea"', "unknown key 'clues'"),
    ],
)
def test_a_faulty_definition_is_refused_at_its_line(seat, gear, message):
    file = owner(seat, gear, "tea")
    assert message in seat.run("play", seat.adventure(WAIT), "--character", file, status=1)


def test_gear_stays_through_an_edit_of_the_adventure(seat):
    game, _ = arrive(adventure(WAIT), owner(seat, GUN, "revolver", "round"))
    game.answer("wait")
    carried = carry_over(game.history, game.adventure, adventure(WAIT.replace("Wait", "Sit"))).game
    assert carrying(carried) == carrying(game) == [("Service revolver", 1), ("Round", 1)]
