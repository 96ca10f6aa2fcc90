"""`play --watch`, and the debugger among stats, derived names and inner choices."""

import pytest

from engine import load_adventure, start_game
from engine.adventure.source.watching import Watch
from engine.controller.debugger import Debugger
from engine.session.folder_store import FolderStore
from tests.support import named, options, source, story
from tests.whole_format import LIGHTHOUSE, edited

INCLUDE = 'include = ["parts/*.toml"]'


@pytest.fixture
def main(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/one.toml").write_text("", "utf-8")
    (tmp_path / "adventure.toml").write_text(source(LIGHTHOUSE, about=INCLUDE), "utf-8")
    return tmp_path / "adventure.toml"


@pytest.fixture
def debugger(main):
    played = start_game(load_adventure(main), seed=1)
    watch = Watch(played.adventure.sources)
    return Debugger(played, FolderStore(), lambda: load_adventure(main), None, watch.edited)


def test_each_way_of_saving_is_noticed_once_and_other_files_are_not(main, debugger):
    folder = main.parent
    (folder / "swap").write_bytes(main.read_bytes())
    (folder / "parts/.one.toml").write_text("x", "utf-8")
    assert not debugger.edited()
    for save in (
        lambda: (folder / "swap").replace(main),
        lambda: (folder / "parts/one.toml").write_text("# new", "utf-8"),
        lambda: (folder / "parts/two.toml").write_text("", "utf-8"),
        lambda: (folder / "parts/one.toml").unlink(),
        lambda: main.write_text(source(LIGHTHOUSE, about='include = "late.toml"'), "utf-8"),
        lambda: (folder / "late.toml").write_text("", "utf-8"),
        main.unlink,
    ):
        save()
        assert (debugger.edited(), debugger.edited()) == (True, False)


def test_a_program_gets_the_reload_with_its_next_answer_and_only_one_question(main, debugger):
    main.write_text(source(edited("He looks up.", "He scowls."), about=INCLUDE), "utf-8")
    records = debugger.respond("talk-to-the-keeper")
    assert (records[0]["topic"], "He scowls." in story(records)) == ("reload", True)
    assert named(records, "question") == records[-1:]


def test_a_faulty_edit_is_shown_once_and_the_game_goes_on(main, debugger):
    main.write_text(source(edited('goto = "door"', 'goto = "dor"'), about=INCLUDE), "utf-8")
    records = debugger.respond("talk-to-the-keeper")
    assert "there is no scene 'dor'" in named(records, "fault")[0]["text"]
    assert (story(records)[0], named(records, "refused")) == ("He looks up.", [])
    assert not named(debugger.respond("pay-him"), "fault")


def test_set_respects_bounds_values_and_derived_names(debugger):
    assert "'oil' is held at its max, 10." in [r["text"] for r in debugger.respond("set oil 99")]
    debugger.respond("set mood angry")
    for line, reason in [
        ("set mood 'sly'", "not one of the values"),
        ("do mood = word", "not one of the values"),
        ("set dark true", "read-only"),
        ("do cancel()", "nothing to cancel"),
    ]:
        assert reason in debugger.respond(line)[0]["reason"]
    shown = dict(debugger.respond("show")[0]["rows"])
    assert (shown["oil"], shown["mood"], shown["dark"]) == ("10", "'angry'", "false")


def test_an_inner_question_outlasts_set_and_do_but_not_jump(debugger):
    debugger.follow(["talk-to-the-keeper", "accuse-him", "set mood calm", "do coins = 1"])
    assert options(debugger.game) == ["press-him-hard"]
    assert "accuse-him" in dict(debugger.respond("show")[0]["rows"])["asking at"]
    debugger.follow(["jump stair", "let-it-be"])
    assert options(debugger.game) == ["run", "creep"]
