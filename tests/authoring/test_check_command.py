import json

import pytest

from engine.cli.main import main
from engine.ui.excerpts import excerpt
from tests.authoring.sound import SOUND, planted

LOCKED_OUT = planted('label = "Go back"', 'label = "Go back"\ndo = "lose(\'key\')"')


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        if text is not None:
            (tmp_path / "ice.toml").write_text(text, "utf-8")
        return main(["check", "ice.toml", *flags]), *capsys.readouterr()

    return run


def test_a_sound_adventure_passes(run):
    assert run(SOUND) == (0, "ice.toml: no problems found.\n", "")
    assert run(SOUND, "--json") == (0, '{"problems": []}\n', "")
    assert "The deep check is complete" in run(SOUND, "--deep")[1]


def test_an_error_has_its_source_line_and_a_caret(run):
    assert run(planted("has('key')", "has('kye')")) == (
        1,
        "ice.toml: 1 error.\n",
        "ice.toml:39:12: there is no item 'kye'; did you mean 'key'?\n"
        "   39 | if = \"has('kye')\"\n"
        "      |            ^\n",
    )


def test_a_file_that_does_not_parse_is_shown_too(run):
    status, out, err = run(planted('name = "key"', "name = key"), "--deep")
    assert (status, err.split("\n")[1:3]) == (1, ["   17 | name = key", "      |        ^"])
    assert "The deep check is incomplete" in out


def test_warnings_alone_do_not_fail(run):
    status, out, err = run(SOUND + '[items.lamp]\nname = "lamp"\n')
    assert (status, out) == (0, "ice.toml: 1 warning.\n")
    assert err.startswith("ice.toml:67:1: warning: the item 'lamp' is never given")


def test_a_deep_finding_in_json(run):
    status, out, err = run(LOCKED_OUT, "--deep", "--json")
    report = json.loads(out)
    assert (status, err, report["complete"]) == (1, "", True)
    assert report.keys() == {"problems", "complete", "states"}
    assert report["problems"] == [
        {
            "severity": "error",
            "code": "dead-end",
            "message": "scene 'yard' has nothing to choose, so the game cannot go on. "
            "Route: search > unlock > back",
            "file": "ice.toml",
            "line": 27,
            "column": 1,
            "scene": "yard",
            "route": ["search", "unlock", "back"],
            "guesses": [],
            "dice": [],
            "seed": 0,
        }
    ]


def test_a_missing_file_is_a_problem_in_json(run):
    status, out, _ = run(None, "--deep", "--json")
    report = json.loads(out)
    assert (status, report["complete"], report["problems"][0]["code"]) == (1, False, "unreadable")


def test_the_caret_allows_for_tabs_wide_letters_and_long_lines():
    assert excerpt("\t氷室 = x", 7, 7) == "    7 |     氷室 = x\n      |            ^"
    shown, caret = excerpt("a" * 500 + "X" + "b" * 500, 1, 501).split("\n")
    assert len(shown) < 120
    assert shown[caret.index("^")] == "X"


def test_a_source_line_cannot_drive_the_terminal():
    assert excerpt("a\x1b[2Jb", 1, 6) == "    1 | a[2Jb\n      |     ^"
