"""Checks that need the whole adventure: calls, chosen(), fates and the difficulty."""

from collections.abc import Iterator

from engine.adventure.keys import Content, keys_of
from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Scene, Step, Use
from engine.core.circles import circles, reached
from engine.core.faults import KeyPath, did_you_mean
from engine.core.text import listed


def steps_within(table: Content) -> Iterator[Step]:
    """Every step written inside the table, at any depth, with those that the rules add."""
    if isinstance(table, Step):
        yield table
    for part in (table, *(table.parts or {}).values()):
        for key in keys_of(type(part)).values():
            value = getattr(part, key.field)
            for inner in value if isinstance(value, tuple) else (value,):
                if isinstance(inner, Content):
                    yield from steps_within(inner)


def exits(scene: Scene) -> list[str]:
    """The scenes that a goto or a call anywhere in the scene names."""
    steps = steps_within(scene)
    names = (name for step in steps for name in (step.call, *(r.to for r in step.goto)))
    return list(dict.fromkeys(filter(None, names)))


def _within_a_call(adventure: Adventure, scene: Scene) -> list[str]:
    """The scene's exits that leave a call open."""
    calls = {step.call for step in steps_within(scene)}
    return [name for name in exits(scene) if name in calls or name in adventure.can_return]


def vet_links(adventure: Adventure) -> None:
    _vet_chosen(adventure)
    _vet_calls(adventure)
    _vet_fights_in_calls(adventure)
    _vet_defeats(adventure)
    for module in adventure.rules.modules:
        if module.vet:
            module.vet(adventure)
    if adventure.about:
        _vet_fates(adventure)
        _vet_difficulty(adventure)


def _vet_chosen(adventure: Adventure) -> None:
    reader, hints = adventure.reader, dict[str, str]()
    for name, site in adventure.arguments_of("chosen"):
        if name not in adventure.choices:
            if name not in hints:
                hints[name] = reader.scope.did_you_mean(name, adventure.choices)
            hint = hints[name] or "; write it as 'scene.choice'"
            reader.fault(site, f"there is no choice '{name}'{hint}", "unknown-choice", near=name)


def _vet_calls(adventure: Adventure) -> None:
    scenes = adventure.scenes
    calls = [step for step in adventure.every(Step) if step.call and step.path[0] == "scenes"]
    called = [str(step.call) for step in calls]
    circle = circles(called, lambda s: _within_a_call(adventure, scenes[s]) if s in scenes else [])
    for step, name in zip(calls, called, strict=True):
        if circle[name] == circle.get(str(step.path[1])):
            message = f"'{name}' leads back to this call, and a call cannot be recursive"
            adventure.reader.fault((*step.path, "call"), message, "recursion")


def _vet_fights_in_calls(adventure: Adventure) -> None:
    """A step that runs in the middle of something else has no way to start a fight."""
    calls = [step for step in adventure.every(Step) if step.call and not _travels(step.path)]
    fighting = _leading_to_a_fight(adventure) if calls else set()
    for step in (step for step in calls if step.call in fighting):
        root = step.root
        if isinstance(root, Use) and "encounter" not in root.usable:
            # Items are usable in an aftermath by default, so this one simply waits for it to end.
            root.usable = ("exploration",)
        else:
            message = f"'{step.call}' leads to a fight, which cannot start in the middle of this"
            adventure.reader.fault((*step.path, "call"), f"{message}; use 'goto'", "conflict")


def _travels(path: KeyPath) -> bool:
    """Whether the step runs in exploration with nothing else under way."""
    if path[0] != "scenes":
        return path[0] == "triggers"
    if path[2:3] == ("encounter",):
        return path[3] not in ("choices", "each_round")
    return len(path) == 2 or path[2] in ("choices", "success", "failure", "critical", "tie")


def _leading_to_a_fight(adventure: Adventure) -> set[str]:
    entrances: dict[str, list[str]] = {}
    for name, scene in adventure.scenes.items():
        for following in _within_a_call(adventure, scene):
            entrances.setdefault(following, []).append(name)
    return reached((name for name, scene in adventure.scenes.items() if scene.encounter), entrances)


def _vet_defeats(adventure: Adventure) -> None:
    """A `defeat` that goes nowhere ends the game, unless it revives someone, who is then stuck."""
    revivals = (code for code in adventure.codes if ("verb", "revive", "") in code.mentions)
    reviving = {site[:4] for code in revivals for site in code.sites}
    for encounter in adventure.every(Encounter):
        if (defeat := encounter.defeat) and defeat.path in reviving and not defeat.may_lead_on():
            message = "'defeat' revives someone but leads nowhere; give it a 'goto'"
            adventure.reader.fault(defeat.path, message, "dead-end", at_key=True)


def _vet_fates(adventure: Adventure) -> None:
    known = adventure.rules.fates
    for fate in adventure.about.fates:
        if fate not in known:
            hint = did_you_mean(fate, known) or f"; the fates are {listed(known)}"
            message = f"these rules have no fate '{fate}'{hint}"
            adventure.reader.fault(("adventure", "fates", fate), message, at_key=True)


def _vet_difficulty(adventure: Adventure) -> None:
    if problem := unknown_difficulty(adventure, adventure.about.difficulty):
        adventure.reader.fault(("adventure", "difficulty"), problem)


def unknown_difficulty(adventure: Adventure, name: str) -> str:
    known = adventure.rules.difficulties
    if not name or name in known:
        return ""
    if not known:
        return f"{adventure.rules.title} has no difficulties"
    hint = did_you_mean(name, known) or f"; choose {listed(known, 'or')}"
    return f"there is no difficulty '{name}'{hint}"
