"""Which scenes lead to which, as written. Conditions are not worked out."""

from collections import defaultdict
from itertools import product

from attrs import Factory, define, frozen

from engine.adventure.model import Adventure
from engine.adventure.moves import Move
from engine.adventure.steps import RETURN, Choice, Exit, Scene, Step, steps_within
from engine.core.text import listed, one_line
from engine.script.templates import Template

# The kind of a place that is not a scene: a trigger, an item, a monster or a fate.
ANYWHERE = "anywhere"
# Stands between a choice and one inside it.
WITHIN = " › "
# A move's ways start from each of its monster's fights, or past this many from the monster's box.
_MOST_FIGHTS = 12
_OUTCOMES = {
    "input": {"success": "right answer", "failure": "wrong answer"},
    "guess": {"success": "right guess", "failure": "wrong guess"},
}


@frozen
class Place:
    # A scene's id. Any other place has a space in its id, as in "trigger midnight".
    id: str
    title: str
    # "scene", "fight", a kind of ending, or ANYWHERE.
    kind: str
    # What else there is to know at a glance, such as "pool night" or "on fear_attack".
    marks: tuple[str, ...] = ()


@define
class Edge:
    source: str
    target: str
    is_call: bool
    # One for each step that goes this way, such as "Force the door: success".
    labels: list[str] = Factory(list)


@frozen
class Graph:
    title: str
    start: str
    places: dict[str, Place]
    ways: list[Edge]


def graph_of(adventure: Adventure) -> Graph:
    places = {name: _place(scene) for name, scene in adventure.scenes.items()}
    ways: dict[tuple[str, str, bool], Edge] = {}

    def lead(source: str, target: str, is_call: bool = False, label: str = "") -> None:
        places.setdefault(source, Place(source, source.replace(" ", ": ", 1), ANYWHERE))
        way = ways.setdefault((source, target, is_call), Edge(source, target, is_call))
        if label and label not in way.labels:
            way.labels.append(label)

    fights = defaultdict[str, list[str]](list)
    for name, each in adventure.scenes.items():
        for monster in dict.fromkeys(each.encounter.monsters if each.encounter else ()):
            fights[monster].append(name)
    for step in _all_steps(adventure):
        section, name = map(str, step.path[:2])
        sources = [place_id(section, name)]
        if _move_around(step, adventure):
            sources = fights[name] if 0 < len(fights[name]) <= _MOST_FIGHTS else sources
        ways_on = [way for way in step.exits() if way.to != RETURN]
        taken = _label(step, adventure) if ways_on else ""
        for source, way in product(sources, ways_on):
            lead(source, way.to, way.is_call, ", ".join(filter(None, (taken, *_terms(step, way)))))
    for name, trigger in adventure.book.triggers.items():
        if trigger.on and (place := places.get(f"trigger {name}")):
            places[place.id] = Place(place.id, f"reaction: {name}", ANYWHERE, (f"on {trigger.on}",))
    fates = adventure.about.fates
    for scene in fates.values():
        lead(f"fate {listed((fate for fate in fates if fates[fate] == scene), 'or')}", scene)
    return Graph(one_line(adventure.title), adventure.about.start, places, list(ways.values()))


def place_id(section: str, name: str) -> str:
    return name if section == "scenes" else f"{section.removesuffix('s')} {name}"


def _all_steps(adventure: Adventure) -> list[Step]:
    """The scenes' steps in the order written, and then all the others."""
    in_scenes = [step for scene in adventure.scenes.values() for step in steps_within(scene)]
    return in_scenes + [step for step in adventure.every(Step) if step.path[0] != "scenes"]


def _place(scene: Scene) -> Place:
    kind = scene.ending or ("fight" if scene.encounter else "scene")
    marks = (f"pool {scene.storylet.pool}",) if scene.storylet else ()
    return Place(scene.id, _words(scene.title) or scene.id, kind, marks)


def _words(line: Template | None) -> str:
    """The text without its markup. What would be filled in is left in its braces."""
    pieces = line.pieces if line else ()
    return one_line("".join(p if isinstance(p, str) else f"{{{p.source}}}" for p in pieces))


def _move_around(step: Step, adventure: Adventure) -> Move | None:
    """The move that it is, or is written in."""
    match step.path:
        case ("monsters", str(monster), "moves", int(at), *_):
            return adventure.book.monsters[monster].moves[at]
    return None


def _label(step: Step, adventure: Adventure) -> str:
    """The choices that a step is under, if any, each with the outcomes that lead down from it."""
    lineage = [step]
    while lineage[0].parent:
        lineage.insert(0, lineage[0].parent)
    stages: list[tuple[str, list[str]]] = [("", [])]
    if move := _move_around(step, adventure):
        stages.append((f"move {move.id}", []))
    for each in lineage:
        if each is move:
            continue
        if isinstance(each, Choice):
            stages.append((_words(each.label), ["offered"] if each.path[2] == "offer" else []))
            continue
        keys = each.path[len(each.parent.path) if each.parent else 2 :]
        names = _OUTCOMES.get(each.parent.decider, {}) if each.parent else {}
        words = [names.get(key, key) for key in keys if isinstance(key, str) and key != "encounter"]
        stages[-1][1].extend(["failed push"] if words == ["push", "failure"] else words)
    parts = ((label, ", ".join(outcomes).replace("_", " ")) for label, outcomes in stages)
    return WITHIN.join(filter(None, (": ".join(filter(None, part)) for part in parts)))


def _terms(step: Step, way: Exit) -> list[str]:
    """What else decides that the way is taken."""
    terms = [f"draw {step.draw}"] if way.is_call and step.pool else []
    terms += ["by 'then'"] if way.path[2:3] == ("then",) else []
    return terms + ([f"if {one_line(way.when.source)}"] if way.when else [])
