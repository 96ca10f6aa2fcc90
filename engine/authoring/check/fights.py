"""Warnings about counters and verbs that do nothing, and fights that nothing can end."""

from collections.abc import Iterable, Iterator

from engine.adventure.model import ANYWHERE, Adventure
from engine.adventure.steps import Scene, Step, Trigger, Use, steps_within
from engine.authoring.check.lints import never_given
from engine.authoring.check.outline import ids_given
from engine.core.graphs import reached
from engine.core.phases import ENCOUNTER
from engine.story.contract.advice import Advising

_ANY = ""
_FIGHT_VERBS = ("advantage", "drive_off", "wound")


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


def fight_verbs_at_peace(adventure: Adventure, advice: Advising) -> None:
    if not any(map(adventure.uses, _FIGHT_VERBS)):
        return
    during = _steps_with_a_fight_on(adventure)
    for step in (step for step in adventure.every(Step) if step not in during):
        for line in step.statements():
            verbs = (word for role, word, _ in line.mentions if role == "verb")
            if verb := next((verb for verb in verbs if verb in _FIGHT_VERBS), ""):
                own = (*step.path, "do")
                site = next((site for site in line.sites if site[: len(own)] == own), own)
                message = (
                    f"{verb}() does nothing here, since no fight can be under way; "
                    "put it in one of an encounter's 'choices', a counter or a reaction"
                )
                advice.warn(site, "no-fight", message)


def _steps_with_a_fight_on(adventure: Adventure) -> set[Step]:
    """Every step that might run in a fight, here or wherever its item or monster is taken."""
    book, fights = adventure.book, [scene for scene in adventure.scenes.values() if scene.encounter]
    found = {step for scene in fights for step in _steps_during(scene)}
    apart = [step for step in adventure.every(Step) if step.path[0] != "scenes"]
    for step in apart:
        root = step.root
        if isinstance(root, Use):
            found |= {step} if ENCOUNTER in root.usable else set()
        elif not isinstance(root, Trigger) or (root.on and fights):
            found.add(step)
    # A scene that is called from a fight has its triggers and its items, as any other has.
    if fights and (called := [scene for step in found for scene in step.callees]):
        within = {
            scene: [way.to for way in ways if way.is_call or way.to in adventure.can_return]
            for scene, ways in adventure.exits.items()
        }
        for name in book.scenes.keys() & reached([*called, ANYWHERE], within):
            found.update(steps_within(book.scenes[name]))
        found.update(apart)
    return found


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
