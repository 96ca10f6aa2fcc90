"""Entering a scene, drawing a storylet, and ending the game."""

from collections.abc import Sequence
from typing import NoReturn

from engine.adventure.steps import Scene
from engine.core.events import Narration
from engine.core.text import capital
from engine.story.contract.events import GameEnded, SceneEntered
from engine.story.contract.requests import Closing
from engine.story.play import Diverted, Play, Shift


def enter(play: Play, name: str) -> Scene:
    state, scene = play.state, play.adventure.scenes[name]
    play.trail.append(name)
    play.take_step(scene.effort)
    if name != state.scene:
        state.previous, state.scene = state.scene, name
    state.asking = ""
    state.visits[name] = state.visits.get(name, 0) + 1
    title = scene.title.render(play) if scene.title else ""
    if play.heard(SceneEntered):
        play.emit(SceneEntered(name, title))
    return scene


def drawn(play: Play, pool: Sequence[Scene]) -> str:
    """Of the storylets that can come: the highest priority, the least seen, and then by weight."""
    play.steps += len(pool) // 10
    ranks: dict[tuple[int, int], list[Scene]] = {}
    for scene in pool:
        play.steps += scene.terms.effort - 1
        if (when := scene.terms.when) is None or when.run(play):
            rank = -scene.terms.priority, play.state.visits.get(scene.id, 0)
            ranks.setdefault(rank, []).append(scene)
    if not ranks:
        return ""
    best = ranks[min(ranks)]
    return play.pick_by_weight(best, (scene.terms.weight for scene in best)).id


def has_fate_scene(play: Play) -> bool:
    return play.state.last_fate in play.adventure.about.fates


def go_to_fate_scene(play: Play) -> NoReturn:
    play.state.calls.clear()
    raise Diverted(play.adventure.about.fates[play.state.last_fate])


def end_by_fate(play: Play, *_: object) -> NoReturn:
    fate = play.state.last_fate
    if text := play.adventure.rules.fates.get(fate):
        play.emit(Narration(text))
    raise Shift("finish", GameEnded(f"fate:{fate}", "defeat", capital(fate)))


def tell_ending(play: Play, ended: GameEnded) -> None:
    if play.heard(Closing):
        play.emit(Closing(ended.kind))
    play.state.ending = ended.ending
    play.emit(ended)
