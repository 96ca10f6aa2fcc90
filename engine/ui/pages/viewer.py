"""The map in a page, where it can be searched, zoomed and followed from scene to scene."""

from engine.authoring.maps.graph import ANYWHERE, Graph
from engine.authoring.maps.notations import COLOURS
from engine.core.text import counted
from engine.ui.pages.markup import Markup, page, tag
from engine.ui.pages.picture import LINE_COLOURS, SHADES, Traffic, inline_svg

HINT = "Pick a scene to see its ways in and out."


def map_page(graph: Graph) -> str:
    kinds = [place.kind for place in graph.places.values() if place.kind != ANYWHERE]
    endings = sum(kind not in ("scene", "fight") for kind in kinds)
    sizes = f"{counted(len(kinds), 'scene')}, {counted(endings, 'ending')}"
    heading = tag("header", tag("h1", graph.title), tag("p", f"{sizes}. {HINT}"))
    body = tag("main", heading, viewer(graph), class_="whole")
    return page(f"{graph.title}: map", body, ["page.css", "viewer.css"], "viewer.js")


def viewer(graph: Graph, traffic: Traffic | None = None) -> Markup:
    tools = tag(
        "div",
        tag("input", type="search", placeholder="Find a scene", aria_label="Find a scene"),
        tag("button", "−", data_zoom="0.8", aria_label="Zoom out"),
        tag("button", "+", data_zoom="1.25", aria_label="Zoom in"),
        tag("button", "Whole map", data_zoom="all"),
        _key(traffic is not None),
        class_="tools",
    )
    sheet = tag("div", inline_svg(graph, traffic), class_="sheet")
    return tag("div", tools, sheet, tag("aside", aria_live="polite"), class_="viewer")


def _key(by_traffic: bool) -> Markup:
    if by_traffic:
        entries = [swatch("never seen", "background:#fff;border:1px dashed #77736a")]
        for least, shade in SHADES:
            words = f"{least:.0%}+" if least else f"under {SHADES[1][0]:.0%}"
            entries.append(swatch(words, f"background:{shade}"))
        entries.append(swatch("✕ fell here", "background:#b3261e;border-radius:6px"))
    else:
        entries = [
            swatch(kind, f"background:{fill};border:1px solid {line}")
            for kind, (fill, line) in COLOURS.items()
        ]
    for words, line in (("goes back", "solid {back}"), ("call", "dashed {call}")):
        entries.append(swatch(words, f"height:0;border-top:2px {line.format(**LINE_COLOURS)}"))
    return tag("div", entries, class_="key")


def swatch(words: str, style: str) -> Markup:
    return tag("span", tag("i", style=style), words)
