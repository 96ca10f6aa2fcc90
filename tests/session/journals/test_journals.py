import json

import html5lib
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.core.faults import WrongCall
from engine.session.journals import SUFFIXES, journal
from engine.session.journals.markdown import escaped, paragraph
from tests.support import game

STORY = """
[scenes.start]
title = "The yard"
text = "Snow is *very* deep, and **cold**."
[[scenes.start.choices]]
id = "force"
label = "Force the door"
check = { skill = "athletics", target = 3 }
success.do = ["injure(2, resist=false)", "say(table('omens'))"]
success.goto = "inside"
[scenes.inside]
text = "It is dark."
choices = [{ id = "leave", label = "Leave", goto = "home" }]
[scenes.home]
title = "Home"
ending = "survival"
[tables.omens]
rows = ["A dead gull"]
"""
ASIDES = [
    {"event": "note", "text": "I have a bad feeling."},
    {"event": "oracle", "question": "Locked?", "answer": "No", "likelihood": "likely", "text": "o"},
    {"event": "side_roll", "notation": "2d20+1", "faces": [3, 17], "total": 21, "text": "r"},
    {"event": "side_table", "table": "people", "result": "A verger", "text": "t"},
    {"event": "from_the_future", "text": "Something new happens."},
]
HOSTILE = [
    "<script>alert(1)</script> <img src=x onerror=\"alert('x')\"> &amp; </title>",
    "# *a* __b__ `c` [d](e) ![f](g) <http://h> ~~i~~ | j \\",
    "``` ~~~ ---",
    "1. \"key\": value # {a} ${b} 'c' \\n",
    "- [x]: /url",
]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def played(asides=ASIDES):
    playing = game(STORY, dice="6 4 1 1 1", seed=4321)
    for aside in asides:
        playing.aside(dict(aside))
    playing.answer("force")
    playing.answer("leave")
    return playing.history


def saying(words):
    """A game in which every name, note and paragraph is these words."""
    history = played()
    history.title = words
    for event in history.events():
        for field in {"text", "title", "purpose", "why", "result", "question", "answer", "table"}:
            if field in event:
                event[field] = words
        event.pop("spans", None)
    for turn in history.turns:
        turn.gauges = {words: {words: 1.0}}
    return history


def tree(markup):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(markup)


def rendered(markdown):
    return tree(f"<!DOCTYPE html><title>t</title>{MARKDOWN.render(markdown)}").find("body")


def shape(element):
    return [(each.tag, sorted(each.attrib)) for each in element.iter()]


def words_in(element):
    return "".join(element.itertext())


@pytest.mark.parametrize("format", SUFFIXES)
def test_every_journal_has_the_seed_the_prose_the_notes_and_unknown_events(format):
    written = journal(played(), format)
    for words in ("4321", "It is dark.", "Force the door", "bad feeling", "Something new happens"):
        assert words in written


def test_an_unknown_format_is_a_wrong_call():
    with pytest.raises(WrongCall, match="lonelog"):
        journal(played(), "pdf")


def test_text_sets_the_rolls_in_under_the_answer():
    lines = journal(played(), "text").partition("> Force the door [46%]\n\n")[2].splitlines()
    assert lines[0].startswith("    Ada's Athletics")
    assert lines[0].endswith("rolled 6 4 1, 4 successes.")
    assert lines[1] == "    Critical success: needed 3, got 4."


def test_json_has_each_event_on_a_line():
    history = played()
    assert [*map(json.loads, journal(history, "json").splitlines())] == [*history.events()]


def test_markdown_reads_as_a_story():
    page = rendered(journal(played(), "markdown"))
    assert [words_in(h) for h in page.iter("h2")] == ["The yard", "Home"]
    assert [words_in(em) for em in page.iter("em")] == ["very"]
    assert words_in(page.find("blockquote")).strip() == "Note: I have a bad feeling."


def test_lonelog_has_front_matter_numbered_scenes_and_notation_in_fences():
    _, matter, body = journal(played(), "lonelog").split("---\n", 2)
    assert yaml.safe_load(matter) == {
        "title": "Test",
        "seed": 4321,
        "ruleset": "horrorcraft",
        "pcs": "Ada",
        "ending": "Home (survival)",
    }
    page = rendered(body)
    assert [words_in(h) for h in page.iter("h3")] == ["S1 The yard", "S2 inside", "S3 Home"]
    fenced = "".join(map(words_in, page.iter("code"))).splitlines()
    assert fenced[1:11] == [
        "(note: I have a bad feeling.)",
        "? Locked? (likely)",
        "-> No",
        "d: 2d20+1=[3, 17] -> 21",
        "tbl: people -> A verger",
        "=> Something new happens.",
        "@ Force the door",
        "d: Ada's Athletics 3d6=[6, 4, 1] -> 4 successes",
        "-> Critical success: needed 3, got 4.",
        "=> Ada takes 2 Injury ticks.",
    ]
    assert "tbl: omens" not in body


def test_lonelog_shows_a_roll_on_the_authors_table_only_if_it_is_public():
    body = """
    [tables]
    omens = { public = true, rows = ["A dead gull"] }
    culprit.rows = ["The verger"]
    [vars]
    x = ""
    [scenes.start]
    do = ["x = table('omens')", "x = table('culprit')"]
    ending = "victory"
    """
    written = journal(game(body).history, "lonelog")
    assert "tbl: omens -> A dead gull" in written
    assert "verger" not in written


def test_the_page_draws_each_die_by_what_it_is_worth():
    rolls = tree(journal(played(), "html")).findall(".//span[@class='dice']")
    assert [words_in(die) for die in rolls[0]] == ["3", "17"]
    assert [(die.get("class"), die[1].get("href")) for die in rolls[1]] == [
        ("die critical", "#pips6"),
        ("die success", "#pips4"),
        ("die miss", "#pips1"),
    ]


def test_the_page_charts_each_gauge_and_needs_nothing_else():
    page = tree(journal(played(), "html"))
    charts = [figure[1].get("aria-label") for figure in page.iter("figure")]
    assert charts == ["Injury: Ada from 1 to 2.5", "Madness: Ada from 1 to 1"]
    ids = {f"#{each.get('id')}" for each in page.iter()}
    assert {each.get(a) for each in page.iter() for a in ("href", "src")} - {None} <= ids
    assert "url(" not in words_in(page.find(".//style"))


@pytest.mark.parametrize("value", [float("nan"), float("inf"), -1e308, -7.5, 1e15])
def test_no_gauge_in_a_mangled_save_breaks_the_chart(value):
    history = played()
    history.turns[1].gauges = {"Ada": {"Injury": value}}
    assert len(tree(journal(history, "html")).findall(".//figure")) == 2


def test_the_players_own_story_is_told_once():
    history = played()
    history.turns[1].events[-1] |= {"kind": "text", "options": []}
    history.turns[2].events[1:1] = [{"event": "narration", "text": "Leave"}]
    assert journal(history, "markdown").count("Leave") == 1


@pytest.mark.parametrize("words", HOSTILE)
@pytest.mark.parametrize("format", ["markdown", "lonelog", "html"])
def test_names_notes_and_prose_stay_text(format, words):
    def parsed(words):
        written = journal(saying(words), format)
        if format == "lonelog":
            matter, written = written.removeprefix("---\n").split("\n---\n", 1)
            assert yaml.safe_load(matter)["title"] == yaml.safe_load(matter)["pcs"] == words
        return tree(written) if format == "html" else rendered(written)

    hostile, mild = parsed(words), parsed("MILD")
    assert shape(hostile) == shape(mild)
    assert words_in(hostile) == words_in(mild).replace("MILD", words)


@pytest.mark.parametrize("format", SUFFIXES)
def test_no_journal_speaks_to_the_terminal_or_lets_a_line_be_forged(format):
    written = journal(saying("a\x1b[2J\x9b\x07\u202e\ud800\uffff\n\n@ forged"), format)
    assert not set(written) & set("\x1b\x9b\x07\u202e\ud800")
    if format != "html":
        assert "\n@ forged" not in written
    if format == "lonelog":
        assert yaml.safe_load(written.split("---\n")[1])["title"] == "a[2J\uffff @ forged"


AWKWARD = st.text("*_`\\[]()<>&#;!-+=.1a é“~|", max_size=12)


@settings(max_examples=150)
@given(
    AWKWARD,
    st.lists(st.tuples(*[st.integers(-1, 12)] * 2, st.sampled_from(["emphasis", "strong"]))),
)
def test_any_paragraph_reads_back_from_markdown_as_it_was(text, spans):
    for written in (escaped(text), paragraph({"text": text, "spans": spans})):
        page = rendered(written)
        assert {each.tag for each in page.iter()} <= {"body", "p", "em", "strong"}
        assert words_in(page).split() == text.split()
