"""The map as an SVG picture: plain, or coloured by what a playtest found."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from attrs import frozen

from engine.authoring.maps.graph import ANYWHERE, Graph, Place
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, Layout, Line, Point, lay_out
from engine.authoring.maps.notations import COLOURS, notes
from engine.ui.columns import rate
from engine.ui.pages.lettering import fitted, width
from engine.ui.pages.markup import Markup, asset, number, tag

LINE_COLOURS = {"on": "#77736a", "back": "#1f8a8a", "call": "#7b5aa6", "lit": "#d1480a"}
# The least share of the games for each shade. The last shades are dark enough for white text.
SHADES = ((0, "#eef4fb"), (0.05, "#d2e2f4"), (0.2, "#a6c5e8"), (0.5, "#3f70ad"), (0.8, "#234a7d"))
_HEADING = 96
_KEY_WIDTH = 760


@frozen
class Traffic:
    runs: int
    visits: Mapping[str, int]
    falls: Mapping[str, int]


def svg_file(graph: Graph) -> str:
    """A picture that stands alone, with its title and its key."""
    layout = lay_out(graph)
    wide = max(layout.width, _KEY_WIDTH)
    title = "".join(fitted(graph.title, (wide - 48) / 22, 1))
    picture = _svg(
        wide,
        layout.height + _HEADING,
        tag("title", graph.title),
        tag("rect", width="100%", height="100%", fill="#fbfaf7"),
        tag("text", title, x=24, y=42, class_="heading"),
        tag("g", _key(), transform="translate(24 62)"),
        tag("g", _drawing(graph, layout), transform=_at(((wide - layout.width) / 2, _HEADING))),
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\n{picture}\n'


def inline_svg(graph: Graph, traffic: Traffic | None = None) -> Markup:
    layout = lay_out(graph)
    return _svg(layout.width, layout.height, *_drawing(graph, layout, traffic))


def _svg(wide: float, high: float, *content: Markup) -> Markup:
    arrows = (
        tag(
            "marker",
            tag("path", d="M0 0L9 4L0 8z", fill=colour),
            id=f"arrow-{name}",
            markerUnits="userSpaceOnUse",
            markerWidth=9,
            markerHeight=8,
            refX=1,
            refY=4,
            orient="auto",
        )
        for name, colour in LINE_COLOURS.items()
    )
    lines = "".join(
        f".map .{name}{{stroke:{colour};marker-end:url(#arrow-{name})}}"
        for name, colour in LINE_COLOURS.items()
    )
    return tag(
        "svg",
        content,
        tag("style", asset("picture.css"), lines),
        tag("defs", arrows),
        xmlns="http://www.w3.org/2000/svg",
        class_="map",
        width=wide,
        height=high,
        viewBox=f"0 0 {number(wide)} {number(high)}",
    )


def _key() -> Iterator[Markup]:
    x = 0.0
    for kind, (fill, line) in COLOURS.items():
        yield tag("rect", x=x, width=16, height=12, rx=3, fill=fill, stroke=line)
        yield tag("text", kind, x=x + 21, y=10, class_="note")
        x += 34 + width(kind) * 10.5
    for kind, words in (("back", "goes back"), ("call", "call")):
        yield tag("path", d=f"M{number(x)} 6h20", class_=f"line {kind}")
        yield tag("text", words, x=x + 33, y=10, class_="note")
        x += 46 + width(words) * 10.5


def _drawing(graph: Graph, layout: Layout, traffic: Traffic | None = None) -> list[Markup]:
    lines = (_line(line, layout) for line in layout.lines)
    boxes = (_box(graph, graph.places[name], at, traffic) for name, at in layout.boxes.items())
    return [tag("g", lines, class_="ways"), tag("g", boxes)]


def _line(line: Line, layout: Layout) -> Markup:
    way = line.way
    kind = "call" if way.is_call else "back" if line.goes_back else "on"
    if line.points:
        path = _curve(line.points, -8 if line.goes_back else 8)
    else:
        x, y = layout.boxes[way.source]
        path = f"M{number(x + BOX_WIDTH)} {number(y + 14)}c17 0 22 28 8 28"
    return tag(
        "path",
        tag("title", "\n".join([f"{way.source} → {way.target}", *way.labels])),
        d=path,
        class_=f"line way {kind}",
        data_from=way.source,
        data_to=way.target,
    )


def _curve(points: list[Point], arrow: int) -> str:
    """It stops short of the box, to leave room for the arrowhead."""
    points = [*points[:-1], (points[-1][0], points[-1][1] - arrow)]
    path = f"M{number(points[0][0])} {number(points[0][1])}"
    for (left, top), (x, y) in pairwise(points):
        middle = (top + y) / 2
        curve = " ".join(map(number, (left, middle, x, middle, x, y - arrow / 8)))
        path += f"V{number(y)}" if left == x else f"C{curve}V{number(y)}"
    return path


def _box(graph: Graph, place: Place, corner: Point, traffic: Traffic | None) -> Markup:
    fill, outline = COLOURS[place.kind]
    marks, looks = notes(graph, place), ["place", place.kind]
    facts, badge = [", ".join(marks)], []
    if traffic and place.kind != ANYWHERE:
        visits = traffic.visits.get(place.id, 0)
        share = visits / traffic.runs
        fill = next(shade for least, shade in SHADES[::-1] if share >= least) if visits else "#fff"
        looks += ["dark"] if share >= SHADES[3][0] else [] if visits else ["unseen"]
        # The share takes the place of the id, which is still in the tooltip.
        marks = [rate(share, 0) if visits else "never seen", *marks[place.title != place.id :]]
        facts.append(f"Seen in {visits:,} of {traffic.runs:,} games")
        if falls := traffic.falls.get(place.id):
            facts.append(f"Characters who fell here: {falls:,}")
            badge = _badge(f"✕ {falls:,}")
    titles = fitted(place.title, (BOX_WIDTH - 12) / 12.5, 2)
    top = (BOX_HEIGHT - 14 * (len(titles) + bool(marks))) / 2 + 10.5
    middle = BOX_WIDTH / 2
    rounding = 4 if place.kind in ("scene", "fight", ANYWHERE) else 20
    return tag(
        "g",
        tag("title", "\n".join(filter(None, (place.title, *facts)))),
        tag("rect", width=BOX_WIDTH, height=BOX_HEIGHT, rx=rounding, fill=fill, stroke=outline),
        (tag("text", words, x=middle, y=top + 14 * at) for at, words in enumerate(titles)),
        tag("text", _small_print(marks), x=middle, y=top + 14 * len(titles) + 1, class_="note"),
        badge,
        transform=_at(corner),
        class_=" ".join([*looks, "start"] if place.id == graph.start else looks),
        data_id=place.id,
    )


def _small_print(marks: list[str]) -> str:
    """If they do not all fit, the longest is cut. That is the id."""
    room = (BOX_WIDTH - 12) / 10.5 - width(" · ".join(marks))
    longest = max(marks, key=len, default="")
    cut = "".join(fitted(longest, width(longest) + room, 1)) if room < 0 else longest
    return " · ".join(cut if mark is longest else mark for mark in marks)


def _badge(words: str) -> list[Markup]:
    wide = width(words) * 11 + 12
    left = BOX_WIDTH + 8 - wide
    return [
        tag("rect", x=left, y=-11, width=wide, height=18, rx=9, class_="falls"),
        tag("text", words, x=left + wide / 2, y=2, class_="falls"),
    ]


def _at(point: Point) -> str:
    return f"translate({number(point[0])} {number(point[1])})"
