"""The map as an SVG picture, or in a page where it can be searched, zoomed and followed."""

from collections.abc import Callable
from functools import partial

from engine.authoring.maps.graph import ANYWHERE, Graph
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, lay_out
from engine.authoring.maps.notations import COLOURS, notes
from engine.core.html import render
from engine.core.text import counted
from engine.ui.columns import rate
from engine.ui.pages.text_fitting import fitted, fitted_list, width

_STYLE = {
    "ANYWHERE": ANYWHERE,
    "BOX_WIDTH": BOX_WIDTH,
    "BOX_HEIGHT": BOX_HEIGHT,
    "COLOURS": COLOURS,
    "LINE_COLOURS": {"on": "#77736a", "back": "#1f8a8a", "call": "#7b5aa6", "lit": "#d1480a"},
    # The shade of a scene, by the least share of the games. From a half, it takes white text.
    "SHADES": {0: "#eef4fb", 0.05: "#d2e2f4", 0.2: "#a6c5e8", 0.5: "#3f70ad", 0.8: "#234a7d"},
}


def with_map(name: str, graph: Graph, *helpers: Callable[..., object], **values: object) -> str:
    """Render a template that draws the map. If `found` is a playtest's findings, they shade it."""
    helpers += (counted, fitted, fitted_list, notes, rate, width)
    values |= {**_STYLE, "graph": graph, "layout": lay_out(graph)}
    return render(__package__, name, list(helpers), **values)


svg_file: Callable[[Graph], str] = partial(with_map, "map.svg", found=None)
map_page: Callable[[Graph], str] = partial(with_map, "map.html", found=None)
