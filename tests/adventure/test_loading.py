import os

import pytest

from engine import FileFault, load_adventure, start_game
from engine.core import limits
from tests.support import faults, source, story

END = '[scenes.start]\nending = "victory"\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def refusal(path):
    with pytest.raises(FileFault) as caught:
        load_adventure(path)
    return str(caught.value)


def test_every_fault_is_reported_at_once_at_its_line_and_column(tmp_path):
    text = """format = 1
[adventure]
title = "T"
rules = "horrorcraft"
start = "yrad"
[vars]
hour = 0
[items.key]
name = "Key"
[scenes.yard]
txet = "Snow."
[[scenes.yard.choices]]
label = "One"
[[scenes.yard.choices]]
label = '''The hour
  is {huor}'''
do = [
  "hour += 1",
  "giv('key')",  "give('kee')",
]
check = { skill = "a", target = true }
"""
    write(tmp_path, {"a.toml": text})
    assert refusal(tmp_path / "a.toml").replace(f"{tmp_path}{os.sep}", "").splitlines() == [
        "a.toml:5:9: there is no scene 'yrad'; did you mean 'yard'?",
        "a.toml:11:1: unknown key 'txet' in [scenes.yard]; did you mean 'text'?",
        "a.toml:16:7: unknown name 'huor'; did you mean 'hour'?",
        "a.toml:19:4: unknown verb 'giv'; did you mean 'give'?",
        "a.toml:19:25: there is no item 'kee'; did you mean 'key'?",
        "a.toml:21:33: 'target' must be a whole number or an expression in quotes, not true or false",
    ]


@pytest.mark.parametrize(
    ("body", "keys", "message"),
    [
        ('[scenes.start]\ntext = "x"', {}, "leads nowhere"),
        (END + 'choices = [{ label = "A" }]', {}, "only one of them"),
        ('[scenes.start]\nending = "victroy"', {}, "did you mean 'victory'"),
        (END + 'success.text = "x"', {}, "has no 'check'"),
        (END + 'check = { skill = "a" }', {}, "'target' or an 'against'"),
        ('[scenes.start]\nchoices = [{ id = "a" }]', {}, "needs 'label'"),
        (
            '[scenes.start]\nchoices = [{ id = "a", label = "A" }, { id = "a", label = "B" }]',
            {},
            "defined twice",
        ),
        ('[scenes.start]\nchoices = [{ label = "A", locked = "x" }]', {}, "reason for 'requires'"),
        (END + '[scenes."two words"]\nending = "defeat"', {}, "cannot be an id"),
        (END + 'include = "a.toml"', {}, "belongs under [adventure]"),
        (END, {"party": '"ada, ada"'}, "write a list"),
        (END + "do = \"give('key')\"", {}, "'include' the file"),
        (END + "[scenes.the loft]", {}, "cannot have a space"),
        (END + "[vars]\ndoor open = false", {}, "cannot have a space"),
        (END + "noise += 1", {}, "goes in quotes"),
        (END + '[vars]\n"my-var" = 1', {}, "cannot name a var"),
        (END + "[vars]\nx = 1.5", {}, "decimal point"),
        (END + '[monsters.m]\nname = "M"\nhealth = 0\nattack = 1', {}, "at least 1"),
        (END + '[monsters.m]\nname = "M"\nhealth = 3.9\nattack = 1', {}, "whole number"),
        (END + '[monsters.m]\nname = "M"\nhelth = 3\nattack = 1', {}, "did you mean 'health'"),
        (END + '[items.g]\nname = "G"\nshots = 2', {}, "needs a 'capacity'"),
        (END + 'call = "a"\n[scenes.a]\ncall = "a"\nreturn = true', {}, "recursive"),
        (END, {"about": 'fates.ded = "start"'}, "did you mean 'dead'"),
        (END, {"about": 'difficulty = "easy"'}, "choose balanced"),
        (END, {"rules": "horrorcarft"}, "did you mean 'horrorcraft'"),
        (END, {"party": '["ada", "ada"]'}, "twice"),
    ],
)
def test_one_fault_gives_one_message(body, keys, message):
    [fault] = faults(body, **keys)
    assert message in fault.message
    assert fault.line > 1


def test_an_encounter_needs_a_victory_that_leads_on():
    rat = '[monsters.rat]\nname = "R"\nhealth = 1\nattack = 1\n[scenes.start.encounter]\nmonsters = "rat"\n'
    assert "needs 'victory'" in faults(rat)[0].message
    assert "'victory' leads nowhere" in faults(rat + 'victory.text = "x"')[0].message


def test_a_later_format_is_named(tmp_path):
    write(tmp_path, {"a.toml": source(END).replace("format = 1", "format = 2")})
    assert "needs a newer Horrorcraft" in refusal(tmp_path / "a.toml")


def test_toml_1_1_and_bare_ids_in_any_script_are_read(tmp_path):
    body = '[scenes.start]\nchoices = [{\n  label = "Go",\n  goto = "двор",\n}]\n[scenes.двор]\nending = "victory"'
    played = start_game(load_adventure(write(tmp_path, {"adventure.toml": source(body)})))
    played.answer(1)
    assert played.ending == "двор"


def test_includes_are_read_in_the_order_listed_with_globs_sorted(tmp_path):
    main = source(
        '[scenes.start]\nchoices = [{ label = "A" }]', about='include = ["z.toml", "act/*.toml"]'
    )
    files = {
        name: f'[triggers.t{at}]\nif = "true"\ntext = "{name}"'
        for at, name in enumerate(["act/b.toml", "act/a.toml", "z.toml"])
    }
    played = start_game(load_adventure(write(tmp_path, {"adventure.toml": main, **files})))
    assert story(played.events) == ["z.toml", "act/a.toml", "act/b.toml"]


def test_an_id_defined_twice_names_both_places(tmp_path):
    main = source(END, about='include = "more.toml"')
    message = refusal(write(tmp_path, {"adventure.toml": main, "more.toml": f"\n\n{END}"}))
    assert message.startswith(f"{tmp_path / 'more.toml'}:3:1: 'scenes.start' is defined twice")
    assert message.endswith(f"adventure.toml:{main.splitlines().index('[scenes.start]') + 1}")


def test_a_fault_in_an_included_file_names_that_file(tmp_path):
    files = {
        "adventure.toml": source(END, about='include = "b.toml"'),
        "b.toml": '[scenes.b]\ngoto = "x"',
    }
    assert refusal(write(tmp_path, files)).startswith(f"{tmp_path / 'b.toml'}:2:8: ")


@pytest.mark.parametrize(
    "include",
    [
        "../secret.toml",
        "..\\\\secret.toml",
        "{secret}",
        "link.toml",
        "door/*.toml",
        "*/secret.toml",
    ],
)
def test_nothing_outside_the_folder_can_be_included(tmp_path, include):
    secret = write(tmp_path, {"secret.toml": "[vars]\nx = 1"}) / "secret.toml"
    main = source(END, about=f'include = "{include.format(secret=secret.as_posix())}"')
    folder = write(tmp_path / "story", {"adventure.toml": main})
    (folder / "link.toml").symlink_to(secret)
    (folder / "door").symlink_to(tmp_path)
    assert "outside the adventure's folder" in refusal(folder)


def test_a_missing_include_is_named(tmp_path):
    files = {"adventure.toml": source(END, about='include = "mosnters.toml"'), "monsters.toml": ""}
    assert "did you mean 'monsters.toml'" in refusal(write(tmp_path, files))


@pytest.mark.parametrize(
    "body",
    [
        "x = " + "[" * 20_000 + "]" * 20_000,
        "[vars]\nx = " + "9" * 5_000,
        "[vars]\nx = " + "9" * 17,
        END + f'text = "{"x" * (limits.STRING_LENGTH + 1)}"',
        END + "do = " + "{ do = " * 100 + "[]" + " }" * 100,
        END + "[" + ".".join(["a"] * 5_000) + "]",
        "#" * (limits.FILE_BYTES + 1),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused_by_name(tmp_path, body):
    assert "limit" in refusal(write(tmp_path, {"adventure.toml": source(body)}))


def test_too_many_includes_are_refused(tmp_path):
    files = {f"p/{at}.toml": "" for at in range(limits.INCLUDED_FILES + 1)}
    files["adventure.toml"] = source(END, about='include = "p/*.toml"')
    assert "limited to 500 included files" in refusal(write(tmp_path, files))
