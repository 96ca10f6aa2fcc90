"""Each kind of fault, planted in a sound adventure, is found at its line and nowhere else."""

import pytest

from engine.authoring.verdict import check
from engine.session.shelf import bundled
from tests.authoring.sound import MARK, SOUND, checked, marked_line, planted
from tests.support import PAIRINGS, source

DAWN = '[scenes.dawn]\nending = "victory"\n'
BACK = 'label = "Go back"\ngoto = "yard"\n'
CLIMB = '[scenes.cellar]\nchoices = [{ id = "climb", label = "Climb out", goto = "dawn" }]'


def at(old, new):
    return old, new + MARK


def added(text):
    return DAWN, DAWN + text


ERRORS = {
    "unknown-scene": at('success.goto = "cellar"', 'success.goto = "celar"'),
    "unknown-item": at("if = \"has('key')\"", "if = \"has('keys')\""),
    "unknown-name": at("{hour} o'clock.\"", "{huor} o'clock.\""),
    "unknown-verb": at("do = [\"discover('frost')\"]", "do = [\"learn('frost')\"]"),
    "unknown-monster": at('monsters = ["ghoul"]', 'monsters = ["ghost"]'),
    "unknown-key": at("once = true", "onec = true"),
    "type": at("health = 3", 'health = "3"'),
    "syntax": at('name = "key"', "name = key"),
    "duplicate": added(f"[scenes.hall]{MARK}\n"),
    "dead-end": (CLIMB, f'[scenes.cellar]{MARK}\ntext = "Dark."'),
}
WARNINGS = [
    ("todo", added('todo = "Describe the sunrise."' + MARK + "\n")),
    ("unreachable", added(f'[scenes.attic]{MARK}\ngoto = "attic"\n')),
    (
        "var-never-read",
        ("hour = 0", f"hour = 0\nwet = false{MARK}", '"hour += 1"', '"hour += 1", "wet = true"'),
    ),
    ("var-never-set", (*at("hour = 0", "hour = 0"), ', "hour += 1"', "")),
    ("item-never-given", added(f'[items.lamp]{MARK}\nname = "lamp"\n')),
    ("clue-never-discovered", added(f'[clues.ash]{MARK}\nname = "Ash"\n')),
    ("similar-skill", at('"stealth", target = 2 }', '"stelth", target = 2 }')),
    ("similar-skill", at("medicine = 5, stealth = 4 }", "medecine = 5, stealth = 4 }")),
    ("over-budget", at("medicine = 5, stealth = 4 }", "medicine = 7, stealth = 4 }")),
    ("impossible-target", at("target = 2 }", "target = 13 }")),
    ("impossible-target", at("target = 2 }", 'target = 16, bonus = "1 if hour else 0" }')),
    (
        "unreachable",
        ("[scenes.cellar]", '[scenes.cellar]\ngoto = "dawn"', *at('"dawn" }]', '"dawn" }]')),
    ),
    ("unreachable", (BACK, f'label = "Go back"\ngoto = [\n"yard",\n"dawn",{MARK}\n]\n')),
    ("unreachable", (BACK, f"{BACK}return = true{MARK}\n")),
    (
        "unreachable",
        (BACK, f'{BACK}[[scenes.hall.choices]]{MARK}\nlabel = "Sit"\nfallback = true\n'),
    ),
    ("unreachable", (BACK, f'{BACK}[[scenes.hall.choices]]{MARK}\nlabel = "Sit"\nif = false\n')),
    (
        "unreachable",
        ('failure.goto = "stairs"', f'failure.goto = "stairs"\ntie.goto = "yard"{MARK}'),
    ),
]
LATE = 'label = "Sleep"\nif = "hour > 1"\n'
DEEP = [
    (
        "dead-end",
        "search unlock back",
        (*at("[scenes.yard]", "[scenes.yard]"), BACK, f"{BACK}do = \"lose('key')\"\n"),
    ),
    (
        "trap",
        "search unlock jump",
        (
            BACK,
            f'{BACK}[[scenes.hall.choices]]\nlabel = "Jump"\ngoto = "well"\n',
            *added(f'[scenes.well]{MARK}\nchoices = [{{ label = "Shout" }}]\n'),
        ),
    ),
    ("unreachable", "search unlock", (BACK, f"{BACK}[[scenes.hall.choices]]{MARK}\n{LATE}")),
    (
        "unreachable",
        None,
        (
            BACK,
            'label = "Go back"\ngoto = [{ if = "hour > 1", to = "dusk" }, "yard"]\n',
            *added(f'[scenes.dusk]{MARK}\nending = "defeat"\n'),
        ),
    ),
]


def test_the_sound_adventure_is_sound():
    verdict = checked(SOUND, deep=True)
    assert (verdict.findings, verdict.shortfall) == ([], "")


def found(verdict):
    return [(f.fault.severity, f.fault.code, f.fault.line) for f in verdict.findings]


@pytest.mark.parametrize("code", ERRORS)
def test_an_error_is_found_at_its_line(code):
    text = planted(*ERRORS[code])
    assert found(checked(text)) == [("error", code, marked_line(text))]


def test_every_error_is_reported_at_once():
    codes = [code for code in ERRORS if code not in ("syntax", "duplicate")]
    text = planted(*(piece for code in codes for piece in ERRORS[code]))
    lines = [at for at, line in enumerate(text.split("\n"), 1) if MARK in line]
    assert [line for _, _, line in found(checked(text))] == lines


@pytest.mark.parametrize("deep", [False, True])
@pytest.mark.parametrize(("code", "edits"), WARNINGS)
def test_a_warning_is_given_once_at_its_line(code, edits, deep):
    text = planted(*edits)
    warnings = found(checked(text, deep))
    assert {(severity, name, line) for severity, name, line in warnings} == {
        ("warning", code, marked_line(text))
    }
    assert deep or len(warnings) == 1


@pytest.mark.parametrize(("code", "route", "edits"), DEEP)
def test_only_the_deep_check_finds_what_depends_on_play(code, route, edits):
    text = planted(*edits)
    assert found(checked(text)) == []
    (finding,) = checked(text, deep=True).findings
    assert (finding.fault.code, finding.fault.line) == (code, marked_line(text))
    assert finding.route == (route and tuple(route.split()))
    assert not finding.guesses
    assert "guess" not in finding.fault.message


@pytest.mark.parametrize(
    "edits",
    [
        ("target = 2 }", "target = 12 }"),
        ("target = 2 }", 'target = 15, bonus = "1 if hour else 0" }'),
        ("target = 2 }", 'target = 30, bonus = "hour" }'),
        ("target = 2 }", "target = 15, mythos = true }"),
        ("target = 2 }", "target = 15 }", '"hour += 1"', '"hour += 1", "xp(4)"'),
        (
            "stealth = 4 }",
            'stealth = 4 }\nflaws = [{ name = "Slow" }]',
            "medicine = 5",
            "medicine = 7",
        ),
        ("medicine = 5", "riding = 4, hiding = 4"),
        ('"stealth", target', '"Stealth", target'),
        ("give('key')", "give('key' if hour else 'key')"),
        (
            'party = ["ada"]',
            'party = ["ada"]\nfates.dead = "grave"',
            *added('[scenes.grave]\nending = "defeat"'),
        ),
        added('[triggers.late]\nif = "hour"\ngoto = "dusk"\n[scenes.dusk]\nending = "defeat"'),
    ],
)
def test_what_only_looks_like_a_slip_gets_no_warning(edits):
    assert found(checked(planted(*edits))) == []


def test_a_target_is_judged_by_the_adventures_own_rules():
    body = """
    [scenes.start]
    check = {{ approach = "body", target = {} }}
    ending = "victory"
    """
    assert found(checked(source(body.format(2), rules="fathach"))) == []
    (warning,) = checked(source(body.format(3), rules="fathach")).findings
    assert warning.fault.code == "impossible-target"


@pytest.mark.parametrize("rules", PAIRINGS, ids="+".join)
def test_nothing_is_said_about_a_library(rules):
    text = source('[scenes.start]\nending = "victory"', rules, "library = true", party="")
    verdict = checked(text.replace('[characters.ada]\nname = "Ada"', ""), deep=True)
    assert (verdict.findings, verdict.shortfall) == ([], "")


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled())
def test_every_bundled_adventure_is_searched_to_the_end_and_is_clean(name):
    verdict = check(name, deep=True)
    assert [str(finding.fault) for finding in verdict.findings] == []
    assert verdict.shortfall == ""


@pytest.mark.parametrize(
    ("old", "number", "is_hidden"),
    [("unlock", "1", True), ("unlock", "2", True), ("back", "2", False), ("back", "1914", False)],
)
def test_an_id_that_an_options_number_can_hide(old, number, is_hidden):
    text = planted(f'id = "{old}"', f'id = "{number}"{MARK}')
    found = [(f.fault.severity, f.fault.code, f.fault.line) for f in checked(text).findings]
    assert found == [("warning", "id-is-a-number", marked_line(text))] * is_hidden
