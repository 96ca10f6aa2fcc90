"""The map of the places seen. It is made from the game's history, so it gives nothing away."""

from itertools import pairwise

from engine.authoring.maps.graph import Edge, Graph, Place
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, lay_out
from engine.core.text import one_line
from engine.ui.pages.text_fitting import fitted
from engine.ui.web.blocks import Block

# The room in a box, for words that are 15 units high.
_EMS, _LINES = 11.5, 2


def drawn_map(route: list[str]) -> Block:
    """A way that has been walked in both directions is drawn once."""
    ways: dict[frozenset[str], Edge] = {}
    for source, target in pairwise(route):
        if source != target:
            ways.setdefault(frozenset((source, target)), Edge(source, target, is_call=False))
    places = {name: Place(name, name, "scene") for name in route}
    layout = lay_out(Graph("", route[0], places, list(ways.values())))
    return {
        "kind": "map",
        "size": [layout.width, layout.height],
        "box": [BOX_WIDTH, BOX_HEIGHT],
        "places": [
            {"at": at, "lines": fitted(one_line(name), _EMS, _LINES), "here": name == route[-1]}
            for name, at in layout.boxes.items()
        ],
        "ways": [line.points for line in layout.lines],
    }
