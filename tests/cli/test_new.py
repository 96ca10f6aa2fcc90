import json
import shutil
import subprocess
import tomllib

import pytest
from jsonschema import Draft7Validator

from engine import load_adventure, start_game
from engine.authoring.schema import adventure_schema
from engine.cli.main import main
from engine.cli.streams import for_shell
from engine.session.shelf import bundled
from tests.support import PAIRINGS, horrorcraft, play_randomly, source


@pytest.mark.parametrize("rules", PAIRINGS, ids="+".join)
def test_a_new_adventure_is_clean_playable_and_wired_to_its_schema(tmp_path, rules, capsys):
    folder = tmp_path / "the first-floor back"
    assert main(["new", str(folder), "--rules", *rules]) == 0
    text = (folder / "adventure.toml").read_text("utf-8")
    schema = json.loads(
        (folder / text.splitlines()[0].removeprefix("#:schema ")).read_text("utf-8")
    )
    Draft7Validator(schema).validate(tomllib.loads(text))
    capsys.readouterr()
    assert main(["check", str(folder), "--deep", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["problems"] == []
    adventure = load_adventure(folder)
    assert (adventure.title, adventure.rules.names) == ("The first floor back", rules)
    endings = {play_randomly(start_game(adventure, seed=seed), seed).ending for seed in range(25)}
    assert {"vacant", "left"} <= endings and None not in endings


def test_new_never_overwrites(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text("mine")
    assert main(["new", str(tmp_path / "mine.toml")]) == 1
    assert ((tmp_path / "mine.toml").read_text(), "already exists" in capsys.readouterr().err) == (
        "mine",
        True,
    )


def test_new_refuses_rules_that_do_not_go_together(tmp_path, capsys):
    assert main(["new", str(tmp_path / "a"), "--rules", "fathach,blood-loss"]) == 2
    assert "do not go together" in capsys.readouterr().err and not (tmp_path / "a").exists()


def test_the_schema_is_sound_and_every_key_has_a_description():
    schema = json.loads(horrorcraft("schema").stdout)
    Draft7Validator.check_schema(schema)
    tables = [schema, *schema["definitions"].values()]
    assert all(key["description"] for table in tables for key in table["properties"].values())
    for path in bundled().values():
        for file in path.rglob("*.toml") if path.is_dir() else [path]:
            Draft7Validator(schema).validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(
    "body",
    [
        'txet = "a"',
        'once = "false"',
        'ending = "win"',
        "check = { skill = 1, target = 1 }",
        'check = { approach = "bag" }',
        "goto = [{ if = 'x' }]",
        "choices = { label = 'A' }",
    ],
)
def test_the_schema_underlines_mistakes(body):
    validator = Draft7Validator(adventure_schema(load_adventure("night-ferry").rules.modules[1:]))
    assert validator.is_valid(tomllib.loads(source("[scenes.start]")))
    assert not validator.is_valid(tomllib.loads(source(f"[scenes.start]\n{body}")))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "completed"),
    [("rep", "replay"), ("play nig", "night-ferry"), ("play x --iron", "--ironman")],
)
def test_bash_completes_commands_adventures_and_flags(typed, completed, tmp_path):
    script = horrorcraft("completion", "bash").stdout
    words = f"COMP_WORDS=(horrorcraft {typed}); COMP_CWORD={len(typed.split())}"
    trial = f'{script}\n{words}; _shtab_horrorcraft; echo "${{COMPREPLY[@]}}"'
    assert subprocess.run(
        ["bash"], input=trial, capture_output=True, text=True, cwd=tmp_path
    ).stdout.split() == [completed]


def test_the_next_commands_are_quoted_for_the_platforms_shell(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    assert for_shell("my tale") == "'my tale'"
    monkeypatch.setattr("sys.platform", "win32")
    assert for_shell("tales\\my tale") == '"tales\\my tale"'


def test_the_name_may_follow_the_rules(tmp_path):
    assert main(["new", "--rules", "resolve", "blood-loss", str(tmp_path / "a")]) == 0
    assert load_adventure(tmp_path / "a").rules.names == ["resolve", "blood-loss"]
