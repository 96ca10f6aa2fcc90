"""The server as an editor meets it: a real process, and a real client."""

import subprocess
import sys
from unicodedata import normalize

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from benchmarks.editor_client import Editor
from engine.authoring.verdict import check
from tests.authoring.editor.desks import MAIN, SCENES, changed, cursor
from tests.support import ROOT


def show(editor, path, *changes):
    editor.type(path, changed(path.read_text("utf-8"), *changes))
    return editor.texts[path]


def covered(editor, text, where):
    return text[slice(*editor.span(text, where))]


def applied(editor, text, edits):
    for (start, end), new in sorted((editor.span(text, x.range), x.new_text) for x in edits)[::-1]:
        text = text[:start] + new + text[end:]
    return text


def quick_fixes(editor, path):
    [fault] = editor.told(path)
    found = editor.ask(
        "codeAction", path, range=fault.range, context=lsp.CodeActionContext([fault])
    )
    return {
        fix.title: applied(editor, editor.texts[path], fix.edit.changes[path.as_uri()])
        for fix in found
    }


def test_unsaved_text_in_one_file_is_a_fault_in_another_until_it_is_mended(editor, house):
    main, scenes = house / MAIN, house / SCENES
    show(editor, scenes, "[scenes.out]", "[scenes.away]")
    faults = editor.told(main)
    assert [covered(editor, main.read_text("utf-8"), x.range) for x in faults] == ["out", "out"]
    assert {(x.code, x.severity) for x in faults} == {("unknown-scene", 1)}
    show(editor, scenes)
    assert editor.told(main) == editor.told(scenes) == []


def test_it_says_what_check_says(editor, house):
    path = house / SCENES
    text = show(
        editor, path, 'goto = "out" }', 'goto = "fight" }', 'smell = ""', 'smell = ""\nidle = 1'
    )
    shown = editor.told(path) + editor.told(house / MAIN)
    path.write_text(text, "utf-8")
    faults = [finding.fault for finding in check(house).findings]
    assert {fault.severity for fault in faults} == {"error", "warning"}
    assert sorted((x.message, x.range.start.line + 1) for x in shown) == sorted(
        (fault.message, fault.line) for fault in faults
    )


def test_faults_follow_the_disk_and_go_with_the_last_open_file(editor, house):
    main, scenes = house / MAIN, house / SCENES
    show(editor, main)
    assert editor.told(main) == []
    scenes.write_text(scenes.read_text("utf-8") + "oops", "utf-8")
    assert [fault.code for fault in editor.told(scenes)] == ["syntax"]
    editor.close(main)
    assert editor.told(scenes) == []


@pytest.mark.parametrize(
    "source", ["pyproject.toml", "saves/games.toml", "tests/ui/stored/character-1.toml"]
)
def test_other_toml_is_left_alone(editor, house, source):
    other = house / "other.toml"
    editor.type(other, (ROOT / source).read_text("utf-8") + "\nbroken = ")
    assert editor.ask("completion", other, 0) is editor.ask("documentSymbol", other) is None
    show(editor, house / MAIN)
    editor.told(house / MAIN)
    assert other.as_uri() not in editor.diagnostics


def odd(text):
    text = changed(text, 'label = "Leave"', 'label = "🕯️ Café\u2028, adieu"')
    return "\ufeff" + normalize("NFD", text).replace("\n", "\r\n")


def test_places_are_right_in_a_file_as_people_save_it(editor, house):
    main, scenes = house / MAIN, house / SCENES
    text = odd(scenes.read_text("utf-8"))
    editor.type(scenes, changed(text, 'guess = { host = "vicar" }', "gess = 1"))
    [fault] = editor.told(scenes)
    assert covered(editor, editor.texts[scenes], fault.range) == "gess"
    editor.close(scenes)
    scenes.write_bytes(text.encode("utf-16"))
    at = cursor(show(editor, main), 'dead = "o¦ut"')
    edits = editor.ask("rename", main, at, new_name="dehors").changes[scenes.as_uri()]
    assert applied(editor, text[1:], edits) == text[1:].replace("out", "dehors")


def test_it_counts_in_bytes_for_an_editor_that_asks_to(house):
    editor, path = Editor("utf-8"), house / SCENES
    editor.type(path, text := odd(path.read_text("utf-8")))
    place = editor.ask("prepareRename", path, cursor(text, '}, goto = "ou¦t"'))
    assert (covered(editor, text, place.range), editor.quit()) == ("out", "")


def test_definition_and_references_cross_files(editor, house):
    main, scenes = house / MAIN, house / SCENES
    at = cursor(show(editor, scenes), "knows('bo¦ots')")
    place = editor.ask("definition", scenes, at)
    lines = main.read_text("utf-8").split("\n")
    assert (place.uri, lines[place.range.start.line]) == (main.as_uri(), "[clues.boots]")
    for whole, files in ((True, [main, scenes, scenes]), (False, [scenes, scenes])):
        found = editor.ask("references", scenes, at, context=lsp.ReferenceContext(whole))
        assert [each.uri for each in found] == [path.as_uri() for path in files]


def test_completion_in_a_broken_file(editor, house):
    path = house / SCENES
    text = show(editor, path, 'offer = "noises"', "do = [\"give('k")
    items = {x.label: x for x in editor.ask("completion", path, cursor(text, "[\"give('k¦"))}
    assert (set(items), items["key"].detail) == ({"key", "tea"}, "item: Brass key")
    assert "[\"give('key\n" in applied(editor, text, [items["key"].text_edit])


def test_a_refusal_gives_its_reason(editor, house):
    at = cursor(show(editor, house / MAIN), 'start = "h¦all"')
    with pytest.raises(JsonRpcException, match="The scene 'cellar' already has that name"):
        editor.ask("rename", house / MAIN, at, new_name="cellar")


def test_hover(editor, house):
    text = show(editor, path := house / SCENES)
    said = editor.ask("hover", path, cursor(text, '"gi¦ve(')).contents.value
    assert "give(item, n=1)" in said and "The character gains the item." in said


def test_the_outline_survives_a_broken_file(editor, house):
    show(editor, path := house / SCENES, 'title = "The hall"', 'title = "The hall')
    found = editor.ask("documentSymbol", path)
    assert [(x.name, [inner.name for inner in x.children]) for x in found] == [
        ("hall", ["Look", "Go down"]),
        ("cellar", ["Leave", "Sniff"]),
        *((name, []) for name in ("knock", "fight", "out", "smell")),
    ]
    assert found[0].detail == "scene: The hall"


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        (SCENES, '"cellar"]\n\n', '"celar"]\n\n'),
        (SCENES, "has('key')", "has('kye')"),
        (SCENES, '"{hour}"', '"{huor}"'),
        (SCENES, "give(", "giv("),
        (SCENES, "requires", "requries"),
        (SCENES, "'hall.look'", "'hall.lok'"),
        (SCENES, "'nurse' !=", "'nurs' !="),
        (SCENES, "{ host =", "{ hots ="),
        (SCENES, '"victory"\n', '"victry"\n'),
        (SCENES, "has('key')", "has(key)"),
        (MAIN, '"item_gained"', '"item_gaind"'),
        (MAIN, "event.item", "event.itme"),
        (MAIN, "{ ache = 9", "{ achee = 9"),
        (MAIN, '"knock", ', '"knok", '),
    ],
)
def test_a_quick_fix_mends_a_slip(editor, house, file, right, wrong):
    show(editor, path := house / file, right, wrong)
    assert next(iter(quick_fixes(editor, path).values())) == path.read_text("utf-8")


def test_a_quick_fix_adds_a_missing_scene(editor, house):
    show(
        editor,
        path := house / SCENES,
        'to = "fight" }',
        'to = "fight" }, { if = "late", to = "grenier-à-sel" }',
    )
    editor.type(path, quick_fixes(editor, path)["Add the scene 'grenier-à-sel'"])
    assert '[scenes."grenier-à-sel"]' in editor.texts[path] and editor.told(path) == []


def test_without_the_extra_it_says_how_to_get_it():
    code = "import sys; sys.modules['pygls'] = None; from engine.cli.main import main; exit(main(['lsp']))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (2, "")
    assert "-m pip install -e" in done.stderr and f"{ROOT}[editor]" in done.stderr
