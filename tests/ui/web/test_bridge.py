"""What the page is given to draw."""

import random

import pytest

from engine import start_game
from engine.publishing.stories import edition_of
from engine.session.saves.reader import parse_save
from engine.session.shelf import bundled, load_adventure
from engine.ui.web import transcript
from tests.support import source
from tests.ui.web.tabs import CELLAR, Tab, cellar, words

TOPICS = ["sheet", "inventory", "clues", "map", "why", "rules", "journal", "saves", "settings"]
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'


@pytest.fixture
def tab():
    return Tab(cellar()).begin()


def kinds(blocks, kind):
    return [block for block in blocks if block["kind"] == kind]


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_adventure_gives_the_events_that_it_gives_in_a_terminal(name):
    adventure, chance = load_adventure(name), random.Random(1)
    tab = Tab(edition_of([adventure])).begin(seed="7")
    for _ in range(40):
        if tab.screen["question"]["kind"] == "menu":
            break
        reply = tab.type(chance.choice(tab.options)["line"] if tab.options else "rope")
        assert "trouble" not in reply
    for topic in TOPICS:
        assert tab.ask("view", topic=topic)["panel"]
    history = parse_save(tab.saved, "")
    setup = history.setup
    game = start_game(adventure, seed=7, character=setup.characters, difficulty=setup.difficulty)
    for turn in history.turns[1:]:
        game.answer(turn.answer)
    assert len(history.turns) > 5 and game.events == list(history.events())


def test_a_question_has_its_odds_stakes_and_locks_and_the_stats(tab):
    climb = tab.options[0]
    assert (climb["chance"], climb["stakes"]) == ("46%", "A fall would be bad.")
    assert tab.screen["question"]["locked"] == [{"text": "Unlock", "reason": "You need more oil"}]
    ada, story = tab.screen["groups"]
    assert [meter["name"] for meter in ada["meters"]] == ["Injury", "Madness"]
    assert story["meters"] == [{"name": "Lamp oil", "reading": "8/10", "filled": 8, "size": 10}]


def test_real_dice_are_asked_for_and_drawn():
    tab = Tab(cellar()).begin(dice="on")
    tab.press("Climb")
    assert tab.screen["question"]["open"] and not tab.options
    assert tab.type("7 1 1")["screen"]["refusal"] == "A d6 cannot show 7."
    parts = kinds(tab.type("6 4 1")["screen"]["blocks"], "mechanics")[0]["parts"]
    (roll,) = (part for part in parts if "dice" in part)
    assert roll["sides"] == 6
    assert [tuple(die.values()) for die in roll["dice"]] == [
        (6, "critical"),
        (4, "success"),
        (1, "miss"),
    ]


def test_a_tell_is_marked_where_it_is_told_and_repeated_once_it_is_out_of_sight(tab):
    screen = tab.press("Go down")["screen"]
    assert [words(b["runs"]).count("gathers") for b in screen["blocks"] if b.get("tell")] == [1]
    assert not screen["tells"] and screen["groups"][-1]["meters"][0]["reading"] == "30/30"
    assert "gathers" in words(tab.type("sheet")["screen"]["tells"])


def test_undo_draws_the_story_again_without_what_was_taken_back(tab):
    assert not tab.screen["undo"]
    tab.type("speak", "owl", "speak")
    assert tab.type("bat")["screen"]["earlier"] is None and tab.screen["undo"]
    screen = tab.type("/undo")["screen"]
    story = words(screen["earlier"])
    assert "It says owl" in story and "Who goes there?" in story
    assert "It says bat" not in words(screen) and "Taken back: bat" in words(screen["blocks"])


def test_ironman_has_no_undo():
    assert not Tab(cellar()).begin(ironman="on").press("Climb")["screen"]["undo"]


def test_a_veil_covers_what_is_already_in_sight_and_lasts(tab):
    assert "GORY" in words(tab.screen)
    reply = tab.click(tab.ask("view", topic="settings")["panel"], "gore")
    assert reply["screen"]["earlier"] and "Mild." in words(reply) and not reply["said"]
    assert "GORY" not in words([reply["screen"], tab.another().begin().screen])
    assert "GORY" not in words(tab.ask("watch", name=reply["game"])["frame"])


def test_a_long_game_is_drawn_and_sent_a_part_at_a_time(tab):
    tab.type(*["speak", "owl"] * 5)
    early = len(words(tab.reply))
    tab.type(*["speak", "owl"] * 40)
    assert len(words(tab.reply)) < early * 1.05
    other = tab.another()
    earlier = other.ask("open", name=tab.reply["game"])["screen"]["earlier"]
    assert (earlier["from"], len(earlier["turns"])) == (70, transcript.AT_A_TIME)
    assert other.ask("earlier", before=10)["earlier"]["turns"][0][0]["kind"] == "title"


def test_a_fault_in_the_story_is_told_and_the_game_is_kept(tab):
    before = tab.saved
    alerts = kinds(tab.press("Spoil")["screen"]["blocks"], "alert")
    assert "test.toml" in alerts[0]["text"] and tab.saved == before
    assert kinds(tab.press("Leave")["screen"]["blocks"], "ending")[0]["text"] == "Daylight"


def test_a_fault_in_the_engine_is_told_and_the_game_goes_on(tab, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("engine.session.game.Game.give", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in tab.press("Leave")["trouble"]
    assert kinds(tab.press("Leave")["screen"]["blocks"], "ending")


@pytest.mark.parametrize("seed", ["soon", "9" * 30])
def test_a_bad_seed_is_refused_on_the_cover(seed):
    reply = Tab(cellar()).ask("begin", story=0, seed=seed)
    assert "seed" in reply["trouble"] and "screen" not in reply


def test_the_map_has_only_the_places_seen(tab):
    tab.press("Go down")
    drawn = tab.ask("view", topic="map")["panel"][0]
    places = [(place["lines"], place["here"]) for place in drawn["places"]]
    assert places == [(["The hall"], False), (["The cellar"], True)] and len(drawn["ways"]) == 1


def test_the_journal_takes_a_note_and_is_exported_even_after_an_ending(tab):
    tab.press("Leave")
    reply = tab.ask("command", line="note Mind the step", topic="journal")
    assert "Mind the step" in words(reply["panel"]) and "Mind the step" in words(reply["screen"])
    reply = tab.click(reply["panel"], "Markdown")
    (file,) = reply["downloads"]
    assert file["name"].endswith(".md") and "Mind the step" in file["text"]
    assert "your downloads" in words(reply["said"])


def test_after_an_ending_the_game_can_be_played_again_or_left(tab):
    first = tab.press("Leave")["game"]
    tab.press("Play again")
    assert tab.type("1")["game"] not in (first, "") and tab.screen["earlier"]["from"] == 0
    assert tab.type("quit")["cover"][0]["text"] == "Continue" and not tab.reply["game"]
    assert "Endings found: 1 of 1" in words(tab.another().begin().ask("view", topic="journal"))


def test_free_play_takes_the_players_own_words_and_commands():
    tab = Tab(edition_of([], freeplay=True)).begin(story=None)
    assert tab.screen["question"]["open"]
    assert [b["kind"] for b in tab.type("The door is ajar.")["screen"]["blocks"]] == ["prose"]
    assert kinds(tab.type("ask Is it locked?")["screen"]["blocks"], "aside")
    assert "d20" in words(tab.type("roll 1d20")["screen"]["blocks"])
    assert tab.another().reply["cover"][0]["request"]["name"] == tab.reply["game"]


def test_a_picture_is_sent_once_and_a_strangers_save_gets_none(tmp_path):
    body = CELLAR.replace('"It is *dark*."', '{ image = "dot.svg", text = "A dot." }')
    (tmp_path / "dot.svg").write_text(DOT)
    (tmp_path / "a.toml").write_text(source(body))
    tab = Tab(edition_of([load_adventure(tmp_path / "a.toml")])).begin()
    (picture,) = kinds(tab.screen["blocks"], "picture")
    assert tab.reply["pictures"][picture["picture"]].startswith("data:image/svg+xml;base64,")
    reply = tab.type("look")
    assert kinds(reply["screen"]["blocks"], "picture") == [picture] and not reply["pictures"]
    other = Tab(edition_of([load_adventure("night-ferry")]))
    shown = kinds(other.upload(tab.saved)["frame"]["blocks"], "picture")
    assert shown == [{"kind": "picture", "picture": "", "text": "A dot."}]
