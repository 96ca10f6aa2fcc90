"""The map of the places seen. It is made from the game's history, so it gives nothing away."""

from bisect import bisect_right
from itertools import pairwise
from math import sin

from engine.authoring.maps.graph import Edge, Graph, Place
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, Point, lay_out
from engine.core.text import one_line
from engine.ui.pages.text_fitting import fitted
from engine.ui.web.blocks import Block

# The ems and the lines that a box holds.
_ROOM = 11.5, 2
# How far a row is moved aside at most, and the radians from one row to the next.
_SWAY, _TURN = 70, 1.25


def drawn_map(route: list[str]) -> Block:
    """A way that has been walked in both directions is drawn once."""
    ways: dict[frozenset[str], Edge] = {}
    for source, target in pairwise(route):
        if source != target:
            ways.setdefault(frozenset((source, target)), Edge(source, target, is_call=False))
    places = {name: Place(name, name, "scene") for name in route}
    layout = lay_out(Graph("", route[0], places, list(ways.values())))
    # Most stories run in a line, which reads better as a trail than as a column.
    tops = sorted({y for _, y in layout.boxes.values()})

    def swayed(point: Point) -> Point:
        row = bisect_right(tops, point[1]) - 1
        return round(point[0] + _SWAY * (1 + sin(row * _TURN)), 1), point[1]

    return {
        "kind": "map",
        "size": [layout.width + 2 * _SWAY, layout.height],
        "box": [BOX_WIDTH, BOX_HEIGHT],
        "places": [
            {"at": swayed(at), "lines": fitted(one_line(name), *_ROOM), "here": name == route[-1]}
            for name, at in layout.boxes.items()
        ],
        "ways": [list(map(swayed, line.points)) for line in layout.lines],
    }
