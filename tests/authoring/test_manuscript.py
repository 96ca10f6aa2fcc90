import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from engine import start_game
from engine.adventure.loader import load
from engine.adventure.source.files import LIBRARY, Sources
from engine.authoring.manuscript.manuscript import manuscript_of
from engine.authoring.manuscript.markdown import markdown
from engine.cli.main import main
from engine.kit import Content, Monster, RuleModule, Vocabulary, content, key
from engine.rules.catalogue import CATALOGUE
from engine.session.shelf import load_adventure, load_texts
from tests.support import ROOT, adventure, play_randomly, source

BUNDLED = sorted(path.stem for path in (ROOT / "adventures").iterdir() if path.name[0].isalpha())
# Everything for players has the word "see" in it, with a number. Nothing else has.
EVERYTHING = """
[vars]
oil = { start = 8, name = "see 1" }
mood = { start = "see 2", values = ["see 2", "see 3"], name = "see 4" }
boat = "see 5"
copied = "see 6"
flag = "unshown"
word = ""
[derived]
sky = "'see 7' if flag == 'raised' else copied"
idle = "'unshown' if oil else 'unread'"
[secrets.host]
question = "see 8"
values = { vicar = "see 9", nurse = "see 10" }
[items.lamp]
name = "see 11"
description = "see 12"
use = { text = "see 13", do = "flag = 'raised'" }
[marks.scar]
name = "see 14"
[clues.log]
name = "see 15"
description = [{ lines = "see 16\\n  see 17" }]
rules_out = { host = ["nurse"] }
[tables.noise]
name = "see 18"
rows = ["see 19 {roll('1d6')}", { text = "see 20 {table('noise')}", weight = 2 }]
[monsters.dog]
name = "see 21"
health = 3
attack = 2
[[monsters.dog.moves]]
id = "lunge"
text = "see 22"
tell = "see 23"
counters = [{ id = "gate", label = "see 24", do = "cancel()" }]
[triggers.gutter]
on = "stat_changed"
if = "event.var == 'oil'"
do = "say('see 25 {event.value}')"
[scenes.start]
title = "see 26"
text = [
  { sequence = ["see 27", "", { cycle = ["see 28"] }], tags = ["gore"], milder = "see 29" },
  { if = "has('lamp')", text = "see 30 {boat} {sky}", else = { shuffle = ["see 31"] } },
  "{'see 32' if host == 'vicar' else 'see 33' if oil else name}",
]
do = [
  "say('see 34' if chosen('start.go') else 'see 35')",
  { if = "flag == 'raised'", do = ["boat = 'see 36'", "mood = 'see 3'", "give('lamp')"] },
  "say(text=\\"see 37 {'see 38' if oil else ''}\\")",
]
prompt = "see 39"
offer = "night"
then = "out"
[[scenes.start.choices]]
id = "go"
label = "see 40"
requires = "oil > 1"
locked = "see 41"
stakes = "see 42"
check = { skill = "athletics", target = 1, bonus = [{ by = 2, why = "see 43" }] }
push = { text = "see 44", label = "see 45", stakes = "see 46", failure.text = "see 47" }
success.choices = [{ label = "see 48", draw = "night" }]
[scenes.gull]
storylet = { pool = "night", label = "see 49" }
input = { text = "see 50", answers = ["echo"], into = "word" }
failure.text = "see 51"
return = true
[scenes.out]
ending = "victory"
[tests.quick]
route = ["go"]
marks = ["scar"]
"""


def pieces(story):
    return [piece for entry in manuscript_of(story).entries for piece in entry.pieces]


def texts(story):
    return [piece.narration["text"] for piece in pieces(story)]


def test_every_kind_of_prose_is_there_once_at_its_line_with_nothing_else():
    written = source(EVERYTHING, about='blurb = "see 52"\nlibrary = true\ndifficulty = "action"')
    found = pieces(load_texts({"test.toml": written}))
    said = " ".join(piece.narration["text"] for piece in found)
    assert sorted(map(int, re.findall(r"see (\d+)", said))) == list(range(1, 53))
    assert re.sub(r"see \d+|[‹›…/\s]", "", said) == "TestAda"
    for piece in found:
        for mark in re.findall(r"see \d+", piece.narration["text"]):
            assert mark in written.split("\n")[piece.line - 1]
    roles = {piece.narration["text"]: piece.role for piece in found}
    assert roles["see 48"] == "choice 1, success, choice 1, label"
    assert roles["see 43"] == "choice 1, check, bonus, why"
    assert "‹see 32 / see 33 / …›" in roles
    assert said.index("see 23") < said.index("see 22")


def strings_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
    elif isinstance(value, str):
        yield value


def phrases(strings):
    """Each run of three words, whatever stands between them."""
    found = set()
    for words in (re.findall(r"[^\W\d]+", each) for each in strings):
        found.update(zip(words, words[1:], words[2:], strict=False))
    return found


@pytest.mark.parametrize("name", BUNDLED)
def test_all_that_play_shows_of_the_authors_words_is_there(name):
    story = load_adventure(name)
    sources = story.sources
    own = [sources.document(file) for file in sources.texts if not file.startswith(LIBRARY)]
    games = [play_randomly(start_game(story, seed=seed), seed, 150) for seed in range(5)]
    shown = [
        value
        for event in (event for game in games for event in game.events)
        for part in (event, *event.get("options", ()), *event.get("locked", ()))
        for field, value in part.items()
        if field in ("text", "title", "stakes", "reason", "milder", "description", "roll")
    ]
    # Markup and expressions cut a string into runs that are always shown whole.
    written = (run for each in strings_in(own) for run in re.split(r"[{}]|\n\s*\n", each))
    expected = phrases(written) & phrases(strings_in(shown))
    assert len(expected) > 300
    assert expected - phrases(texts(story)) == set()
    assert not re.search(r"\w\('|==|[{}]", " ".join(texts(story)))


def test_an_outside_systems_keys_and_words_need_no_more_than_their_declarations():
    @content
    class Keys(Content):
        boasts: tuple[str, ...] = key("What it shouts.")
        breed: str = key("An id.", prose=False)

    words = Vocabulary()

    @words.verb
    def curse(play, wording: str) -> None:
        pass

    class Catalogue:
        modules = CATALOGUE.modules

        def rulebook(self, names):
            usual = CATALOGUE.rulebook(names)
            own = RuleModule(name="x", title="X", role="extra", words=words, keys={Monster: Keys})
            return type(usual)([*usual.modules, own])

    body = """
    monsters.dog = { name = "Dog", health = 1, attack = 1, boasts = ["Woof"], breed = "cur" }
    scenes.start = { do = "curse('May you itch')", ending = "defeat" }
    """
    head, _, tables = source("").partition("\n")
    story = load(Sources({"a.toml": f"{head}\n{body}\n{tables}"}), Catalogue())
    assert texts(story) == ["Test", "May you itch", "Ada", "Dog", "Woof"]


def test_scenes_come_in_reading_order_and_words_are_counted_by_scene_and_file():
    first = '''
    [scenes.end]
    text = "Don't look—it's half-past two."
    ending = "victory"
    [scenes.lost]
    text = "地下室 {name}"
    goto = "end"
    [scenes.start]
    text = """
    One *two*
    three.


    Four.
    """
    choices = [{ label = "Out", goto = "end" }, { label = "In", goto = "hall" }]
    '''
    files = {
        "a.toml": source(first, about='include = ["b.toml"]'),
        "b.toml": '[scenes.hall]\ntext = "A\\n\\nB"\ngoto = "end"',
    }
    whole = manuscript_of(load_texts(files))
    scenes = [entry for entry in whole.entries if entry.section == "scenes"]
    assert [(x.id, x.words) for x in scenes] == [("start", 6), ("hall", 2), ("end", 5), ("lost", 3)]
    assert whole.files == {"a.toml": 16, "b.toml": 2}
    lines = files["a.toml"].split("\n")
    assert [lines[x.line - 1] for x in scenes[0].pieces[:2]] == ["One *two*", "Four."]
    assert [(x.file, x.line) for x in scenes[1].pieces] == [("b.toml", 2)] * 2
    assert "in 18 words" in markdown(whole) and "### `hall`: 2 words" in markdown(whole)


def test_the_authors_words_stay_words_in_markdown():
    traps = ["# One", "1. <b>two</b> &amp;", "---", "[a](b) `c` _d_ ~~e~~", "===", "> f | g"]
    body = f"[scenes.start]\nending = 'victory'\ntext = {traps!r}"
    written = markdown(manuscript_of(load_texts({"a`<i>.toml": source(body)})))
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(written)
    inline = [child for token in tokens for child in token.children or () if child.content]
    assert {child.type for child in inline} == {"text", "code_inline"}
    after = [b.content for a, b in pairwise(inline) if re.match(r"a`<i>.toml:\d+ text", a.content)]
    assert after == traps


def test_the_command_replaces_its_own_file_but_not_a_proofreaders_notes(tmp_path, capsys):
    path = tmp_path / "proof.md"
    command = ["text", "night-ferry", "-o", str(path)]
    assert main(command) == main(command) == main(command[:2]) == 0
    written = path.read_text("utf-8")
    assert capsys.readouterr().out == written
    for noted in (written.replace(" the ", " THE ", 1), written + "A note."):
        path.write_text(noted, "utf-8")
        assert main(command) == 1 and "--overwrite" in capsys.readouterr().err
        assert path.read_text("utf-8") == noted
    assert main([*command, "--overwrite"]) == 0 and path.read_text("utf-8") == written


def test_a_scene_with_no_prose_is_listed_with_no_words():
    bare = adventure("[scenes.start]\ntodo = 'Write this'\nending = 'victory'")
    assert "### `start`: 0 words" in markdown(manuscript_of(bare))
