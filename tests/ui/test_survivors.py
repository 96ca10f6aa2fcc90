"""One character through several adventures: XP, scars, history, and what the menus show."""

import json
import shutil
import tomllib
from datetime import date

import pytest

from engine import load_adventure
from engine.controller.advancing import pick_advances
from engine.controller.commands import COMMANDS
from engine.controller.controller import Controller
from engine.controller.dialog import Conversation
from engine.controller.in_person import play_in_person
from engine.controller.menu import pick_game, pick_setup
from engine.session.folder_store import FolderStore
from engine.session.profile.characters import kept_files, read_guests
from engine.session.survivors import Survivors
from engine.story.setup import Setup
from tests.support import adventure, doing, game, named
from tests.ui.seated import STORED

# Madness goes to 6, and only the last threshold roll has successes: six, which is severe.
FRIGHT = "madden(15, resist=false)"
DICE = " ".join("1" * 14 + "5" * 6)
STORY = f"""
[conditions.madness]
severe = [{{ name = "Hearing bells" }}]
[scenes.start]
text = [{{ if = "marked('scar-hearing-bells')", text = "The bells again." }}]
choices = [
  {{ id = "look", label = "Look", do = "{FRIGHT}" }},
  {{ id = "mend", label = "Mend", do = "cure()" }},
  {{ id = "win", label = "Win", do = "xp(7)", goto = "dawn" }},
  {{ id = "run", label = "Run", goto = "road" }},
  {{ id = "yield", label = "Yield", do = "xp(7)", goto = "taken" }},
  {{ id = "die", label = "Die", do = "injure(200, resist=false)" }},
]
[scenes.dawn]
title = "Dawn"
ending = "victory"
[scenes.road]
title = "The road"
ending = "survival"
[scenes.taken]
ending = "defeat"
"""
ANN = '[characters.ann]\nname = "Ann Roe"\nbackground = "Pilot"\nskills = { firearms = 4 }\n'


def kept():
    """By the file's name, its characters' tables."""
    return {p.stem: tomllib.loads(p.read_text("utf-8"))["characters"] for p in kept_files()}


def endings(table):
    return [line["ending"] for line in table.get("history", ())]


@pytest.fixture
def play(seat):
    (seat.home / "characters").mkdir(parents=True)
    (seat.home / "characters" / "ann-roe.toml").write_text(ANN, "utf-8")
    story = seat.adventure(STORY, party="")

    def run(*answers, who="ann-roe", flags=()):
        return seat.run("play", story, "--character", who, "--dice", DICE, *flags, answers=answers)

    return run


def test_a_survivor_is_kept_with_a_scar_and_a_history_that_the_next_story_reads(play, seat):
    assert "The bells again." not in play("look", "win", "improve firearms, sanity")
    ann = kept()["ann-roe-2"]["ann"]
    assert (ann["skills"], ann["xp"]) == ({"firearms": 5, "sanity": 4}, 0)
    scar = {"name": "Hearing bells", "description": "A lasting madness, from Test."}
    assert ann["marks"] == {"scar-hearing-bells": scar}
    said = play("sheet", "look", "run", who="ann-roe-2")
    assert "The bells again." in said
    assert f"History: Test: Dawn (victory, {ann['history'][0]['date']})" in said
    assert abs((date.fromisoformat(ann["history"][0]["date"]) - date.today()).days) <= 1
    later = kept()["ann-roe-3"]["ann"]
    assert (later["marks"], endings(later)) == (ann["marks"], ["Dawn", "The road"])
    assert kept()["ann-roe-2"]["ann"] == ann
    assert (seat.home / "characters" / "ann-roe.toml").read_text("utf-8") == ANN
    assert "To go on from that, add --character ann-roe-3" in play(who="ann-roe-2")


def test_a_cured_condition_leaves_no_scar(play):
    play("look", "mend", "win")
    assert "marks" not in kept()["ann-roe-2"]["ann"]


def test_a_card_with_a_penalty_leaves_a_scar():
    more = "[decks.legs]\ncards = { leg = 3 }\n[decks.luck]\ncards = { lucky = 3 }"
    for deck, scars in (("legs", ["scar-leg-wound"]), ("luck", [])):
        keys = {"rules": ["horrorcraft", "injury-deck"], "ada": f'decks = ["{deck}"]'}
        played = doing("injure(1, resist=false)", more=more, **keys)
        played.answer(1)
        assert list(Survivors(played).tables("")["ada"].get("marks", ())) == scars


def test_undo_resuming_and_keeping_twice_leave_one_file_and_one_line(play, seat, monkeypatch):
    said = play("win", "improve sanity", "undo", "run", "undo", "win", "improve notice")
    assert "(and the XP spent since)" in said
    before = kept()
    monkeypatch.setattr("engine.controller.characters.date", SomeOtherDay)
    seat.run("resume", answers=["character", "character"])
    seat.run("character", "--from", "test")
    assert kept() == before
    assert list(before) == ["ann-roe-2", "ann-roe"]
    ann = before["ann-roe-2"]["ann"]
    assert (endings(ann), ann["skills"], ann["xp"]) == (["Dawn"], {"firearms": 4, "notice": 4}, 4)
    assert "Ann Roe spends 3 XP" in seat.run("replay", "test")
    seat.run("replay", "test", "--verify")


class SomeOtherDay(date):
    @classmethod
    def today(cls):
        return cls(1999, 1, 1)


def test_a_file_that_the_player_has_edited_is_not_replaced(play, seat):
    play("win")
    path = seat.home / "characters" / "ann-roe-2.toml"
    path.write_text(edited := path.read_text("utf-8").replace("Pilot", "Ace"), "utf-8")
    seat.run("resume", answers=["improve sanity"])
    assert path.read_text("utf-8") == edited
    assert kept()["ann-roe-3"]["ann"]["xp"] == 4


def test_two_games_with_one_name_never_replace_each_other(play):
    play("win")
    play("run")
    assert [endings(kept()[f"ann-roe-{n}"]["ann"]) for n in (2, 3)] == [["Dawn"], ["The road"]]


@pytest.mark.parametrize(("answer", "flags"), [("yield", []), ("die", []), ("win", ["--no-save"])])
def test_nobody_is_kept_after_a_defeat_or_a_death_or_with_no_save(play, answer, flags):
    assert "The end" in play(answer, flags=flags)
    assert kept() == {"ann-roe": tomllib.loads(ANN)["characters"]}


def test_the_dead_cannot_be_kept_or_improved(play):
    assert play("die", "character", "improve sanity").count("nobody in the party") == 2


def test_a_ready_made_survivor_is_kept_only_by_choice(play):
    play("win", who="ada")
    assert list(kept()) == ["ann-roe"]
    play("win", "character", "undo", "run", who="ada")
    assert endings(kept()["ada"]["ada"]) == ["The road"]


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ("sanity, sanity, sanity", "Sanity to 6 dice costs 5 XP, and Ann Roe has 0."),
        ("sanitty", "did you mean 'sanity'?"),
        ("shooting", "XP cannot raise 'shooting'"),
        ("bob:sanity", "Say whose XP it is: 'ann:sanity'."),
        ("sanity,", "XP cannot raise ''"),
    ],
)
def test_a_bad_order_buys_nothing(play, orders, message):
    assert message in play("win", f"improve {orders}", "character")
    assert kept()["ann-roe-2"]["ann"]["xp"] == 7


def test_a_program_lists_and_buys_advances(play):
    said = play("improve", "win", "improve", "improve ann:firearms", flags=["--json"])
    events = list(map(json.loads, said.splitlines()))
    assert "after an ending" in named(events, "refused")[0]["text"]
    assert ["ann:firearms", "Firearms to 5 dice (4 XP)"] in named(events, "info")[0]["rows"]
    assert [(e["who"], e["advance"]) for e in named(events, "improved")] == [("ann", "firearms")]
    assert len({e["file"] for e in named(events, "character_kept")}) == 1


def test_xp_is_spent_from_a_save_and_the_game_does_not_take_it_back(play, seat):
    play("look", "win")
    seat.run("character", "--from", "test", "--improve", "sanity", "--improve", "sanity")
    seat.run("resume", answers=["character"])
    ann = kept()["ann-roe-3"]["ann"]
    assert (ann["skills"]["sanity"], endings(ann)) == (5, ["Dawn"])
    assert list(ann["marks"]) == ["scar-hearing-bells"]
    assert "needs --from" in seat.run("character", "--improve", "sanity", status=2)


def offered(talk):
    return {option.text: option.detail for option in talk.asking.asked.options}


def ended(answer):
    body = f'[characters.bo]\nname = "Bo"\nxp = 3\n{STORY}'
    played = game(body, DICE, party='["ada", "bo"]')
    talk = Conversation(play_in_person(Controller(played, FolderStore(), COMMANDS), []))
    talk.respond()
    talk.respond("1")
    return talk, [record["text"] for record in talk.respond(answer)]


@pytest.mark.parametrize("last", ["done", None])
def test_each_survivor_is_offered_their_xp_and_leaving_loses_no_purchase(home, last):
    talk, told = ended("win")
    assert "Ada is marked for good: Hearing bells." in told
    assert offered(talk)["Spend XP"] == "Ada has 7, Bo has 3"
    for line in ("spend", "stealth", "undo", "sanity", "done", "medicine", last):
        assert not named(talk.respond(line), "refused")
    [party] = kept().values()
    assert {who: (t["skills"], t["xp"]) for who, t in party.items()} == {
        "ada": ({"sanity": 4}, 4),
        "bo": ({"medicine": 4}, 0),
    }
    assert offered(talk)["Spend XP"] == "Ada has 4" if last else talk.asking is None


def test_what_is_out_of_reach_is_named_so_that_xp_can_be_saved_for_it(home):
    played = game(STORY, ada="skills = { medicine = 8 }")
    played.answer("win")
    talk = Conversation(pick_advances(played, []))
    talk.respond()
    assert talk.asking.asked.text == "Ada has 7 XP.\nTo save for: Medicine to 9 dice (8 XP)."


def test_a_defeat_offers_neither_xp_nor_keeping(home):
    talk, told = ended("yield")
    assert not [text for text in offered(talk) if text.startswith(("Spend", "Keep"))]
    assert "If you judge that Ada and Bo came through this defeat, type 'character'." in told


def test_the_menus_show_history_and_tell_two_of_one_name_apart(play, seat):
    play("look", "win")
    play("run", who="ann-roe-2")
    (seat.home / "characters" / "broken.toml").write_text("[characters.x]\nname = 3", "utf-8")
    first, last = (f"{e['date']})" for e in kept()["ann-roe-3"]["ann"]["history"])
    setup = Setup(seed=1)
    talk = Conversation(pick_setup(FolderStore(), adventure(STORY, party=""), setup))
    talk.respond()
    assert offered(talk)["Ann Roe (ann-roe)"] == "Pilot. Your own, from ann-roe"
    assert offered(talk)["Ann Roe (ann-roe-3)"].splitlines()[1:] == [
        f"2 adventures, lately Test: The road (survival, {last}",
        "Marks: Hearing bells",
    ]
    assert "Ann Roe (ann-roe-2)" not in offered(talk)
    for line in ("later", "back", "later"):
        talk.respond(line)
    assert list(offered(talk)) == ["Ann Roe (ann-roe-2)", "Back"]
    talk.respond("1")
    assert endings(setup.guests["ann"]) == ["Dawn"]
    talk = Conversation(pick_game(FolderStore(), {}, True))
    talk.respond()
    shown = {r["title"]: r["text"] for r in named(talk.respond("own characters"), "info")}
    assert list(shown) == ["Ann Roe (ann-roe-3)", "Ann Roe (ann-roe)"]
    assert f"History: Test: Dawn (victory, {first}\nHistory: " in shown["Ann Roe (ann-roe-3)"]


@pytest.mark.parametrize(
    ("file", "story"),
    [
        ("hester-lumb", "annealing"),
        ("nesta-tolley", "night-ferry"),
        ("ned-jukes", "quiet-company"),
        ("party", "notice-to-quit"),
    ],
)
def test_files_of_the_first_release_open_unchanged(seat, file, story):
    shutil.copytree(STORED / "characters-1", seat.home / "characters")
    path = seat.home / "characters" / f"{file}.toml"
    before = path.read_bytes()
    tables = tomllib.loads(before.decode())["characters"]
    guests = read_guests(path, load_adventure(story))
    assert [guest.id for guest in guests] == list(tables)
    assert [g.table.get("skills") for g in guests] == [t.get("skills") for t in tables.values()]
    said = seat.run("play", story, "--character", file, answers=["sheet"])
    assert all(f"{t['name']}\nBackground: {t['background']}" in said for t in tables.values())
    assert [one.id for one in FolderStore().kept() if one.file == file] == list(tables)
    assert path.read_bytes() == before
