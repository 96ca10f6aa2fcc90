"""The map as an SVG picture, or in a page where it can be searched, zoomed and followed."""

from collections.abc import Callable

from engine.adventure.model import Adventure
from engine.authoring.manuscript.manuscript import manuscript_of
from engine.authoring.maps.graph import ANYWHERE, Graph, place_id
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, lay_out
from engine.authoring.maps.notations import COLOURS, notes
from engine.core.html import render
from engine.core.text import counted
from engine.session.records import runs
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


def svg_file(graph: Graph) -> str:
    return _drawn("map.svg", graph, found=None)


def map_page(graph: Graph, adventure: Adventure) -> str:
    return with_map("map.html", graph, adventure, found=None)


def with_map(
    name: str, graph: Graph, adventure: Adventure, *helpers: Callable[..., object], **values: object
) -> str:
    """Render a page that has the map, and the text of each of its boxes."""
    entries = {place_id(each.section, each.id): each for each in manuscript_of(adventure).entries}
    texts = {id: entry for id, entry in entries.items() if entry.pieces and id in graph.places}
    return _drawn(name, graph, runs, *helpers, texts=texts, **values)


def _drawn(name: str, graph: Graph, *helpers: Callable[..., object], **values: object) -> str:
    """If `found` is a playtest's findings, they shade the map."""
    helpers += (counted, fitted, fitted_list, notes, rate, width)
    values |= {**_STYLE, "graph": graph, "layout": lay_out(graph)}
    return render(__package__, name, list(helpers), **values)
