"""A goto out of a called scene closes the call."""

import pytest

from engine.core.state import Call
from tests.support import adventure, faults, game, named, options, story

RADIO = """
[vars]
hour = 0
[items.radio]
name = "Radio"
use = { call = "talk", usable = ["exploration", "encounter", "aftermath"] }
[items.flare]
name = "Flare"
use = { goto = "cave" }
[triggers.storm]
if = "hour >= 1"
goto = "cave"
[monsters.rat]
name = "Rat"
health = 1
attack = 1
[scenes.start]
choices = [
  { id = "ring", label = "Ring", call = "talk", goto = "end" },
  { id = "hunt", label = "Hunt", goto = "rats" },
]
[scenes.talk]
choices = [
  { id = "ask", label = "Ask", do = "hour += 1" },
  { id = "run", label = "Run", goto = "cave" },
  { id = "home", label = "Home", goto = "start" },
  { id = "try", label = "Try", check = { who = "ada", skill = "x", target = 1 }, goto = "cave" },
  { id = "more", label = "More", goto = "more" },
  { id = "deeper", label = "Deeper", call = "inner", return = true },
]
[scenes.inner]
goto = "cave"
[scenes.more]
choices = [{ id = "out", label = "Out", return = true }]
[scenes.rats]
encounter = { monsters = ["rat"], victory.goto = "cave" }
[scenes.cave]
text = "The cave."
choices = [{ id = "sleep", label = "Sleep", goto = "end" }]
[scenes.end]
ending = "survival"
"""
ADA = 'items = ["radio", "flare"]\nskills = { x = 1 }'


def played(*answers, body=RADIO):
    going = game(body, ada=ADA)
    for answer in answers:
        going.answer(answer)
    return going


def test_the_scenes_that_can_return():
    assert adventure(RADIO, ada=ADA).can_return == {"talk", "more"}


@pytest.mark.parametrize("way_in", ["use radio", "ring"])
@pytest.mark.parametrize("way_out", ["ask", "run", "try", "deeper", "use flare"])
def test_a_goto_out_closes_the_calls(way_in, way_out):
    going = played(way_in, way_out)
    assert (going.play.state.scene, going.play.state.calls) == ("cave", [])
    assert "use radio" in options(going)


def test_a_goto_that_can_still_return_keeps_the_call():
    assert played("ring", "more", "out").ending == "end"


def test_going_back_to_the_caller_is_not_recursion():
    assert played(*["ring", "home"] * 60).play.state.calls == []


def test_a_call_that_stays_open_is_still_recursion():
    body = RADIO.replace('label = "Out",', 'label = "Out", call = "talk",')
    assert [fault.code for fault in faults(body, ada=ADA)] == ["recursion"]


def test_a_goto_out_of_a_call_ends_the_fight_that_made_it():
    going = played("hunt", "use radio", "run")
    assert named(going.events, "fight_ended")[0]["outcome"] == "left"
    assert story(going.answer("continue")) == ["The cave."]


def test_a_triggers_return_is_a_way_back():
    body = """
    [triggers.back]
    if = "here == 'far'"
    return = true
    [scenes.start]
    call = "near"
    goto = "end"
    [scenes.near]
    goto = "far"
    [scenes.far]
    choices = [{ label = "Wait" }]
    [scenes.end]
    ending = "victory"
    """
    assert game(body).ending == "end"


def test_a_stored_game_with_a_stranded_call_heals():
    going = played("use radio", "ask")
    going.turns[-1].state = going.turns[-1].state | {
        "calls": [{"scene": "start", "step": "items.radio.use"}]
    }
    base, rerun = going.restore(len(going.turns))
    assert base.calls == [Call(scene="start", step="items.radio.use")]
    assert "use radio" in [option.id for option in rerun.question.options]
