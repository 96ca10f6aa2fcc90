"""Warnings about counters that do nothing, and fights that nothing can end."""

from collections.abc import Iterable, Iterator

from engine.adventure.model import Adventure
from engine.adventure.steps import Scene, Step, steps_within
from engine.authoring.check.lints import never_given
from engine.authoring.check.outline import ids_given
from engine.core.phases import ENCOUNTER
from engine.story.contract.advice import Advising

_ANY = ""


def idle_counters(adventure: Adventure, advice: Advising) -> None:
    remembered = {name for name, _ in adventure.arguments_of("chosen")}
    for counter in (counter for move in adventure.moves.values() for counter in move.counters):
        if counter.full_id not in remembered and not any(map(_has_effect, counter.family())):
            message = (
                f"the counter '{counter.full_id}' costs a turn and changes nothing; "
                "a move is stopped only by cancel()"
            )
            advice.warn(counter.path, "idle-counter", message, at_key=True)


def _has_effect(step: Step) -> bool:
    acts = any(
        role == "set" or (role == "verb" and word != "say")
        for line in step.statements()
        for role, word, _ in line.mentions
    )
    return acts or bool(step.exits()) or bool(step.input and step.input.into)


def unwinnable_fights(adventure: Adventure, advice: Advising) -> None:
    monsters = adventure.book.monsters
    if not any(monster.immune for monster in monsters.values()):
        return
    anywhere = _undoes(adventure, _steps_in_any_fight(adventure))
    own = {name: _undoes(adventure, steps_within(monster)) for name, monster in monsters.items()}
    for scene in adventure.scenes.values():
        fight = scene.encounter
        # With a `defeat`, the party's fall is one of the story's ways on.
        if fight is None or fight.fled or fight.defeat:
            continue
        undone = anywhere.union(*(own[kind] for kind in fight.monsters))
        undone |= _undoes(adventure, _steps_during(scene))
        safe = [kind for kind in fight.monsters if monsters[kind].immune and kind not in undone]
        if safe and _ANY not in undone:
            message = (
                f"the fight in '{scene.id}' can end only in a fall or a stalemate: '{safe[0]}' is "
                "immune, and nothing wounds it, drives it off or leads out; add a choice or a "
                "counter that does, or a 'goto' in 'each_round'"
            )
            advice.warn(fight.path, "unwinnable", message, at_key=True)


def _undoes(adventure: Adventure, steps: Iterable[Step]) -> set[str]:
    """The monsters that the steps may get rid of. A way to another scene may get rid of any."""
    found = set()
    for step in steps:
        found |= {_ANY} if step.exits() else set()
        for line in step.statements():
            named = ids_given(adventure, line, "monsters")
            found |= {kind for verb, kind in named if verb.spelling in ("wound", "drive_off")}
    return found


def _steps_during(scene: Scene) -> Iterator[Step]:
    """Those of the fight and of the rules' own keys, without what comes before it and after."""
    assert scene.encounter is not None
    outside = {*scene.family(), *scene.encounter.victory.family()}
    return (step for step in steps_within(scene) if step not in outside)


def _steps_in_any_fight(adventure: Adventure) -> Iterator[Step]:
    """Reactions, the items to be had, and whatever the rules keep, such as cards."""
    book, unheld = adventure.book, set(never_given(adventure))
    for step in adventure.every(Step):
        section, name = map(str, step.path[:2])
        if section == "items":
            use = book.items[name].use
            if name not in unheld and (not use or step.root is not use or ENCOUNTER in use.usable):
                yield step
        elif (
            book.triggers[name].on
            if section == "triggers"
            else section not in ("scenes", "monsters")
        ):
            yield step
