"""Which scenes lead to which, as written. Conditions are not worked out."""

from attrs import Factory, define, frozen

from engine.adventure.model import Adventure
from engine.adventure.steps import RETURN, Choice, Scene, Step, steps_within
from engine.core.faults import KeyPath
from engine.core.text import listed, one_line
from engine.script.templates import Template

# The kind of a place that is not a scene: a trigger, an item, a monster or a fate.
ANYWHERE = "anywhere"


@frozen
class Place:
    # A scene's id. Any other place has a space in its id, as in "trigger midnight".
    id: str
    title: str
    # "scene", "fight", a kind of ending, or ANYWHERE.
    kind: str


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

    labels = {choice.path: _words(choice.label) for choice in adventure.every(Choice)}
    for step in _all_steps(adventure):
        section, name = map(str, step.path[:2])
        source = name if section == "scenes" else f"{section.removesuffix('s')} {name}"
        for way in step.exits():
            if way.to != RETURN:
                condition = f"if {one_line(way.when.source)}" if way.when else ""
                label = ", ".join(filter(None, (_label(step.path, labels), condition)))
                lead(source, way.to, way.is_call, label)
    fates = adventure.about.fates
    for scene in fates.values():
        lead(f"fate {listed((fate for fate in fates if fates[fate] == scene), 'or')}", scene)
    return Graph(one_line(adventure.title), adventure.about.start, places, list(ways.values()))


def _all_steps(adventure: Adventure) -> list[Step]:
    """The scenes' steps in the order written, and then all the others."""
    in_scenes = [step for scene in adventure.scenes.values() for step in steps_within(scene)]
    return in_scenes + [step for step in adventure.every(Step) if step.path[0] != "scenes"]


def _place(scene: Scene) -> Place:
    kind = scene.ending or ("fight" if scene.encounter else "scene")
    return Place(scene.id, _words(scene.title) or scene.id, kind)


def _words(line: Template | None) -> str:
    """The text without its markup. What would be filled in is left in its braces."""
    pieces = line.pieces if line else ()
    return one_line("".join(p if isinstance(p, str) else f"{{{p.source}}}" for p in pieces))


def _label(path: KeyPath, choices: dict[KeyPath, str]) -> str:
    """The choice that a step is under, if any, and the outcomes that lead down to it."""
    depth = next((at for at in range(len(path), 2, -1) if path[:at] in choices), 2)
    keys = [key for key in path[depth:] if isinstance(key, str) and key != "encounter"]
    return ": ".join(filter(None, (choices.get(path[:depth]), ", ".join(keys).replace("_", " "))))
