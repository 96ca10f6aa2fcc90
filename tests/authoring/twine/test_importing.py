import html

import pytest

from engine import start_game
from engine.authoring.twine import import_story
from engine.core.faults import FileFault, WrongCall
from engine.session.shelf import load_texts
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


class Imported:
    def __init__(self, text, title=None):
        self.toml, warnings = import_story(text, "story.twee", title)
        self.warnings = [str(warning) for warning in warnings]
        self.game = start_game(load_texts({"story.toml": self.toml}), seed=1)
        self.scenes = self.game.adventure.scenes
        self.prose = story(self.game.events)
        self.labels = [option["text"] for option in (self.game.question or {}).get("options", ())]


def passage(text, format=""):
    return Imported(f':: StoryData\n{{"format": "{format}"}}\n:: Start\n{text}\n:: End\nDone.')


def archive(name, *texts, start=1):
    passages = (
        f'<tw-passagedata pid="{n}" name="P{n}" tags="">{html.escape(text)}</tw-passagedata>\n'
        for n, text in enumerate(texts, 1)
    )
    return f"<tw-storydata name='{name}' startnode={start}>\n{''.join(passages)}</tw-storydata>"


def test_passages_become_scenes_and_links_in_all_four_forms_become_choices():
    done = Imported(TWEE)
    assert (done.game.adventure.title, done.warnings) == ("The Ice House", [])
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


@pytest.mark.parametrize(
    ("format", "written", "code"),
    [
        ("Harlowe", 'Cold. (if: (a: ")") is 1)[[[Go->End]]]', '(if: (a: ")") is 1)'),
        ("", "(set: $a to (a: 1))Cold. [[Go->End]]", "(set: $a to (a: 1))"),
        ("Harlowe", "(hidden:)[Cold.] [[Go->End]]", "(hidden:)"),
        ("SugarCube", "<<if $a > 1>>Cold. [[Go|End]]", "<<if $a > 1>>"),
        ("SugarCube", "Cold. [[Go|End][$a to 1]]", "[[Go|End][$a to 1]]"),
        ("SugarCube", "Cold. Go<<link [[Go|End]]>>", "<<link [[Go|End]]>>"),
        ("SugarCube", "<<script>>a=[[1]]<</script>>Cold. [[Go|End]]", "<<script>>a=[[1]]<</script>>"),
        ("Snowman", "<% s.a = 1 %>Cold. [[Go|End]]", "<% s.a = 1 %>"),
        ("Chapbook", "[if cold]\nCold. [[Go->End]]", "[if cold]"),
        ("Chapbook", "{back link}Cold. [[Go->End]]", "{back link}"),
        ("", "cold: true\n--\nCold. [[Go->End]]", "cold: true"),
        ("", "Cold. <script>alert(1)</script>[[Go->End]]", "<script>alert(1)</script>"),
    ],
)  # fmt: skip
def test_code_is_reported_with_its_passage_and_kept_in_a_comment(format, written, code):
    done = passage(written, format)
    assert (done.prose, done.labels) == (["Cold. Go"], ["Go"])
    [warning] = done.warnings
    assert warning.startswith(f"story.twee:4:1: warning: passage 'Start': {code} is ")
    assert f"# Not converted: {code}\n" in done.toml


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
    done = Imported(":: StoryInit\n<<set $a to 1>>\n:: StoryAuthor\nAnn\n:: First\nHello")
    assert (list(done.scenes), done.game.adventure.about.author) == (["first"], "Ann")
    assert "'StoryInit': it is for the story format" in done.warnings[0]
    assert "starts at 'First'" in done.warnings[1]
    assert "<<set $a to 1>>" in done.toml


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
    done = passage('<<a\n[vars]\nb = 1\x0b\u2028c = 1>>"\x1b\x9b&#27;\x02"')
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
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_story_is_refused(text, cause):
    with pytest.raises(FileFault, match=cause):
        import_story(text, "story.twee")
