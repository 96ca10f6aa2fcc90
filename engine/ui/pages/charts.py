"""The report's tables, bars and histogram."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.authoring.playtest.findings import KINDS, Group, Share
from engine.core.axes import round_step
from engine.ui.columns import rate
from engine.ui.pages.markup import Content, Markup, tag
from engine.ui.playtest_text import games, interval

_SIDES = {"<": None, ">": "figure", "=": "chart"}


def table(headings: Sequence[Content], sides: str, rows: Iterable[Sequence[Content]]) -> Markup:
    """`sides` has `<` for a column of words, `>` for figures and `=` for a chart."""

    def row(name: str, cells: Sequence[Content]) -> Markup:
        pairs = zip(cells, sides, strict=True)
        return tag("tr", (tag(name, cell, class_=_SIDES[side]) for cell, side in pairs))

    return tag("table", row("th", headings), (row("td", cells) for cells in rows))


def bar(part: float, kind: str, whisker: tuple[float, float] | None = None) -> Markup:
    marks = [tag("i", style=f"width:{part:.2%}")]
    if whisker:
        marks.append(tag("u", style=f"left:{whisker[0]:.2%};right:{1 - whisker[1]:.2%}"))
    return tag("div", marks, class_=f"bar tone-{kind}")


def stacked_bar(group: Group) -> Markup:
    parts = ((kind, group.kind(kind).rate) for kind in KINDS)
    marks = (
        tag("i", class_=f"tone-{kind}", style=f"width:{part:.2%}", title=f"{kind}: {rate(part)}")
        for kind, part in parts
    )
    return tag("div", marks, class_="bar")


def share_cell(share: Share, kind: str) -> Markup:
    """The figure and its interval, tinted more deeply for a greater share."""
    figures = (rate(share.rate), tag("small", interval(share)))
    return tag("div", figures, class_=f"heat tone-{kind}", style=f"--part:{share.rate * 0.6:.0%}")


def histogram(lengths: Mapping[int, int]) -> Markup:
    left, right, top, floor = 48, 545, 12, 262
    step = round_step((max(lengths) + 1) / 60)
    bins = Counter[int]()
    for length, runs in lengths.items():
        bins[length // step] += runs
    wide = (right - left) / (max(bins) + 2)
    tick = round_step(max(bins.values()) / 5)
    tallest = -(-max(bins.values()) // tick) * tick
    unit = (floor - top) / tallest

    def shapes() -> Iterator[Markup]:
        for runs in range(0, tallest + 1, tick):
            y = floor - runs * unit
            yield tag("line", x1=left, x2=right, y1=y, y2=y)
            yield tag("text", f"{runs:,}", x=left - 6, y=y + 4, text_anchor="end")
        for at, runs in sorted(bins.items()):
            span = f"{at * step}" + (f" to {(at + 1) * step - 1}" if step > 1 else "")
            high = max(runs * unit, 1)
            caption = tag("title", f"{span} choices: {games(runs)}")
            x = left + at * wide
            yield tag("rect", caption, x=x, y=floor - high, width=wide * 0.88, height=high)
        for length in range(0, max(lengths) + 1, round_step(max(lengths) / 8)):
            x = left + (length + 0.5) / step * wide
            yield tag("text", f"{length:,}", x=x, y=floor + 17, text_anchor="middle")
        axes = "Games, by the number of choices made"
        yield tag("text", axes, x=(left + right) / 2, y=floor + 38, text_anchor="middle")

    return tag("svg", shapes(), class_="histogram", viewBox="0 0 560 306", role="img")
