import html
from pathlib import Path

import pytest

from engine.authoring.twine import import_files, import_story
from engine.core.faults import FileFault, WrongCall
from tests.authoring.twine.stories import Imported, passage
from tests.support import story

TWEE = r""":: StoryTitle
The Ice House

:: StoryData
{"start": "The [old] porch", "format": "Harlowe"}

:: Code [script]
window.a = [[1]]

:: Look [stylesheet]
body { color: red }

:: Start
Not the start after all.

:: The \[old\] porch [cold dark] {"position":"1,2"}
Take the [[stairs|Up]], or don't.
\:: not a header

* [[Start]]
* [[Go -> down->Down: étage 2]]
* [[Up<-Climb <- up]]

:: Up [victory]
Light.

:: Down: étage 2 {"size":"1,1"}
[[The [old] porch]]
"""


def archive(name, *texts, start=1):
    passages = (
        f'<tw-passagedata pid="{n}" name="P{n}" tags="">{html.escape(text)}</tw-passagedata>\n'
        for n, text in enumerate(texts, 1)
    )
    return f"<tw-storydata name='{name}' startnode={start}>\n{''.join(passages)}</tw-storydata>"


def test_passages_become_scenes_and_links_in_all_four_forms_become_choices():
    done = Imported(TWEE)
    assert done.game.adventure.title == "The Ice House"
    assert done.warnings == [
        "story.twee:8:1: warning: passage 'Code': window.a = [[1]] is not converted: it is JavaScript"
    ]
    assert list(done.scenes) == ["the-old-porch", "start", "up", "down-étage-2"]
    assert done.prose == ["Take the stairs, or don't.", ":: not a header"]
    assert done.labels == ["stairs", "Start", "Go -> down", "Climb <- up"]
    assert "# Tags: cold dark\n[scenes.the-old-porch]" in done.toml
    for answer in (3, 1, 4):
        done.game.answer(answer)
    assert done.game.ending == "up"
    assert (done.scenes["up"].ending, done.scenes["start"].ending) == ("victory", "survival")


@pytest.mark.parametrize(
    "words",
    [
        "{name} and {{a}} and } {",
        "2 * 3 < 7 > 1, [sic] (note: he lies) & it costs $5",
        "See http://a.example//b// and snake_case_names",
        'She said """ and left \\n.',
    ],
)
def test_prose_stays_text(words):
    done = passage(f"{words}\n[[{{x}} *|End]]")
    assert (done.prose, done.labels, done.warnings) == ([words], ["{x} *"], [])


@pytest.mark.parametrize(
    ("format", "written"),
    [
        ("Harlowe", "//One// ''two'' `*3*` &lt;"),
        ("SugarCube", '<i>One</i> <b>two</b> """*3*""" <'),
        ("Snowman", "_One_ __two__ \\*3\\* <"),
    ],
)
def test_emphasis_carries_over(format, written):
    [told] = [e for e in passage(written, format).game.events if e["event"] == "narration"]
    assert told["text"] == "One two *3* <"
    assert told["spans"] == [[0, 3, "emphasis"], [4, 7, "strong"]]


def test_a_line_is_a_paragraph_unless_its_sentence_runs_on():
    assert passage("It is\ncold.\nVery.\n- One").prose == ["It is cold.", "Very.", "• One"]


def test_a_link_to_the_web_is_only_text_and_a_missing_passage_is_an_ending():
    done = passage("By [[Ann->https://a.example]].\n[[Ennd]]")
    assert (done.prose, done.labels) == (["By Ann."], ["Ennd"])
    assert "story.twee:5:1" in done.warnings[1]
    assert "no passage 'Ennd', so an ending stands in; did you mean 'End'?" in done.warnings[1]
    assert done.scenes["ennd"].ending


def test_names_that_make_the_same_id_stay_apart():
    done = Imported(":: Start\n[[a b]] [[A-B]] [[?]]\n:: a b\n1\n:: A-B\n2\n:: ?\n3\n:: ?\n4")
    assert list(done.scenes) == ["start", "a-b", "a-b-2", "passage", "passage-2"]
    assert story(done.game.answer(2)) == ["2"]
    assert "an earlier passage has this name" in done.warnings[0]


def test_the_story_formats_own_passages_are_not_scenes():
    done = Imported(":: StoryInit\n<<set $a to 1>>\n:: StoryAuthor\n''Ann''\n:: First\nHello")
    assert (list(done.scenes), done.game.adventure.about.author) == (["first"], "Ann")
    assert done.adventure.vars == {"a": 1}
    assert "starts at 'First'" in done.warnings[0]


def test_files_are_one_story_and_a_warning_names_its_own_file():
    files = {
        "tale/a.twee": ":: Start\n$fuel [[Yard]]",
        "tale/b.twee": ":: Yard\n\n<<sing>> <<set $b to 1>>",
        "tale/notes.twee": "Nothing yet.",
        "tale/first.js": "// At first.\nState.variables.fuel = 8;",
    }
    done = import_files(files, "tale")
    assert [(each.file, each.line) for each in done.warnings] == [
        ("tale/b.twee", 3),
        ("tale/notes.twee", 1),
    ]
    assert 'title = "tale"' in done.toml
    assert "fuel = 8" in done.toml


@pytest.mark.parametrize(
    ("name", "prose", "leads"),
    [
        ("w01-link-goto", ["A gate."], {"Open it": "yard"}),
        ("w02-sc-link", ["A gate."], {"Open it": "yard", "Climb it": "yard"}),
        ("w03-if-else", ["It is dark."], {"Leave": "road"}),
        ("w05-hook-link", ["Yard and Shed and back-door"], {"Yard": "yard", "Shed": "shed", "back-door": "back-door"}),
        ("w06-harlowe-leaks", ["The Yard", "A gate. It creaks.", "A latch hangs.", "Who left it open?", "Not you."], {"Yard": "yard"}),
        ("w07-sc-leaks", ["Your name?", "A gate. It creaks.", "Who left it open?", "Not you."], {"Yard": "yard"}),
        ("w09-data-passage", ["A gate."], {"Open it": "yard"}),
        ("w11-img-link", ["A gate."], {"Yard": "yard"}),
        ("w12-display", ["A gate."], {"Yard": "yard"}),
        ("w14-no-way-out", ["A gate."], {"Yard": "yard"}),
        ("w16-empty-link", ["A gate."], {"Yard": "yard"}),
        ("setter-and-comment", ["The hall", "A door, bleeding."], {"Open it": "b"}),
    ],
)  # fmt: skip
def test_each_case_shows_only_its_words_and_leads_to_an_ending(name, prose, leads):
    text = (Path(__file__).parent / "cases" / f"{name}.twee").read_text("utf-8")
    for label, ending in leads.items():
        done = Imported(text)
        assert (done.prose, done.labels, done.warnings) == (prose, list(leads), [])
        done.click(label)
        assert done.game.ending == ending


def test_a_published_story_is_found_among_its_formats_scripts():
    script = "<script>x = '<tw-storydata name=\"no\"><tw-passagedata>'</script><!-- <script> -->"
    body = archive("A &amp; B", "Over.", "It's <cold>.\n[[Go->P1]]", start=2)
    done = Imported(f"<!DOCTYPE html><html><head>{script}</head><body>{body}{script}")
    assert (done.game.adventure.title, done.warnings) == ("A & B", [])
    assert (done.prose, done.labels) == (["It's <cold>."], ["Go"])


def test_one_story_is_picked_from_an_archive():
    both = archive("One", "First.") + archive("Two", "Second.")
    assert "--story picks another" in Imported(both).warnings[0]
    assert Imported(both, "two").prose == ["Second."]
    with pytest.raises(WrongCall, match="it has 'One' and 'Two'"):
        Imported(both, "Three")


def test_nothing_in_a_story_can_add_to_the_adventure_or_speak_to_the_terminal():
    done = passage('<<a\n[vars]\nb = 1\x0b\u2028c = 1>>"\x1b\x9b&#27;\x02"', "SugarCube")
    assert (done.game.adventure.vars, done.prose) == ({}, ['""'])
    assert not set(done.toml + "".join(done.warnings)) & set("\x1b\x9b\x0b")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Once upon a time", "not a Twine story"),
        (":: StoryTitle\nA", "no passage to play"),
        (':: StoryData\n{"start": "Prch"}\n:: Porch', "not in the story; did you mean 'Porch'"),
        ('<div id="storeArea"></div>', "Twine 1"),
        (archive("A", "Hello")[:-40], "story.twee:2:1: the file is cut short"),
        (":: a\n" * 20_002, "limit of 20,000 passages"),
        (":: a" + "\n." * 200_002, "limit of 200,000 lines"),
        (
            ":: a\n" + "(if: $a)[" * 200,
            "story.twee:2:1: passage 'a' is nested past the limit of 100",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_story_is_refused(text, cause):
    with pytest.raises(FileFault, match=cause):
        import_story(text, "story.twee")


def test_passages_that_multiply_each_other_are_refused(monkeypatch):
    monkeypatch.setattr("engine.core.limits.STORY_PARTS", 5_000)
    text = "".join(f':: p{n}\n(display: "p{n + 1}")(display: "p{n + 1}")\n' for n in range(30))
    with pytest.raises(FileFault, match="limit of 5,000 parts"):
        import_story(text, "story.twee")
