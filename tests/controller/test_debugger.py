import pytest

from engine import load_adventure, resume_game, start_game
from engine.controller.debugger import Debugger
from engine.session.folder_store import FolderStore
from engine.session.keeping.keeper import Keeper
from tests.support import horrorcraft, json_events, named, options, rolls, source, story, value

HOUSE = """
[vars]
hour = 0
[triggers.late]
if = "hour > 5"
text = "Late."
[scenes.start]
choices = [{ label = "Try", check = { skill = "a", target = 1 } }, { label = "Up", goto = "attic" }]
[scenes.attic]
text = "Dust."
choices = [{ label = "Sit" }]
"""


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.toml").write_text(source(HOUSE), "utf-8")
    return tmp_path / "house.toml"


@pytest.fixture
def debugger(house):
    played = start_game(load_adventure(house), seed=1)
    with Keeper(house.with_name("save.toml"), played.history) as keeper:
        yield Debugger(played, FolderStore(keeper), lambda: load_adventure(house), None)


def test_play_can_start_at_any_scene_and_only_debugging_has_the_commands(house):
    assert story(
        json_events(horrorcraft("play", house, "--debug", "--scene", "attic", "--json"))
    ) == ["Dust."]
    assert named(
        json_events(horrorcraft("play", house, "--json", answers=["jump attic"])), "refused"
    )


def test_a_jump_can_be_undone(debugger):
    assert story(debugger.respond("jump attic")) == ["Dust."]
    debugger.respond("undo")
    assert options(debugger.game) == ["try", "up"]


def test_vars_and_gauges_are_set_and_saved(debugger):
    assert story(debugger.respond("set hour = 2 * 3")) == ["Late."]
    assert not rolls(debugger.respond("set madness 4"))
    debugger.respond("set injury_ticks 0")
    assert "madness: 4" in debugger.respond("show")[0]["text"]
    assert value(resume_game(debugger.store.autosave_place), "hour + madness") == 10


def test_the_next_roll_can_be_forced(debugger):
    debugger.respond("force 6 6 5")
    assert rolls(debugger.respond("try")) == ["6 6 5"]


def test_events_are_shown_under_their_causes(debugger):
    for line in ("events", "force 4 1 1 1 1 1"):
        debugger.respond(line)
    lines = named(debugger.respond("do fear(1)"), "info")[0]["text"].splitlines()
    assert lines[1].startswith("FearAttack source=start target=ada")
    assert any(line.startswith("| | | | ThresholdRoll") for line in lines)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("jump atic", "'attic'"),
        ("set huor 1", "'hour'"),
        ("set hour true", "a number"),
        ("set madness 0", "from 1"),
        ("force x", "faces"),
        ("show 1 // 0", "zero"),
        ("do fly()", "unknown verb"),
    ],
)
def test_a_bad_order_is_refused(debugger, line, reason):
    assert reason in debugger.respond(line)[0]["reason"]
    assert len(debugger.game.turns) == 1


def test_reload_keeps_the_place_and_a_faulty_edit_changes_nothing(debugger, house):
    debugger.respond("up")
    house.write_text(source(HOUSE.replace('text = "Dust', 'txet = "Dust')), "utf-8")
    assert "did you mean 'text'" in debugger.respond("reload")[0]["reason"]
    house.write_text(source(HOUSE.replace("Dust", "Moths").replace("Sit", "Lie")), "utf-8")
    assert story(debugger.respond("reload")) == ["Moths."]
    assert options(resume_game(debugger.store.autosave_place)) == ["lie"]
    house.write_text(source(HOUSE.replace("attic", "loft").replace("Sit", "Lie")), "utf-8")
    assert "'attic' is now 'loft'" in debugger.respond("reload")[1]["text"]
    house.write_text(source('[scenes.start]\nchoices = [{ label = "Wait" }]'), "utf-8")
    assert "reload back" in debugger.respond("reload")[0]["reason"]
    debugger.respond("reload back")
    assert value(debugger.game, "here") == "start"
