"""The deep check under a rule package: it goes by what is declared, and by nothing else."""

import json
import os
import re
import shutil
from itertools import count

import pytest

from tests.authoring.proof.searching import END, PIT
from tests.support import ROOT, horrorcraft, source

DECLARED = '@words.verb(may=[may.Sends(Blow, {"amount": "n"})])\n'
STORY = f"""{END}{PIT}do = "revive()"
[scenes.start]
choices = [
    {{ label = "jump", do = "injure(1)" }},
    {{ label = "fly", if = "hearts > 90", goto = "end" }},
    {{ label = "leave", goto = "end" }},
]
"""


@pytest.fixture
def check(tmp_path):
    """Checks a story under the example package, after an edit to each of its Python files."""
    sites = (tmp_path / f"site-{n}" for n in count())

    def check(edit=str, body=STORY, *, flags=("--json",)):
        site, story = next(sites), tmp_path / "story.toml"
        shutil.copytree(ROOT / "docs" / "example-rules" / "tuppence", site / "tuppence")
        (about := site / "tuppence-1.0.dist-info").mkdir()
        (about / "METADATA").write_text("Name: tuppence\nVersion: 1.0\n", "utf-8")
        entry = "[horrorcraft.rules]\ntuppence = tuppence:RULES\n"
        (about / "entry_points.txt").write_text(entry, "utf-8")
        files = {path: path.read_text("utf-8") for path in site.rglob("*.py")}
        assert edit is str or any(edit(text) != text for text in files.values())
        for path, text in files.items():
            path.write_text(edit(text), "utf-8")
        story.write_text(source(body, "tuppence", 'fates.beaten = "pit"'), "utf-8")
        env = {"PYTHONPATH": f"{site}{os.pathsep}{ROOT}"}
        done = horrorcraft("check", story, "--deep", *flags, env=env)
        return done.returncode, json.loads(done.stdout) if flags else done.stdout

    return check


def found(report):
    return [(each["severity"], each["code"], each["scene"]) for each in report["problems"]]


def renamed(text):
    """Handlers get other names, and so does the call that puts a character out."""
    numbers = count()
    text = re.sub(r"(@handlers\..*\ndef )\w+", lambda hit: f"{hit[1]}give_{next(numbers)}", text)
    text = re.sub(
        r"(?m)^(    take_out(?=,)|from engine.kit import .*take_out)\b", r"\1 as nap", text
    )
    return text.replace("take_out(", "nap(")


def test_harm_is_followed_to_its_fate_whatever_the_functions_are_called(check):
    status, report = check()
    assert (status, report["complete"]) == (1, True)
    assert found(report) == [("error", "trap", "pit"), ("warning", "unreachable", "start")]
    assert set(report["problems"][0]["route"]) == {"jump"}
    assert check(renamed) == (status, report)


def undeclared(text):
    return text.replace(DECLARED, "@words.verb\n")


def test_a_verb_that_declares_nothing_is_named_and_nothing_is_called_unreachable(check):
    status, report = check(undeclared)
    assert (status, report["complete"]) == (3, False)
    assert "injure" in report["reason"]
    assert not [each for each in found(report) if each[0] == "error" or each[1] == "unreachable"]


def test_such_a_verb_costs_nothing_in_a_story_that_does_not_use_it(check):
    status, report = check(undeclared, STORY.replace(', do = "injure(1)"', ""))
    assert (status, report["complete"]) == (0, True)


def test_a_name_that_declares_nothing_is_named_too(check):
    _, report = check(lambda text: text.replace('@words.name(reads="body")', "@words.name"))
    assert not report["complete"]
    assert "hearts" in report["reason"]
    assert "unreachable" not in [code for _, code, _ in found(report)]


def test_a_module_that_declares_nothing_is_never_said_to_have_no_problems(check):
    body = f'[scenes.start]\nchoices = [{{ label = "on", goto = "end" }}]\n{END}'
    body += '[scenes.pit]\nending = "defeat"'
    status, said = check(lambda text: re.sub(r"declares=.*", "", text), body, flags=())
    assert status == 3
    assert "no problems" not in said
    assert "tuppence" in said.split("incomplete")[1].lower()


def test_a_declaration_that_play_belies_leaves_the_search_incomplete(check):
    deadly = STORY.replace("injure(1)", "injure(9)")
    _, report = check(lambda text: text.replace(DECLARED, "@words.verb(may=[])\n"), deadly)
    assert not report["complete"]
    assert "'pit" in report["reason"]
    assert "unreachable" not in [code for _, code, _ in found(report)]
