"""A step means the same wherever it runs, and playing it leaves the model alone."""

import pytest

from engine import load_adventure, start_game
from engine.adventure.schema.keys import Content
from engine.adventure.steps import RETURN
from tests.support import adventure, game, options, play_randomly, story, value

BODY = """
[vars]
rung = 0
[items.tea]
name = "Tea"
use = { text = "Warm.", consumed = true }
[items.radio]
name = "Radio"
use = { call = "talk", usable = ["exploration", "encounter", "aftermath"] }
[items.horn]
name = "Horn"
use.call = "rats"
[triggers.bell]
if = "rung == 1"
text = "A bell."
[monsters.rat]
name = "Rat"
health = 1
attack = 1
[scenes.start]
choices = [{ id = "hunt", label = "Hunt", goto = "rats" }]
[scenes.rats.encounter]
monsters = ["rat"]
choices = [{ id = "stamp", label = "Stamp", do = "wound(1)" }]
victory.goto = "start"
defeat.goto = "end"
[scenes.talk]
prompt = "Static."
choices = [
  { id = "ring", label = "Ring", do = "rung += 1" },
  { id = "faint", label = "Faint", do = "leave('ada')" },
  { id = "out", label = "Out", return = true },
]
[scenes.end]
ending = "defeat"
"""
WAYS_IN = {"exploration": [], "encounter": ["hunt"], "aftermath": ["hunt", "stamp"]}


def on_the_radio(phase, items='["tea", "radio"]'):
    going = game(BODY, ada=f"items = {items}", dice="1 " * 20)
    for answer in (*WAYS_IN[phase], "use radio"):
        going.answer(answer)
    assert going.play.state.phase == phase
    return going


@pytest.mark.parametrize("phase", WAYS_IN)
def test_a_called_scene_offers_the_same_and_does_the_same(phase):
    going = on_the_radio(phase)
    assert options(going) == ["ring", "faint", "out", "use tea"]
    assert story(going.answer("use tea")) == ["Warm.", "Static."]
    assert story(going.answer("ring")) == ["A bell.", "Static."]
    going.answer("out")
    assert (going.play.state.phase, going.play.state.calls) == (phase, [])
    assert value(going, "chosen('talk.ring') and here != 'talk' and not has('tea')")


@pytest.mark.parametrize("phase", WAYS_IN)
def test_an_item_that_would_start_a_fight_waits_for_the_action_to_end(phase):
    going = on_the_radio(phase, '["radio", "horn"]')
    assert ("use horn" in options(going)) == (phase == "exploration")


def test_a_collapse_in_a_called_scene_leaves_no_call_open():
    going = on_the_radio("encounter")
    going.answer("faint")
    assert (going.ending, going.play.state.previous) == ("end", "rats")


def test_a_step_lists_its_own_exits_and_code():
    body = """
    [vars]
    n = 0
    [scenes.start]
    title = "{n + 1}"
    text = [{ if = "n > 2", text = "{n + 3}" }]
    do = ["n = 4", { if = "n > 5", do = "n = 6" }]
    check = { skill = "x", target = "n + 7" }
    success = { do = "n = 100", goto = "start" }
    call = "aside"
    goto = [{ if = "n > 8", to = "start" }]
    return = true
    [scenes.aside]
    ending = "victory"
    """
    scene = adventure(body).scenes["start"]
    ways = [(way.to, way.is_call, way.when and way.when.source) for way in scene.exits()]
    assert ways == [("aside", True, None), ("start", False, "n > 8"), (RETURN, False, None)]
    assert [code.source for code in scene.statements()] == ["n = 4", "n = 6"]
    assert sorted(code.source[-1] for code in scene.codes()) == list("12345678")


@pytest.mark.parametrize("name", ["false-spring", "night-ferry", "quiet-company"])
def test_play_never_writes_to_the_model(name, monkeypatch):
    loaded, written = load_adventure(name), []
    tables = set(loaded.every(Content))

    def watch(table, key, value):
        if table in tables:
            written.append(key)
        object.__setattr__(table, key, value)

    monkeypatch.setattr(Content, "__setattr__", watch)
    assert len(play_randomly(start_game(loaded, seed=1), most=100).turns) > 5
    assert written == []
