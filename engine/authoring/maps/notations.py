"""The graph in other programs' languages. Whatever a title holds, it stays text."""

import re

from engine.authoring.maps.graph import ANYWHERE, WITHIN, Edge, Graph, Place

# The fill and the outline of each kind of place.
COLOURS = {
    "scene": ("#ffffff", "#8a867c"),
    "fight": ("#fdebd8", "#b85c0c"),
    "victory": ("#dcf0e0", "#23753c"),
    "survival": ("#e0eaf8", "#35619f"),
    "defeat": ("#f9e0dd", "#ad2f26"),
    ANYWHERE: ("#f1ebf8", "#7b5aa6"),
}
_LABEL_LENGTH = 40
# Graphviz refuses a very long string.
_TITLE_LENGTH = 200
# Mermaid reads Markdown, HTML and its own keywords even inside quotes.
_MERMAID_UNSAFE = re.compile(
    r"[^\w ,'?\x80-\U0010ffff-]|(?<![^\W_])[_-]|_(?![^\W_])|(?<=direction) "
)
_MERMAID_SHAPES = {"scene": ("[", "]"), "fight": ("{{", "}}"), ANYWHERE: ("[/", "/]")}
_DOT_SHAPES = {"scene": "", "fight": ", shape=octagon", ANYWHERE: ", shape=note"}
_ROUNDED = ', style="filled,rounded"'


def mermaid(graph: Graph) -> str:
    # Plain letters only, and never a keyword such as `end`.
    names = {
        name: f"n{number}_{re.sub('[^A-Za-z0-9]', '_', name[:_LABEL_LENGTH])}".rstrip("_")
        for number, name in enumerate(graph.places, 1)
    }
    lines = ["flowchart TD"]
    for place in graph.places.values():
        left, right = _MERMAID_SHAPES.get(place.kind, ("([", "])"))
        text = "<br>".join(map(_for_mermaid, _caption(graph, place)))
        lines.append(f'  {names[place.id]}{left}"{text}"{right}')
    for way in graph.ways:
        label = f'|"{_for_mermaid(_label(way))}"|' if way.labels else ""
        arrow = "-.->" if way.is_call else "-->"
        lines.append(f"  {names[way.source]} {arrow}{label} {names[way.target]}")
    for kind, (fill, line) in COLOURS.items():
        if members := [names[place.id] for place in graph.places.values() if place.kind == kind]:
            lines.append(f"  classDef {kind} fill:{fill},stroke:{line},color:#000")
            lines.append(f"  class {','.join(members)} {kind}")
    return "\n".join(lines) + "\n"


def _for_mermaid(text: str) -> str:
    # Even as entities, "$$" starts a formula and "fa:fa-" an icon. A word joiner parts them.
    text = re.sub(r"(?<=\$)(?=\$)|(?<=:)(?=fa-)", "\u2060", text)
    return _MERMAID_UNSAFE.sub(lambda found: f"#{ord(found[0])};", text)


def dot(graph: Graph) -> str:
    lines = [
        f"digraph {_for_dot(_shortened(graph.title, _TITLE_LENGTH))} {{",
        '  node [shape=box, style=filled, fontname="Helvetica"];',
        '  edge [fontname="Helvetica", fontsize=10];',
    ]
    for place in graph.places.values():
        fill, line = COLOURS[place.kind]
        looks = f'fillcolor="{fill}", color="{line}"{_DOT_SHAPES.get(place.kind, _ROUNDED)}'
        label = _for_dot(*_caption(graph, place))
        lines.append(f"  {_for_dot(place.id)} [label={label}, {looks}];")
    for way in graph.ways:
        looks = f"label={_for_dot(_label(way))}{', style=dashed' * way.is_call}"
        lines.append(f"  {_for_dot(way.source)} -> {_for_dot(way.target)} [{looks}];")
    return "\n".join(lines) + "\n}\n"


def _for_dot(*lines: str) -> str:
    table = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(table) for line in lines) + '"'


def _caption(graph: Graph, place: Place) -> list[str]:
    lines = [_shortened(text, _TITLE_LENGTH) for text in (place.title, *notes(graph, place))]
    return [lines[0], ", ".join(lines[1:])] if lines[1:] else lines


def notes(graph: Graph, place: Place) -> list[str]:
    """What goes under a place's title, so that colour is never the only sign."""
    marks = [place.id] if place.title != place.id and place.kind != ANYWHERE else []
    marks += ["start"] if place.id == graph.start else []
    marks += [place.kind] if place.kind not in ("scene", ANYWHERE) else []
    return [*marks, *place.marks]


def _label(way: Edge) -> str:
    more = f" and {len(way.labels) - 1} more" if way.labels[1:] else ""
    # Of a long chain of choices, the last is the one that decides.
    *outer, last = way.labels[0].split(WITHIN) if way.labels else [""]
    if len(label := WITHIN.join([*outer, last])) > _LABEL_LENGTH and outer:
        label = f"…{WITHIN}{last}"
    return _shortened(label, _LABEL_LENGTH) + more


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
