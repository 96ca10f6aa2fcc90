"""Marks: given, shown, kept from one adventure to the next, and taken both ways by the deep check."""

import json
import random
import shlex
import tomllib

import pytest

from engine import WrongCall, resume_game, start_game
from engine.authoring.verdict import check
from engine.controller.characters import keep_earned
from engine.session.folder_store import FolderStore
from engine.session.profile.characters import kept_files
from tests.authoring.proof.agreement import replayed
from tests.authoring.proof.generated import SYSTEMS, toml
from tests.support import (
    adventure,
    controlling,
    doing,
    faults,
    horrorcraft,
    json_events,
    named,
    random_answer,
    source,
    story,
    value,
)

SCAR = '[marks.scar]\nname = "A white scar"\ndescription = "It aches {in} *frost*."\n'
BO = '[characters.bo]\nname = "Bo"\n'
END = '[scenes.end]\nending = "victory"\n'
FIRST = f"""{SCAR}{END}[scenes.start]
choices = [{{ id = "cut", label = "Cut", do = ["mark('scar')"], goto = "end" }}]
"""
SEQUEL = f"""{END}[scenes.start]
text = [{{ if = "marked('scar')", text = "Known.", else = "A stranger." }}]
choices = [{{ id = "on", label = "On", goto = "end" }}]
"""
KEPT = {"scar": {"name": "A white scar", "description": "It aches {in} *frost*."}}
SHEET_ROW = "A white scar. It aches {in} *frost*."


def written(folder, name, body, **keys):
    (folder / name).write_text(source(body, **keys), "utf-8")
    return folder / name


def test_a_mark_is_told_once_and_a_story_can_hear_it():
    hears = '[triggers.t]\non = "mark_gained"\nonce = false\ntext = "{name}: {event.mark}."\n'
    played = doing("mark('scar')", "mark('scar')", more=SCAR + hears)
    [told] = named(played.events, "mark_gained")
    assert told["text"] == f"Ada is marked: {SHEET_ROW}"
    assert story(played.events) == ["Ada: scar."]
    assert SHEET_ROW in json.dumps(controlling(played).respond("sheet"))


@pytest.mark.parametrize(("who", "bearers"), [("bo", ["bo"]), ("all", ["ada", "bo"])])
def test_a_mark_is_one_characters_own(who, bearers):
    played = doing(f"mark('scar', who='{who}')", more=SCAR + BO, party='["ada", "bo"]')
    assert [event["who"] for event in named(played.events, "mark_gained")] == bearers
    assert value(played, "marked('scar')") == ("ada" in bearers)


def test_undo_takes_a_mark_back_and_a_save_keeps_it(tmp_path):
    played = start_game(adventure(FIRST))
    played.answer("cut")
    played.save(tmp_path / "s.toml")
    assert value(resume_game(tmp_path / "s.toml"), "marked('scar')")
    played.undo()
    assert not value(played, "marked('scar')")


def test_a_ready_made_character_may_have_marks():
    played = start_game(adventure(SCAR + SEQUEL, ada='marks = ["scar"]'))
    assert story(played.events) == ["Known."] and not named(played.events, "mark_gained")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [["horrorcraft", "blood-loss"], ["resolve"], ["fathach"]], ids="+".join
)
def test_a_mark_lasts_through_adventures_that_know_nothing_of_it(rules, tmp_path):
    bodies = [FIRST, END + '[scenes.start]\ngoto = "end"', SEQUEL]
    ada = "\n".join(f"{k} = {toml(v)}" for k, v in SYSTEMS[rules[0]]["character"].items())
    character = []
    for number, body in enumerate(bodies):
        path = written(
            tmp_path, f"{number}.toml", body, rules=rules[:1] if number else rules, ada=ada
        )
        save, kept = tmp_path / f"save{number}.toml", tmp_path / f"ada{number}.toml"
        played = horrorcraft(
            "play", path, "--json", "--save", save, *character, answers=["sheet", 1]
        )
        assert horrorcraft("character", "--from", save, "-o", kept).returncode == 0
        assert tomllib.loads(kept.read_text("utf-8"))["characters"]["ada"]["marks"] == KEPT
        character = ["--character", kept]
    assert story(json_events(played)) == ["Known."] and SHEET_ROW in played.stdout


def test_a_built_character_is_kept_with_a_mark_from_the_first_scene():
    body = SCAR + SEQUEL.replace("[scenes.start]", """[scenes.start]\ndo = ["mark('scar')"]""")
    played = start_game(adventure(body, party="[]"), seed=1)
    played.answer("build new")
    chance = random.Random(0)
    while not played.play.state.scene:
        played.answer(random_answer(played, chance))
    keep_earned(played, FolderStore())
    [file] = kept_files()
    [kept] = tomllib.loads(file.read_text("utf-8"))["characters"].values()
    assert kept["marks"] == KEPT


def test_an_edit_that_drops_a_mark_leaves_it_on_the_character(tmp_path):
    played = doing("mark('scar')", more=SCAR)
    played.save(tmp_path / "s.toml")
    edited = written(tmp_path, "a.toml", SEQUEL)
    resumed = horrorcraft(
        "resume", tmp_path / "s.toml", "--adventure", edited, "--json", answers=["sheet"]
    )
    assert SHEET_ROW in resumed.stdout


@pytest.mark.parametrize(
    ("line", "ada", "message"),
    [
        ("mark('scra')", "", "there is no mark 'scra'; did you mean 'scar'?"),
        ("say('a' if marked(name) else 'b')", "", "marked() needs the mark's id in quotes"),
        ("say('a' if marked('A white scar') else 'b')", "", "use its id, not its name"),
        ("mark('scar')", "marks = ['debt']", "there is no mark 'debt'"),
        ("mark('scar')", "marks.'a debt'.name = 'Debt'", "'a debt' cannot be an id"),
        ("mark('scar')", "marks.debt.description = 'Owed.'", "needs 'name'"),
    ],
)
def test_misuses(line, ada, message):
    [fault] = faults(f'{SCAR}[scenes.start]\ndo = ["{line}"]\nending = "victory"', ada=ada)
    assert message in fault.message


@pytest.mark.parametrize(
    ("defined", "read", "codes"),
    [
        ("scar", "scar", []),
        ("scar", "scra", ["unknown-mark"]),
        ("old-scar", "Old_scar", ["unknown-mark"]),
        ("scar", "debt", []),
        ("saved-ann", "saved-tom", []),
    ],
)
def test_check_warns_only_of_a_likely_slip(defined, read, codes, tmp_path):
    body = f'[marks.{defined}]\nname = "M"\n' + SEQUEL.replace("scar", read)
    path = written(tmp_path, "a.toml", body, ada=f'marks = ["{defined}"]')
    assert [finding.fault.code for finding in check(path).findings] == codes


def test_check_warns_of_a_mark_that_is_never_given(tmp_path):
    [finding] = check(written(tmp_path, "a.toml", SCAR + SEQUEL)).findings
    assert finding.fault.code == "mark-never-given"


def test_a_sequel_can_be_tried_with_a_mark(tmp_path):
    tests = """[tests.t]\nroute = []\nmarks = ["scar"]\nexpect = "marked('scar')"\n"""
    path = written(tmp_path, "a.toml", SEQUEL + tests)
    assert check(path).findings == []
    assert story(json_events(horrorcraft("play", path, "--json", "--mark", "scar"))) == ["Known."]
    for command in ("play", "playtest"):
        refused = horrorcraft(command, path, "--mark", "scra")
        assert refused.returncode == 2 and "did you mean 'scar'?" in refused.stderr
    with pytest.raises(WrongCall, match="no place in a party of 1"):
        start_game(adventure(SEQUEL), marks=["2:scar"])


def pit(test):
    """Whoever passes the test falls into a scene with no way out."""
    return f"""{END}[scenes.pit]
choices = [{{ label = "Wait" }}]
[[scenes.start.choices]]
label = "Off"
goto = "end"
[[scenes.start.choices]]
id = "on"
label = "On"
goto = [{{ if = "{test}", to = "pit" }}, "end"]
"""


def test_a_playtest_plays_with_the_mark(tmp_path):
    body = SEQUEL.replace(
        'goto = "end"', """goto = [{ if = "marked('scar')", to = "won" }, "end"]"""
    )
    path = written(tmp_path, "a.toml", body + END.replace("end]", "won]"))
    for flags, ending in (([], "end"), (["--mark", "scar"], "won")):
        report = json.loads(horrorcraft("playtest", path, "--runs", 3, "--json", *flags).stdout)
        assert report["endings"][ending] == 3


@pytest.mark.parametrize("party", ['["ada"]', "[]"])
@pytest.mark.parametrize(
    ("test", "marks"),
    [
        ("marked('a')", ("a",)),
        ("not marked('a')", ()),
        ("marked('a') and not marked('b') and marked('c') and not marked('d')", ("a", "c")),
    ],
)
def test_the_deep_check_takes_other_adventures_marks_both_ways(test, marks, party, tmp_path):
    verdict = check(written(tmp_path, "a.toml", pit(test), party=party), deep=True)
    [found] = verdict.findings
    assert (found.fault.code, found.fault.severity, verdict.shortfall) == ("trap", "error", "")
    assert sorted(found.marks) == list(marks)
    assert replayed(adventure(pit(test), party=party), found).play.state.scene == "pit"


def test_a_route_can_need_a_mark_on_one_of_the_party(tmp_path):
    body = pit("marked('a')").replace('label = "On"', """label = "On"\ndo = ["leave('ada')"]""")
    body += """if = "not marked('a')"\n"""
    path = written(tmp_path, "a.toml", BO + body, party='["ada", "bo"]')
    [found] = json.loads(horrorcraft("check", path, "--deep", "--json").stdout)["problems"]
    assert (found["severity"], found["marks"]) == ("error", ["2:a"])
    command = horrorcraft("check", path, "--deep").stderr.split("To open that game: horrorcraft")[1]
    opened = json_events(horrorcraft(*shlex.split(command), "--json"))
    assert named(opened, "scene_entered")[-1]["scene"] == "pit"


@pytest.mark.parametrize(
    ("ada", "codes"), [("", ["mark-never-given", "unreachable"]), ('marks = "scar"', ["trap"])]
)
def test_the_deep_check_follows_the_adventures_own_marks_exactly(ada, codes, tmp_path):
    path = written(tmp_path, "a.toml", SCAR + pit("marked('scar')"), ada=ada, party="[]")
    assert [finding.fault.code for finding in check(path, deep=True).findings] == codes
