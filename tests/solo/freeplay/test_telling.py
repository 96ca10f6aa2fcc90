import re
from collections import Counter

import pytest

from engine.adventure.source.toml import parse_toml
from engine.core.dice.chance import Stream
from engine.solo.freeplay.board import Board, Clock
from engine.solo.freeplay.decks import HORRORS
from engine.solo.freeplay.horrors import twist
from engine.solo.freeplay.menu import MOVES
from tests.solo.freeplay.table import Player, told
from tests.support import ROOT, named, options, rolls, story


@pytest.mark.parametrize(
    "line",
    [
        "The door gives.",
        "the door gives",
        "Help me, she says.",
        "Save the boy",
        "Try as I might, it will not shift.",
        "Ask anyone.",
        "look behind you",
        "Silence.",
        "3 knocks, then nothing.",
        "{name} *stays* <b>text</b> and {1/0}",
        "扉が開く。",
    ],
)
def test_a_line_of_story_needs_only_typing(line):
    [narration] = named(Player().types(line), "narration")
    assert narration["text"] == line
    assert "spans" not in narration


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("tyr stealth 2", "Did you mean 'try'?"),
        ("udno", "Did you mean 'undo'?"),
        ("use brandy", "is not a command"),
        ("40", "no option 40"),
        ("try once more with another key", "capital letter"),
        ("tension 9", "from 1 to 6"),
        ("finale", "Find 3 more clues"),
        ("person ida +1", "no person 'ida'"),
        ("person : who?", "Name them first"),
        ("use scalpel", "no use for 'Scalpel'"),
        ("fight 101 moths", "from 1 to 100"),
        ("fright lots", "a number, dice"),
        ("wound 2 bleed 1", "means nothing here"),
        ("clock tide +1", "no clock 'tide'"),
        ("close it", "no thread"),
        ("spend", "Nobody has any XP"),
        ("leave", "no companion"),
        ("end well", "victory, survival or defeat"),
        ("scene " + "x" * 201, "at most 200"),
    ],
)
def test_a_slip_is_refused_and_stays_out_of_the_story(line, reason):
    assert reason in Player().is_refused(line)


def test_a_newcomer_can_do_it_all_from_the_menu():
    player = Player()
    assert story(player.types(1, "save us all")) == ["save us all"]
    [oracle] = named(player.types("Ask the oracle", "Is it locked?", 2), "oracle")
    assert (oracle["question"], oracle["likelihood"]) == ("Is it locked?", "likely")
    player.types("scene", "note on the door", "thread", "roll", "clock", "Dawn", 2)
    assert player.game.history.place == "note on the door"
    assert player.board.clocks == [Clock("Dawn", 6)]
    player.types("thread", "close 1", "fight", "back")
    assert player.board.threads == []
    first = options(player.game)
    player.types("more")
    assert {*first, *options(player.game)} >= MOVES.keys()


def test_help_and_the_manual_have_every_move():
    page, helped = (ROOT / "docs/freeplay.md").read_text("utf-8"), told(Player().types("help"))
    for word in MOVES:
        assert re.search(rf"^\| .*`{word}\b", page, re.MULTILINE), word
        assert len(re.findall(rf"^{word}\b", helped, re.MULTILINE)) == 1, word


def test_a_scene_has_the_players_title_and_raises_the_tension():
    player = Player()
    [entered] = named(player.types("scene The {cellar}"), "scene_entered")
    assert entered["text"] == told(player.types("look")) == "The {cellar}"
    assert player.board.tension == 2
    player.types("tension 6", "tension up", "tension down", "rest")
    assert player.board.tension == 4


def test_a_clock_that_fills_strikes_and_raises_the_tension():
    player = Player()
    player.types("clock High tide 4", "clock tide", "clock +2", "clock tide -1")
    assert "High tide 2/4" in player.game.question["text"]
    assert "It strikes" in told(player.types("clock tide +5"))
    assert (player.board.clocks, player.board.tension) == ([], 2)


def test_threads_and_people_are_on_the_sheet_until_closed():
    player = Player()
    player.types("thread Who rang the bell?", "person Mr Bell, the verger", "person Ida")
    assert "Person: Mr Bell, the verger" in told(player.types("sheet"))
    player.types("close bell")
    assert len(options(player.game)) == 2
    player.types(1, "close ida")
    assert (player.board.threads, player.board.people) == ([], ["Mr Bell, the verger"])


def test_twists_draw_evenly_on_the_board_and_the_tables():
    board = Board(Stream(1), clocks=[Clock("Dawn", 4)], threads=["The bell"], people=["Ida, nine"])
    twists = [twist(board, board.chance, str.upper) for _ in range(1200)]
    marks = {"thread": "The bell", "person": "Ida ", "clock": "Dawn", "omen": "OMENS"}
    marks |= {"clue": "CLUES", "complication": "COMPLICATIONS"}
    assert all(marks[one.kind] in one.result for one, _ in twists)
    assert all((clock is not None) == (one.kind == "clock") for one, clock in twists)
    counts = Counter(one.kind for one, _ in twists)
    assert all(150 < counts[kind] < 250 for kind in marks)


def test_with_an_empty_board_a_twist_brings_something_new():
    board = Board(Stream(1))
    results = {twist(board, board.chance, str.upper)[0].result for _ in range(100)}
    assert results == {"OMENS", "COMPLICATIONS", "you come upon CLUES", "you meet PEOPLE"}


def test_a_twist_lets_some_tension_out_and_may_move_a_clock():
    player = Player()
    player.types("clock Dawn 20")
    kinds = []
    for _ in range(40):
        twists = named(player.types("tension 6", "ask Is it near?"), "twist")
        assert player.board.tension == 6 - len(twists)
        kinds += [one["kind"] for one in twists]
    assert player.board.clocks[0].filled == kinds.count("clock") > 0


def test_the_oracle_shifts_no_dice_and_an_undo_brings_the_same_answer():
    plain, curious = Player(), Player()
    answers = told(curious.types("ask One?", "ask Two?", "ask Three?"))
    curious.types("undo", "undo", "undo", "A pause.", "note Hm", "roll d6")
    assert told(curious.types("ask One?", "ask Two?", "ask Three?")) == answers
    assert rolls(curious.types("try notice 2", 1)) == rolls(plain.types("try notice 2", 1))


def test_a_premise_that_is_kept_starts_the_story_and_the_lists():
    player = Player()
    first = player.types("premise")[-1]["text"]
    [kept] = story(player.types("another", "keep"))
    assert kept not in first
    assert player.board.people[0] in kept
    assert player.board.threads[0].removeprefix("Explain ") in kept


def test_one_part_of_a_premise_can_be_changed():
    player = Player()
    first, second = (player.types(line)[-1]["text"].split(". ") for line in ("premise", "omen"))
    assert [a[:14] for a, b in zip(first, second, strict=True) if a != b] == ["From the first"]


def test_the_six_tables_have_a_hundred_rows_that_fit_a_premise():
    tables = parse_toml(HORRORS.read_text("utf-8"), "")["tables"]
    assert list(tables) == ["places", "people", "omens", "clues", "complications", "wants"]
    for name, table in tables.items():
        assert len(set(table["rows"])) == len(table["rows"]) == 100
        for row in table["rows"]:
            assert row[0].isupper() == (name == "people") and not row.endswith("."), row


def test_the_player_ends_the_story():
    player = Player()
    [ended] = named(player.types("end", "victory"), "game_ended")
    assert (ended["kind"], player.game.question) == ("victory", None)
