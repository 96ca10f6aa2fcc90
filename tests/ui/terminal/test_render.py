import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import load_adventure, start_game
from engine.session.shelf import bundled
from engine.story.contract.requests import Gauge
from engine.ui.terminal.choices import question_lines
from engine.ui.terminal.pager import pages
from engine.ui.terminal.palette import CRITICAL, HARM, QUIET, STRONG
from engine.ui.terminal.render import render
from engine.ui.terminal.status import Standing, standings, status_lines
from engine.ui.terminal.styled import bare, cells, joined, wrapped
from tests.support import doing, game, named, play_randomly

WAIT = 'choices = [{ label = "Wait" }]'


def drawn(records, width=80):
    return [bare(line) for line in render(records, width)]


def question(kind, *options, text=""):
    options = [{"id": str(at), **option} for at, option in enumerate(options)]
    return {"event": "question", "kind": kind, "text": text, "options": options}


def test_emphasis_keeps_its_words_across_a_line_break():
    events = game(f'[scenes.start]\ntext = "It is *very cold out* and **dark**."\n{WAIT}').events
    lines = render([event for event in events if event["event"] == "narration"], 15)
    assert lines == [
        [("", "It is "), ("italic", "very cold")],
        [("italic", "out"), ("", " and "), ("bold", "dark"), ("", ".")],
    ]


def test_dice_show_misses_successes_and_criticals_apart_without_colour():
    theirs, ours = render(named(doing("attack(3)", dice="6 4 1 | 6 4 1").events, "dice_rolled"), 80)
    assert ours[2:4] == [(CRITICAL, "[6!]"), (STRONG, "[4]")]
    assert ours[4] == (QUIET, "[1] 4 successes (untrained 3)")
    assert theirs[2:] == [(f"{STRONG} {HARM}", "[6!][4]"), (QUIET, "[1] 4 hits")]


def test_paragraphs_stand_apart_and_mechanics_of_any_rules_keep_together():
    records = [
        {"event": "omen_read", "text": "A crow.", "tone": "story"},
        {"event": "luck_spent", "text": "Luck -1.", "tone": "harm"},
        {"event": "phase_changed", "text": "", "tone": "note"},
        {"event": "luck_found", "text": "Luck +2.", "tone": "boon"},
        {"event": "narration", "text": "Type a number.", "hint": True},
    ]
    assert drawn(records) == [
        "A crow.",
        "",
        "  Luck -1.",
        "  Luck +2.",
        "",
        "  │ Tip: Type a number.",
    ]


def test_wide_characters_take_two_cells():
    assert drawn([{"event": "narration", "text": "雪が扉に積もっている。"}], 10) == [
        "雪が扉に積",
        "もってい",
        "る。",
    ]


@given(st.text("ab 雪é\u0301-\n\t\x1b\x07\x9b", max_size=80), st.integers(4, 30))
def test_wrapping_loses_no_letter_and_passes_on_no_control_character(text, width):
    lines = wrapped([("", text)], width)
    shown = "".join(map(bare, lines))
    assert all(cells(line) <= width for line in lines)
    assert [c for c in shown if c.isalpha()] == [c for c in text if c.isalpha()]
    assert shown.isprintable()


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_adventure_fits_a_narrow_window(name):
    played = play_randomly(start_game(load_adventure(name), seed=1), most=40)
    lines = render(played.events, 39) + status_lines(standings(played.play), 39)
    assert len(lines) > 100
    assert [bare(line) for line in lines if cells(line) > 39] == []


def test_cards_are_drawn_as_cards():
    hand = question("card", {"text": "Hit", "detail": "-1 hit point"}, {"text": "幸運"})
    assert drawn([hand], 39) == [
        "  ╭─ 1 ────────────╮ ╭─ 2 ────────────╮",
        "  │ Hit            │ │ 幸運           │",
        "  │ -1 hit point   │ │                │",
        "  ╰────────────────╯ ╰────────────────╯",
    ]


def test_a_crowded_question_keeps_every_chance_and_opens_out_the_picked_option():
    shot = {"text": "Fire the revolver", "odds": 0.75, "roll": "to hit; Guns, 5 dice (skill 4, +1)"}
    lines = question_lines(question("choice", shot, shot, text="Ada\nRound 2"), 30, 1, height=5)
    assert list(map(bare, lines)) == [
        "Ada",
        "Round 2",
        "  1. Fire the revolver  75% t…",
        "› 2. Fire the revolver",
        "     75% to hit; Guns, 5 dice",
        "     (skill 4, +1)",
    ]


WORDS = st.lists(st.sampled_from(["up", "(slowly)", "lantern;", "雪"]), min_size=1, max_size=20)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=30), st.integers(10, 88), st.data())
def test_an_option_that_is_shown_has_all_its_label_and_stakes(words, width, data):
    options = [
        {"text": " ".join(label), "stakes": " ".join(stakes), "odds": 0.5, "roll": "Z " * 50}
        for label, stakes in words
    ]
    picked, height = data.draw(st.integers(0, len(words) - 1)), data.draw(st.integers(1, 40))
    lines = question_lines(question("action", *options), width, picked, height)
    text = re.sub(r"50%|[Z…›\s]|[↓↑] more", "", "\n".join(map(bare, lines)))
    shown = {int(number) - 1: said for number, said in re.findall(r"(\d+)\.(\D*)", text)}
    assert picked in shown
    assert shown == {at: "".join(words[at][0] + words[at][1]) for at in shown}


def test_a_list_too_long_for_the_window_scrolls_by_whole_options():
    doors = question("choice", *({"text": f"Door {n}", "stakes": "It bites."} for n in range(9)))
    first, last = ([bare(line) for line in question_lines(doors, 40, at, 7)] for at in (None, 8))
    assert first[4:] == ["  3. Door 2", "     It bites.", "  ↓ more"]
    assert last[4:] == ["› 9. Door 8", "     It bites.", "  ↑ more"]


def test_the_odds_are_shortened_before_an_options_own_detail():
    roll = "to hit; Axes, 3 dice (skill 2, +1 the high ground)"
    swing = {"text": "Swing", "odds": 0.5, "roll": roll, "detail": "it may stick"}
    lines = question_lines(question("action", swing, swing), 40, height=6)
    assert bare(lines[0]) == "  1. Swing  50% to hit; it may stick"


def test_a_party_of_six_shows_both_gauges_in_three_rows_of_forty_columns():
    gauges = [Gauge("Injury", "", "4", 3, 4, 4.75, 0.1), Gauge("Madness", "", "2", 0, 2, 2, 0)]
    names = ["Dr Meher Dastur", "Ada Marsh", "Tom Marsh", "佐藤 花子", "Sir Piers", "Bartholomew"]
    party = [Standing(name, "dead" * (name == "Tom Marsh"), gauges) for name in names]
    assert [bare(line) for line in status_lines(party, 39)[1:]] == [
        "Meher    I4▇ M2▁    Ada      I4▇ M2▁",
        "Tom      dead       佐藤     I4▇ M2▁",
        "Piers    I4▇ M2▁    Barthol… I4▇ M2▁",
    ]


def test_a_terminal_without_unicode_gets_ascii():
    lines = status_lines(standings(doing().play), 40)
    assert bare(joined(lines, "cp1252")) == "- Ada  Injury 1 .  Madness 1 . ---------"


@given(st.lists(st.booleans(), max_size=90), st.integers(3, 30), st.integers(-5, 25))
def test_pages_hold_every_line_once_and_fit_the_window(filled, room, last_room):
    lines = [[("", str(at))] if full else [] for at, full in enumerate(filled)]
    *earlier, last = pages(lines, room, last_room)
    assert [line for page in (*earlier, last) for line in page] == lines
    assert all(0 < len(page) <= room for page in earlier)
    assert len(last) <= max(last_room + 1, 1)
