"""Entering a scene, and ending the game."""

from typing import NoReturn

from engine.adventure.steps import Scene
from engine.core import limits, phases
from engine.core.events import Narration
from engine.core.faults import StoryFault
from engine.core.text import capital
from engine.story.events import GameEnded, SceneEntered
from engine.story.play import Ended, Play


def enter(play: Play, name: str) -> Scene:
    state, scene = play.state, play.adventure.scenes[name]
    play.trail.append(name)
    play.steps += scene.effort
    if play.steps > limits.STEPS:
        raise play.runaway()
    if name != state.scene:
        state.previous, state.scene = state.scene, name
    state.visits[name] = state.visits.get(name, 0) + 1
    play.emit(SceneEntered(name, scene.title.render(play) if scene.title else ""))
    return scene


def dead_end(play: Play) -> StoryFault:
    message = f"scene '{play.state.scene}' has nothing to choose, so the game cannot go on"
    return StoryFault(message, "dead-end")


def end_in_scene(play: Play, scene: Scene) -> NoReturn:
    assert scene.ending is not None
    title = scene.title.render(play) if scene.title else ""
    _end(play, GameEnded(scene.id, scene.ending, title))


def end_by_fate(play: Play) -> NoReturn:
    fate = play.state.last_fate
    if text := play.adventure.rules.fates.get(fate):
        play.emit(Narration(text))
    _end(play, GameEnded(f"fate:{fate}", "defeat", capital(fate)))


def _end(play: Play, ended: GameEnded) -> NoReturn:
    phases.shift(play, play.state, "finish")
    play.state.ending = ended.ending
    play.emit(ended)
    raise Ended
