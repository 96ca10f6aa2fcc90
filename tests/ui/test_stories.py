"""Stats, stakes, kept lines, handouts and typed answers, in each front end and each journal."""

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from engine.controller.dialog import Asking, Conversation
from engine.controller.in_person import play_in_person
from engine.core.plain_data import Misshapen
from engine.session.journals import journal
from engine.session.journals.markdown import paragraph
from engine.session.profile.settings import Settings
from engine.session.records import vet_record
from engine.ui.plain import plain_lines
from engine.ui.playback import Playback
from engine.ui.terminal.choices import question_lines
from engine.ui.terminal.prompt import Prompt
from engine.ui.terminal.render import render
from engine.ui.terminal.status import stat_lines
from engine.ui.terminal.styled import bare, cells
from tests.support import controlling, game, named, story, value

CRYPT = """
[vars]
oil = { start = 8, min = 0, max = 10, name = "Lamp oil" }
word = { start = "", name = "Word", if = "word != ''" }
parts = 1
share = { start = 1, name = "Share", if = "6 // parts > 6" }
[clues.soot]
name = "Soot"
description = "The chimney was used."
[clues.letter]
name = "A letter"
description = [
  "Dear *Ann*,",
  { cycle = ["Tick.", "Tock."] },
  { lines = "Yours,\\n  Tom" },
  { text = "GORY", tags = ["gore"], milder = "Mild." },
]
[clues.bill]
name = "A bill"
description = "{6 // parts} each."
[scenes.start]
text = [{ sequence = ["First.", "Again."] }, { lines = "HERE LIES\\n\\n    *ANN*  VOSS" }]
[[scenes.start.choices]]
id = "climb"
label = "Climb"
stakes = "A fall would be bad."
check = { skill = "athletics", target = 3 }
push = { stakes = "The rope is fraying.", failure.text = "It snaps." }
[[scenes.start.choices]]
id = "speak"
label = "Speak"
text = "The door has a mouth."
input = { text = "Who am I? Say it.", answers = ["map", "sphinx"], into = "word" }
success.text = "It opens."
failure.text = "{word}"
[[scenes.start.choices]]
id = "talk"
label = "Talk"
text = "She looks up."
choices = [{ label = "Nod" }, { label = "Frown" }]
[[scenes.start.choices]]
id = "read"
label = "Read"
do = ["discover('letter')", "discover('soot')", "oil -= 3"]
[[scenes.start.choices]]
id = "spoil"
label = "Spoil"
do = ["discover('bill')", "parts = 0"]
"""
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OIL = {"var": "oil", "name": "Lamp oil", "value": 8, "min": 0, "max": 10}


def after(*lines):
    controller = controlling(game(CRYPT, dice="1 " * 12))
    for line in lines:
        controller.respond(line)
    return controller


def said(controller, line):
    return "\n".join(text for record in controller.respond(line) for text in plain_lines(record))


def drawn(lines):
    return [bare(line) for line in lines]


def page(html):
    return html5lib.parse(html, namespaceHTMLElements=False)


def test_a_question_has_the_stats_whose_if_holds():
    assert after().game.question["stats"] == [OIL]
    assert after("speak", "owl").game.question["stats"] == [
        OIL,
        {"var": "word", "name": "Word", "value": "owl"},
    ]


def test_the_sheet_has_the_stats_and_places_a_fault_in_an_if():
    assert "The story\nLamp oil: 5 of 10\n" in said(after("read"), "sheet")
    spoilt = after("spoil")
    assert spoilt.game.question["stats"] == [OIL]
    assert "Lamp oil: 8 of 10\ntest.toml:16:" in said(spoilt, "sheet")


def test_the_replay_has_the_stats_of_each_moment():
    playback = Playback(after("read", "speak").game.history)
    assert playback.stats() == [OIL]
    playback.go(2)
    assert playback.stats() == [OIL | {"value": 5}]
    assert "detail" not in playback.records()[-1]


@pytest.mark.parametrize(
    ("stat", "shown"),
    [
        (OIL, "Lamp oil 8/10 ●●●●●●●●○○"),
        (OIL | {"max": 100}, "Lamp oil 8/100 █░░░░"),
        (OIL | {"min": -2, "max": 2, "value": -1}, "Lamp oil -1 ●○○○"),
        (OIL | {"min": 8, "max": 8}, "Lamp oil 8"),
        ({"name": "Lit", "value": True}, "Lit: yes"),
        ({"name": "Word", "value": "{oil} *a*\x1b[2J"}, "Word: {oil} *a*[2J"),
    ],
)
def test_a_stat_with_bounds_is_drawn_as_a_gauge(stat, shown):
    assert drawn(stat_lines([stat], 80)) == [f"  {shown}"]


@pytest.mark.parametrize("width", [10, 20, 39, 88])
@pytest.mark.parametrize("count", [1, 3, 400])
def test_stats_fit_any_window(width, count):
    lines = stat_lines([OIL, {"name": "名前", "value": "x" * 5000}] * count, width)
    assert 1 <= len(lines) <= 3
    assert max(map(cells, lines)) <= width
    assert count < 400 or "+" in bare(lines[-1])


def test_a_stat_is_charted_up_to_the_ending():
    out = '''[[scenes.start.choices]]
    label = "Out"
    do = ["oil = 1"]
    goto = "out"
    [scenes.out]
    ending = "survival"'''
    played = game(CRYPT + out)
    assert "Lamp oil" not in journal(played.history, "html")
    played.answer("out")
    assert 'aria-label="Lamp oil: The story from 8 to 1"' in journal(played.history, "html")


def test_stakes_are_shown_with_the_option_and_never_cut():
    asked = after().game.question
    assert plain_lines(asked)[1] == "   Stakes: A fall would be bad."
    assert "     A fall would be bad." in drawn(question_lines(asked, 30, height=3))
    assert "     The rope is fraying." in drawn(question_lines(after("climb").game.question, 80))


@pytest.mark.parametrize("format", ["text", "markdown", "lonelog", "html"])
def test_a_journal_has_the_stakes_the_push_and_the_riddle(format):
    written = journal(after("climb", "push", "speak", "owl", "read").game.history, format)
    for words in (
        "A fall would",
        "try again?",
        "is fraying",
        "Who am I? Say it.",
        "oil: 5 (was 8)",
    ):
        assert words in written
    assert "sphinx" not in written


def test_help_why_and_recap_know_of_a_push():
    pushing = after("climb")
    assert "once more" in said(pushing, "help")
    assert "once more" in said(pushing, "why")
    assert "once more" not in said(after("climb", "accept"), "why")
    assert "Climb. It went badly. Push the roll. It went badly." in said(
        after("climb", "push"), "recap"
    )


def test_lines_are_kept_at_a_terminal_and_only_long_ones_are_broken():
    epitaph = named(after().game.events, "narration")[1]
    assert drawn(render([epitaph], 13)) == ["HERE LIES", "", "    ANN  VOSS"]
    assert ("italic", "ANN") in render([epitaph], 13)[2]
    assert drawn(render([epitaph], 12))[2:] == ["    ANN", "      VOSS"]


def test_lines_are_kept_in_every_journal():
    history, epitaph = after().game.history, "HERE LIES\n\n    ANN  VOSS"
    assert epitaph in journal(history, "text")
    assert (
        "".join(page(journal(history, "html")).find(".//p[@class='lines']").itertext()) == epitaph
    )
    for format in ("markdown", "lonelog"):
        shown = MARKDOWN.render(journal(history, format)).replace("\xa0", "_")
        assert "<p>HERE LIES<br />\n_<br />\n____<em>ANN</em>_ VOSS</p>" in shown


@given(st.lists(st.text("ab1. #*-=+>|:`~<&;[]()\\", max_size=8).map(str.rstrip), min_size=1))
def test_any_lines_stay_text_in_markdown(lines):
    written = paragraph({"text": "\n".join(lines), "lines": True})
    (only,) = page(MARKDOWN.render(written)).find("body")
    assert (only.tag, {each.tag for each in only} - {"br"}) == ("p", set())
    shown = "".join(only.itertext()).replace("\xa0", " ")
    assert [line.rstrip() for line in shown.split("\n")] == lines


def test_clues_reads_a_handout_again_as_it_was_and_under_a_veil():
    controller = after("read")
    controller.shown = Settings(veil=("gore",)).shown
    records = controller.respond("clues")
    assert records[0]["rows"] == [["Soot", "The chimney was used."]]
    assert records[1]["title"] == "A letter"
    assert story(records) == ["Dear Ann,", "Tick.", "Yours,\n  Tom", "Mild."]
    assert (records[2]["spans"], records[4]["lines"]) == ([[5, 8, "emphasis"]], True)
    assert controller.respond("clues") == records


def test_a_fault_in_a_clue_is_placed_and_the_rest_are_read():
    shown = said(after("read", "spoil"), "clues")
    assert "A bill: test.toml:30:" in shown
    assert "Dear Ann," in shown


def test_looking_back_moves_no_passage_on(seat):
    path = seat.adventure(CRYPT + '[[scenes.start.choices]]\nlabel = "Round"\ngoto = "start"')
    assert "Again." not in seat.run("play", path, answers=["look", "recap", "look"])
    assert "Again." not in seat.run("resume", answers=["look"])
    assert "Again." in seat.run("resume", answers=["round"])


def test_look_repeats_what_led_to_replies_or_a_riddle():
    assert story(after("talk").respond("look"))[-1] == "She looks up."
    assert story(after("speak").respond("/look"))[-1] == "The door has a mouth."


@pytest.mark.parametrize("by_words", [False, True])
@pytest.mark.parametrize("typed", ["map", "help", "save me", "undo", "quit", "1", "note a", "a/b"])
def test_any_word_answers_a_riddle(typed, by_words):
    controller = after("speak")
    controller.by_words = by_words
    assert story(controller.respond(typed)) == ["It opens." if typed == "map" else typed]


def test_a_slash_makes_a_command_and_two_make_an_answer():
    controller = after("speak")
    assert "slash" in plain_lines(controller.game.question)[1]
    assert "\n/undo: " in said(controller, "/help")
    assert "type two" in said(controller, "/etc")
    controller.respond("//map")
    assert value(controller.game, "word") == "/map"
    assert after("speak").respond("/undo")[0]["event"] == "undone"


def test_at_a_riddle_only_commands_are_completed_and_only_after_a_slash():
    asking = Asking(after("speak").game.asked, ["map"])
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        (prompt := Prompt(list)).pose(asking, "")
        offered = [
            [each.text for each in prompt.get_completions(Document(typed), None)]
            for typed in ("ma", "/ma", "/sph")
        ]
    assert offered == [[], ["map"], []]


def test_no_command_or_slip_gives_an_answer_away():
    controller = after("speak")
    lines = [f"/{name}" for name in controller.commands if name not in ("undo", "quit")]
    assert "sphinx" not in str([controller.respond(line) for line in (*lines, "/sphin", "sphin")])


def test_the_prompt_keeps_the_whole_riddle_above_its_answer():
    talk = Conversation(play_in_person(after("speak"), []))
    talk.respond()
    assert drawn(render(talk.respond("map"), 80))[:2] == ["Who am I? Say it.", "› map"]


@pytest.mark.parametrize("typed", ["{oil} *a* <b>c</b> [d](e) &amp; `f` $HOME", "# ```"])
def test_typed_text_stays_text(typed):
    controller = after("speak", typed)
    history = controller.game.history
    assert f"Word: {typed}" in said(controller, "sheet")
    assert journal(history, "text").count(typed) == 3
    pages = [MARKDOWN.render(journal(history, format)) for format in ("markdown", "lonelog")]
    for html in (*pages, journal(history, "html")):
        assert "".join(page(html).itertext()).count(typed) == 3


@pytest.mark.parametrize(
    "record",
    [
        {"event": "narration", "image": 1},
        {"event": "narration", "lines": "yes"},
        {"event": "stat_changed", "var": "a", "name": "A", "value": [], "was": 1},
        {"event": "question", "kind": "a", "options": [{"id": "a", "text": "A", "stakes": 1}]},
        {"event": "question", "kind": "a", "options": [], "stats": [OIL | {"max": "ten"}]},
    ],
)
def test_a_misshapen_field_in_a_save_is_refused(record):
    with pytest.raises(Misshapen, match="not a whole"):
        vet_record(record | {"text": ""}, "it")
