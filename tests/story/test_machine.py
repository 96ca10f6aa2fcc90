"""The machine decides what follows, by its guards, and does the work on the way."""

import pytest
from transitions import MachineError

from engine.core.state import Aftermath
from engine.story.director import advance
from engine.story.machine import MACHINE, fire
from engine.story.party import take_out
from tests.support import doing, game, options

FIGHT = """
[monsters.rat]
name = "Rat"
health = 1
attack = 1
[scenes.start.encounter]
monsters = ["rat"]
victory.goto = "won"
{}
[scenes.won]
ending = "victory"
[scenes.ditch]
ending = "survival"
[scenes.ward]
ending = "survival"
"""
DEFEAT, FATE = 'defeat.goto = "ditch"', 'fates.dying = "ward"'


def collapsed(defeat, fate):
    play = game(FIGHT.format(defeat), about=fate).play
    advance(play, lambda play: take_out(play, play.actor, "dying"))
    return play.state.ending


def test_it_refuses_a_trigger_that_the_phase_does_not_have():
    play = doing().play
    with pytest.raises(MachineError):
        fire(play, "move_on")
    assert play.state.phase == "exploration"


@pytest.mark.parametrize(
    ("defeat", "fate", "ending"),
    [(DEFEAT, FATE, "ditch"), ("", FATE, "ward"), ("", "", "fate:dying")],
)
def test_a_collapse_takes_the_first_transition_whose_guard_holds(defeat, fate, ending):
    assert collapsed(defeat, fate) == ending


def test_the_guard_is_all_that_decides(monkeypatch):
    [guard] = MACHINE.events["collapse"].transitions["encounter"][1].conditions
    monkeypatch.setattr(guard, "func", lambda play: False)
    assert collapsed(DEFEAT, FATE) == "ward"


def test_a_trigger_alone_does_the_work_of_leaving_and_entering():
    play, seen = game(FIGHT.format("")).play, []
    play.watcher = lambda event: seen.append(type(event).__name__)
    fire(play, "divert", "ditch")
    assert (play.state.phase, play.state.aftermath.going) == ("aftermath", "ditch")
    told = [name for name in seen if name in ("FightEnded", "PhaseChanged", "CostCounted")]
    assert told == ["FightEnded", "PhaseChanged", "CostCounted"]


def test_the_state_asks_the_question(monkeypatch):
    monkeypatch.setattr(
        MACHINE.states["encounter"], "question", MACHINE.states["aftermath"].question
    )
    monkeypatch.setattr("engine.story.phases.aftermath.current", lambda play: Aftermath())
    assert options(game(FIGHT.format("")))[-1] == "continue"
