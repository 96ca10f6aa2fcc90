"""The authors' tools, on stats, inner choices, pushes, inputs, storylets and reactions."""

import tomllib

import pytest
from jsonschema import Draft7Validator

from engine.authoring.maps.graph import graph_of
from engine.authoring.maps.notations import dot, mermaid
from engine.authoring.playtest.findings import Findings
from engine.authoring.playtest.labels import read_label
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.authoring.schema import adventure_schema
from engine.ui.pages.maps import map_page, svg_file
from engine.ui.playtest_text import summary
from tests.authoring.sound import checked
from tests.support import adventure, faults, game, source, story
from tests.whole_format import LIGHTHOUSE, edited

END = '[scenes.dawn]\nending = "victory"\n'
LAST_CHOICE = '[scenes.start]\n[[scenes.start.choices]]\nlabel = "A"\ntext = "B"\ngoto = "start"\n'


def found(body):
    text = source(body)
    faults = (finding.fault for finding in checked(text).findings)
    return [(f.code, f.message, text.split("\n")[f.line - 1]) for f in faults]


def test_sound_uses_of_every_form_get_no_warning():
    assert found(LIGHTHOUSE) == []
    shown_and_typed = (
        '[vars]\nage = { start = 0, name = "Age" }\n[scenes.start]\nending = "defeat"\n'
    )
    assert found(shown_and_typed + 'input = { text = "Age?", into = "age" }') == []


@pytest.mark.parametrize(
    ("edits", "code", "words", "line"),
    [
        (("[derived]", '[derived]\nlit = "oil > 0"'), "var-never-read", "name 'lit'", "lit ="),
        (
            (END, END + '[scenes.owl]\nstorylet.pool = "dusk"\nreturn = true'),
            "unreachable",
            "nothing draws from or offers the pool 'dusk'",
            "[scenes.owl]",
        ),
        (
            (
                'draw = "night"',
                "",
                END,
                END + '[scenes.owl]\nstorylet.pool = "night"\nreturn = true',
            ),
            "unreachable",
            "it has no 'label'",
            "[scenes.owl]",
        ),
        (('"Left"', '"Left", id = "2"'), "id-is-a-number", "pick option 2", "Left"),
        (('"Left"', '"Left", if = false'), "unreachable", "'stair.creep.left' is never", "Left"),
        (('"Pray"', '"Pray", fallback = true'), "unreachable", "'breathe' always is", "Pray"),
        ((' answers = ["echo"],', ""), "unreachable", "any answer succeeds", "failure.text"),
        (("target = 1,", "target = 17,"), "impossible-target", "cannot be met", "target = 17"),
        (
            ('do = "coins -= 1"', 'do = "coins -= 1"\ntext = [{ cycle = ["{coins} left."] }]'),
            "text-comes-first",
            "shows 'coins' as it was",
            "do = ",
        ),
        (
            ('text = "He looks up."\ndo = "oil -= 1"', 'do = "oil -= 1"\ntext = "Dark: {dark}."'),
            "text-comes-first",
            "shows 'oil' as it was",
            "do = ",
        ),
        (
            (
                "description = [{ lines",
                'description = "For {wrod}."\n#',
                "{coins}",
                "{word}{coins}",
            ),
            "braces-shown",
            "did you mean 'word'",
            "wrod",
        ),
        (
            (
                '"Shoo it",',
                '"Shoo it", do = "advantage(9)", check = { skill = "a", target = 17 },',
            ),
            "no-fight",
            "advantage() does nothing here",
            "Shoo it",
        ),
    ],
)
def test_a_slip_is_warned_of_at_its_line(edits, code, words, line):
    ((its_code, message, its_line),) = found(edited(*edits))
    assert its_code == code and words in message and line in its_line


@pytest.mark.parametrize(
    "edits",
    [
        ('do = "coins -= 1"', 'text = "{coins} left."\ndo = "coins -= 1"'),
        ('do = "coins -= 1"', 'do = "coins -= 1"\ntext = [{ if = "coins", text = "{oil}" }]'),
        ('"Left"', '"Left", id = "1"', '"Right"', '"Right", id = "7"'),
        ("target = 1,", "target = 17,", "by = 2", "by = 9"),
        ("description = [{ lines", 'description = "{{For}} {word}."\n#'),
    ],
)
def test_what_only_looks_like_a_slip_is_not(edits):
    assert found(edited(*edits)) == []


@pytest.mark.parametrize(
    ("words", "word"),
    [
        ("It's late.", "It's"),
        ("It's Ann's.", "It's"),
        ("The dogs' bowls.", "dogs'"),
        ("Get 'em.", "'em"),
        ("The dogs' and the cats'.", "dogs'"),
    ],
)
def test_an_apostrophe_that_ends_a_string_is_named_and_both_cures_work(words, word):
    scene = '[scenes.start]\nending = "defeat"\ndo = "say({})"'
    (fault,) = faults(scene.format(f"'{words}'"))
    assert f"the apostrophe in `{word}` ends the string" in fault.message
    assert story(game(scene.format(f'\\"{words}\\"')).events) == [words]
    curly = words.replace("'", "’")
    assert story(game(scene.format(f"'{curly}'")).events) == [curly]


def test_an_apostrophe_in_tomls_single_quotes_is_named_and_an_open_string_is_not():
    assert "apostrophe" in faults("""[scenes.start]\ndo = ['say("It's late.")']""")[0].message
    assert "no closing quote" in faults("""[scenes.start]\ndo = "say('Late)" """)[0].message


@pytest.mark.parametrize(
    "key",
    [
        'title = "T"',
        'ending = "defeat"',
        'then = "start"',
        'offer = "a"',
        'prompt = "P"',
        'storylet.pool = "a"',
        'text = "T"',
        'goto = "start"',
        '[[scenes.start.choices.choices]]\nlabel = "C"\ntitle = "T"',
    ],
)
def test_a_scenes_key_after_its_choices_is_sent_back_up(key):
    (fault,) = faults(LAST_CHOICE + key)
    assert fault.message.endswith("above the first [[scenes.start.choices]]")
    assert fault.line == source(LAST_CHOICE + key).count("\n") + 1


def test_a_repeat_that_cannot_be_the_scenes_is_only_a_repeat():
    for rest in ('label = "C"', 'text = "T"\n[[scenes.start.choices]]\nlabel = "C"'):
        assert faults(LAST_CHOICE + rest)[0].message.endswith("rename or remove one")


def test_a_second_vars_heading_is_to_be_merged_with_the_first():
    (fault,) = faults(LAST_CHOICE + "[vars]\na = 1\n[vars]\nb = 2")
    assert fault.message.endswith("move its lines up under the first [vars]")


def test_an_authors_route_goes_through_inner_choices_pushes_and_inputs():
    test = """[tests.out]
route = ["talk-to-the-keeper", "pay-him", "let-it-be", "climb", "push", "Echo!", "creep", "left"]
dice = [1, 1, 1, 6, 6, 6]
ending = "dawn"
expect = "word == 'Echo!' and chosen('stair.creep.left') and not dark"
"""
    assert found(LIGHTHOUSE + test) == []
    ((code, message, _),) = found(edited('"Left"', '"Left", if = "dark"') + test)
    assert code == "test" and "that choice is not open now; it offers 'right'" in message


def test_the_map_says_how_each_way_is_taken():
    edits = ('"Left"', '"Left", goto = "rocks"', '"Pray"', '"Pray", goto = "dawn"')
    graph = graph_of(lighthouse := adventure(edited(*edits)))
    assert {(way.source, way.target): way.labels for way in graph.ways} == {
        ("start", "gull"): ["Wait, draw night, if not visited('gull')", "Watch the gull: offered"],
        ("start", "door"): ["Climb the rail: success"],
        ("start", "rocks"): ["Climb the rail: failed push"],
        ("door", "start"): [],
        ("door", "stair"): ["right answer"],
        ("stair", "dawn"): ["Run, by 'then'", "Creep, by 'then'"],
        ("stair", "rocks"): ["Creep › Left"],
        ("trigger gutter", "dawn"): ["Shield the flame › Pray"],
    }
    for draw in (dot, mermaid, svg_file, lambda graph: map_page(graph, lighthouse)):
        assert all(x in draw(graph) for x in ("Creep › Left", "pool night", "on stat_changed"))
    long = graph_of(adventure(edited(*edits, "Creep", "Creep " * 9)))
    assert '"… › Left"' in dot(long)


def playtested(body, policy, runs=60):
    loaded, plan = adventure(body), PlaytestPlan(runs=runs, seed=1, policy=policy)
    playtester = Playtester(loaded, plan)
    playtester.play(range(runs))
    return Findings(loaded, plan, playtester.tally, 0, [])


@pytest.mark.parametrize("policy", ["random", "careful"])
def test_a_playtest_covers_every_choice_push_and_answer(policy):
    findings = playtested(edited("target = 1,", "target = 2,"), policy, 200)
    assert (findings.tally.troubles, findings.untaken_choices) == ({}, [])
    assert findings.ungiven_replies == [] and list(findings.record()["replies"]) == [
        "scenes.start.choices.climb.push (pushed)",
        "scenes.start.choices.climb.push (accepted)",
        "scenes.door.input (right answer)",
        "scenes.door.input (wrong answer)",
    ]


def test_careful_always_pushes_when_nothing_is_at_stake_and_the_summary_says_so():
    findings = playtested(
        edited('stakes = "The rocks.", ', "", "target = 1,", "target = 3,"), "careful"
    )
    assert "never so answered: scenes.start.choices.climb.push (accepted)." in summary(findings)


def test_careful_reads_the_label_of_the_choice_that_is_asked():
    heals = (
        '"Left"',
        '"Run", do = "heal(1)"',
        'choices = [{ label = "Shoo',
        "do = 'calm(1)'\nchoices = [{ label = \"Shoo",
    )
    loaded = adventure(edited(*heals))
    inner = read_label(loaded, "stair", "run", "scenes.stair.choices.creep")
    assert inner.name == "stair.creep.run" and inner.mends
    assert not read_label(loaded, "stair", "run").mends
    assert read_label(loaded, "start", "gull").mends


def is_valid(body):
    schema = adventure_schema(adventure(LIGHTHOUSE).rules.modules[1:])
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema).is_valid(tomllib.loads(source(body)))


def test_the_schema_accepts_every_form():
    more = '{ shuffle = ["a", { lines = "b" }] }, { image = "a.png", text = "A" }, { cycle'
    assert is_valid(edited("{ cycle", more, '["echo"]', '["echo", 7]'))


@pytest.mark.parametrize(
    "edits",
    [
        ("start = 8,", 'start = "8",'),
        ("start = 8,", ""),
        ('start = "calm"', "start = 1"),
        ('name = "Lamp oil"', 'if = "dark"'),
        ('"oil == 0"', "0"),
        ('on = "stat_changed"', 'on = "stat_change"'),
        ('on = "stat_changed"\nif =', "#"),
        ('["Tick.", "Tock."]', "[]"),
        ("{ cycle", '{ text = "a", cycle'),
        ('{ cycle = ["Tick.", "Tock."] }', '{ image = "a.png" }'),
        ('if = "dark", ', ""),
        ('draw = "night"', 'draw = "night"\ncall = "gull"'),
        ('draw = "night"', "push = {}"),
        ('draw = "night"', 'title = "A"'),
        ("by = 2, ", ""),
        ('pool = "night", ', ""),
        ("once = true", "weight = 0"),
        ('["echo"]', "[]"),
        ("input = {", 'check = { skill = "a", target = 1 }\ninput = {'),
        ('{ label = "Left" }', '{ text = "Left" }'),
    ],
)
def test_the_schema_refuses_what_the_loader_does(edits):
    assert faults(edited(*edits)) and not is_valid(edited(*edits))


def test_the_deep_check_plays_its_routes_through_a_push():
    stuck = edited(
        'ending = "defeat"', 'choices = [{ label = "Rise", if = "oil > 10", goto = "dawn" }]'
    )
    (dead_end,) = (
        x for x in checked(source(stuck), deep=True).findings if x.fault.code == "dead-end"
    )
    assert dead_end.route[-2:] == ("climb", "push")
