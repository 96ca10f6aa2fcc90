"""What the page keeps, and what goes between it and the terminal."""

import pytest

from engine import resume_game, start_game
from engine.publishing.stories import edition_of
from engine.session.profile.characters import read_guests
from engine.session.saves.reader import parse_save
from engine.session.shelf import load_adventure
from tests.support import adventure
from tests.ui.web.tabs import CELLAR, Tab, cellar, words


@pytest.fixture
def tab():
    tab = Tab(cellar()).begin()
    tab.type("speak", "owl")
    return tab


def answers(text):
    return [turn.answer for turn in parse_save(text, "").turns[1:]]


def games(storage):
    return sorted(answers(e["whole"]) for name, e in storage.items() if name.startswith("saves/"))


def test_every_answer_and_undo_is_saved_and_a_reload_carries_on(tab):
    tab.type("climb", "/undo", "down", "1")
    assert answers(tab.saved)[:3] == ["speak", "owl", "down"] and len(answers(tab.saved)) == 4
    other = tab.another()
    screen = other.ask(**other.reply["cover"][0]["request"])["screen"]
    assert (screen["question"], screen["groups"]) == (tab.screen["question"], tab.screen["groups"])
    other.type("1")
    assert other.reply["game"] == tab.reply["game"] and len(answers(other.saved)) == 5


def test_two_tabs_part_ways_only_when_both_have_played(tab):
    name, other = tab.reply["game"], tab.another()
    other.ask("open", name=name)
    assert tab.type("climb")["game"] == name and "Another tab" not in words(tab.screen)
    assert other.type("leave")["game"] != name and "Another tab" in words(other.screen)
    assert tab.type("leave")["game"] == name
    assert games(tab.storage) == [["speak", "owl", "climb", "leave"], ["speak", "owl", "leave"]]


def test_a_save_is_not_replaced_unless_the_player_says_so_and_is_not_played_on_in(tab):
    other = tab.another().begin()
    assert "Saved as 'top'" in words(tab.ask("command", line="save Top", topic="saves")["said"])
    assert "already a save" in other.type("save top")["screen"]["refusal"]
    assert other.ask("open", name="saves/top")["game"] != "saves/top"
    other.type("climb")
    assert answers(tab.storage["saves/top"]["whole"]) == ["speak", "owl"]
    other.type("save top!")
    assert answers(tab.storage["saves/top"]["whole"]) == ["speak", "owl", "climb"]


def test_another_adventures_saves_are_not_listed(tab):
    other = tab.another(edition_of([load_adventure("night-ferry")]))
    assert not other.reply["cover"]
    assert "Saved games" not in words(other.ask("view", topic="saves"))


def test_a_save_goes_to_the_terminal_and_back_and_is_replayed_and_taken_over(tab, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(tab.saved, "utf-8")
    game = resume_game(path)
    game.answer("down")
    game.save(path)
    other = Tab(tab.edition)
    frame = other.upload(path.read_bytes())["frame"]
    assert (frame["at"], frame["last"]) == (3, 3)
    frame = other.ask("seek", at=2)["frame"]
    assert "It says owl" in words(frame["blocks"]) and frame["taken"] == "down"
    other.ask("take over")
    other.press("Leave")
    assert games(other.storage) == [["speak", "owl", "down"], ["speak", "owl", "leave"]]


def test_closing_a_replay_goes_back_to_the_game(tab):
    name, asked = tab.reply["game"], tab.screen["question"]
    tab.ask("watch", name=name)
    assert tab.ask("stop watching")["screen"]["question"] == asked and tab.reply["game"] == name


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace("format = 2", "format = 99", 1), "newer Horrorcraft"),
        (lambda text: text.replace("turns = 3", "turns = 4"), "damaged"),
        (lambda text: text.encode().replace(b"owl", b"\xe9wl"), "not UTF-8"),
        (lambda _: b"", "neither a saved game nor a character"),
        (lambda _: bytes(range(256)), "neither a saved game nor a character"),
        (lambda _: "[characters.a]\nname = 3", "mine.toml:2:"),
        (lambda _: 'rules = "resolve"\n[characters.a]\nname = "A"', "is for the Resolve"),
    ],
)
def test_a_bad_upload_is_refused_and_the_game_is_kept(tab, spoil, cause):
    before = dict(tab.storage)
    trouble = tab.upload(spoil(tab.saved))["trouble"]
    assert trouble.startswith("mine.toml") and cause in trouble and tab.storage == before
    tab.type("climb")
    assert answers(tab.saved) == ["speak", "owl", "climb"]


def test_a_built_character_is_kept_and_goes_to_the_terminal_and_back(tmp_path):
    tab = Tab(cellar(party=""))
    tab.ask("begin", story=0)
    tab.press("Build")
    assert tab.type("Bryn", "Sexton", "done")["screen"]["question"]["text"] == "Which difficulty?"
    (name,) = (name for name in tab.storage if name.startswith("characters/"))
    path = tmp_path / "bryn.toml"
    path.write_text(tab.storage[name]["whole"], "utf-8")
    assert [g.table["name"] for g in read_guests(path, adventure(CELLAR, party=""))] == ["Bryn"]
    for other in (tab.another(), Tab(tab.edition)):
        other.upload(path.read_bytes(), "bryn.toml")
        other.ask("begin", story=0)
        assert [o["text"] for o in other.options].count("Bryn") == 1


def test_no_name_leads_out_of_the_folder(tab, tmp_path):
    tab.storage["characters/../../out.toml"] = {"name": "characters/../../out.toml", "text": "x"}
    tab.type(f"character {tmp_path}/out.toml", "save ../out.toml")
    assert not list(tmp_path.glob("out.toml")) and "saves/out" in tab.storage


def test_a_new_edition_offers_to_carry_a_game_over(tab):
    name, before = tab.reply["game"], tab.saved
    other = tab.another(cellar(CELLAR.replace('"Climb"', '"Scramble"')))
    other.ask("open", name=name, reloaded=True)
    other.press("Carry it over")
    assert other.options[0]["text"] == "Scramble" and answers(other.saved) == ["speak", "owl"]
    assert other.reply["game"] != name and tab.storage[name]["whole"] == before


def test_a_declined_edition_is_not_offered_again_at_each_reload(tab):
    name, edition = tab.reply["game"], cellar(CELLAR.replace('"Climb"', '"Scramble"'))
    other = tab.another(edition)
    other.ask("open", name=name)
    other.press("Go on in the edition")
    screen = tab.another(edition).ask("open", name=name, reloaded=True)["screen"]
    assert screen["question"]["options"][0]["text"] == "Climb"


def test_a_game_that_moves_on_while_a_tab_is_asking_is_not_overwritten(tab):
    name, other = tab.reply["game"], tab.another(cellar(CELLAR.replace("Climb", "Scramble")))
    other.ask("open", name=name)
    tab.type("climb")
    other.press("Go on in the edition")
    assert games(tab.storage) == [["speak", "owl"], ["speak", "owl", "climb"]]


def test_a_game_whose_place_is_gone_is_offered_the_last_that_fits(tab):
    tab.press("Go down")
    body = CELLAR.replace('goto = "cellar"', 'goto = "out"')
    body = body[: body.index("[scenes.cellar]")] + body[body.index("[scenes.out]") :]
    other = tab.another(cellar(body))
    other.ask("open", name=tab.reply["game"])
    other.press("Carry it over")
    other.press("Go on from The hall, 1 answer back")
    assert answers(other.saved) == ["speak", "owl"]


def test_a_terminals_save_of_the_same_edition_is_not_taken_for_an_older_one(tmp_path):
    ferry = load_adventure("night-ferry")
    start_game(ferry, seed=1).save(tmp_path / "game.toml")
    tab = Tab(edition_of([ferry]))
    tab.upload((tmp_path / "game.toml").read_bytes())
    assert tab.ask("take over")["screen"]["playing"]
