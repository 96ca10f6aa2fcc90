"""A playtest's findings as one page."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.authoring.maps.graph import Graph, graph_of
from engine.authoring.playtest.findings import KINDS, Findings, Group
from engine.core.text import capital
from engine.ui.columns import rate
from engine.ui.pages.charts import bar, histogram, share_cell, stacked_bar, table
from engine.ui.pages.markup import Content, Markup, page, tag
from engine.ui.pages.picture import Traffic
from engine.ui.pages.viewer import HINT, swatch, viewer
from engine.ui.playtest_text import games, group_name, how_to_see, interval, length_words

_ROWS_IN_VIEW = 8
_COLUMNS = 6


def report_page(found: Findings) -> str:
    graph, plan = graph_of(found.adventure), found.plan
    about = f"{games(plan.runs)} by the {plan.policy} policy, from seed {plan.seed}."
    body = tag(
        "main",
        tag(
            "header",
            tag("p", "Playtest report", class_="eyebrow"),
            tag("h1", graph.title),
            tag("p", f"{about} {found.adventure.rules.title} rules."),
        ),
        tag("div", _figures(found), class_="figures"),
        _problems(found),
        _endings(found, graph),
        _parties(found, graph),
        tag("div", _falls(found, graph), _length(found), class_="pair"),
        _unseen(found, graph),
        _map(found, graph),
        class_="report",
    )
    sheets = ["page.css", "viewer.css", "report.css"]
    return page(f"{graph.title}: playtest", body, sheets, "viewer.js")


def _section(name: str, heading: str, lead: str, *content: Content) -> Markup:
    return tag("section", tag("h2", heading), tag("p", lead), content, id=name)


def _card(*content: Content, looks: str = "") -> Markup:
    return tag("div", content, class_=f"card {looks}".strip())


def _scene(name: str, graph: Graph) -> Content:
    """A link to the map, for anything that is on it."""
    if name in graph.places:
        return tag("a", graph.places[name].title, href="#map", data_scene=name, title=name)
    return name or "No ending"


def _kinds(found: Findings) -> Sequence[str]:
    return KINDS if found.overall.kinds["unfinished"] else KINDS[:-1]


def _figures(found: Findings) -> Iterator[Markup]:
    for kind in _kinds(found):
        share = found.overall.kind(kind)
        note = tag("small", f"95% interval {interval(share)}")
        yield _card(capital(kind), tag("b", rate(share.rate)), note, looks=f"tone-{kind}")
    yield _card("Length", tag("b", f"{found.length_at(0.5):,}"), tag("small", "choices, median"))
    seen, of = len(found.tally.scenes), len(found.adventure.scenes)
    yield _card("Scenes seen", tag("b", f"{seen:,}"), tag("small", f"of {of:,}"))


def _problems(found: Findings) -> Content:
    cards = [
        _card(
            tag("p", tag("strong", capital(mishap.fault.message)), f" ({games(mishap.runs)})"),
            tag("p", tag("code", f"{mishap.fault.file}:{mishap.fault.line}")),
            tag("p", capital(how_to_see(mishap)), class_="quiet"),
            looks="problem",
        )
        for mishap in found.mishaps
    ]
    lead = "These games failed or never ended."
    return _section("problems", "Problems", lead, cards) if cards else ""


def _endings(found: Findings, graph: Graph) -> Markup:
    overall = found.overall
    longest = max(overall.ending(name).interval[1] for name in found.endings)
    rows = []
    for name in found.endings:
        share, kind = overall.ending(name), found.kind_of(name)
        low, high = share.interval
        chart = bar(share.rate / longest, kind, (low / longest, high / longest))
        figures = (f"{share.count:,}", rate(share.rate), interval(share))
        rows.append((_scene(name, graph), kind, chart, *figures))
    headings = ("Ending", "Kind", "", "Games", "Share", "Interval")
    lead = "How the games ended. Each whisker is a 95% confidence interval."
    return _section("endings", "Endings", lead, _card(table(headings, "<<=>>>", rows)))


def _parties(found: Findings, graph: Graph) -> Markup:
    groups, kinds = found.groups, _kinds(found)
    rows = [
        (
            found.party_name(group),
            group.difficulty,
            stacked_bar(group),
            f"{group.runs:,}",
            *((rate(s.rate), tag("small", interval(s))) for s in map(group.kind, kinds)),
        )
        for group in groups
    ]
    level = "Difficulty" if any(group.difficulty for group in groups) else ""
    headings = ("Who", level, "", "Games", *map(capital, kinds))
    key = tag("div", (swatch(kind, f"background:var(--{kind})") for kind in kinds), class_="key")
    cards = [_card(table(headings, "<<=>" + ">" * len(kinds), rows), key)]
    if groups[1:]:
        batches = [groups[at : at + _COLUMNS] for at in range(0, len(groups), _COLUMNS)]
        first, *others = (_every_ending(found, graph, batch) for batch in batches)
        cards.append(_card(first, _more(len(groups) - _COLUMNS, others)))
    lead = "Where two intervals overlap, the difference may be only chance."
    return _section("parties", "By character and difficulty", lead, cards)


def _every_ending(found: Findings, graph: Graph, groups: Sequence[Group]) -> Markup:
    rows = (
        (_scene(name, graph), *(share_cell(g.ending(name), found.kind_of(name)) for g in groups))
        for name in found.endings
    )
    headings = ("Ending", *(group_name(found, group) for group in groups))
    return table(headings, "<" + ">" * len(groups), rows)


def _more(number: int, content: Content) -> Content:
    return tag("details", tag("summary", f"{number:,} more"), content) if number > 0 else ""


def _falls(found: Findings, graph: Graph) -> Markup:
    falls = found.falls
    rows = [
        (
            _scene(fall.scene, graph),
            found.cause(fall) or "no fight",
            fall.fate,
            bar(count / falls[0][1], "defeat"),
            f"{count:,}",
        )
        for fall, count in falls
    ]
    first, rest = (
        table(("Where", "To", "Fate", "", "Times"), "<<<=>", part)
        for part in (rows[:_ROWS_IN_VIEW], rows[_ROWS_IN_VIEW:])
    )
    card = _card(first, _more(len(rows) - _ROWS_IN_VIEW, rest)) if rows else _card("Nobody fell.")
    return _section("falls", "Where characters fall", "Each time that someone was put out.", card)


def _length(found: Findings) -> Markup:
    chart = _card(histogram(found.tally.lengths))
    return _section("length", "Game length", length_words(found), chart)


def _unseen(found: Findings, graph: Graph) -> Markup:
    scenes = [_scene(name, graph) for name in found.unseen_scenes]
    choices = [tag("code", name) for name in found.untaken_choices]
    cards = [
        _card(f"{what} ({len(names):,} of {len(among):,})", tag("div", names, class_="names"))
        if names
        else _card(otherwise)
        for names, among, what, otherwise in (
            (scenes, found.adventure.scenes, "Scenes never seen", "Every scene was seen."),
            (choices, found.adventure.choices, "Choices never taken", "No choice was missed."),
        )
    ]
    lead = "A playtest only samples. The deep check says whether these can be reached at all."
    return _section("unseen", "Never seen", lead, cards)


def _map(found: Findings, graph: Graph) -> Markup:
    falls = Counter[str]()
    for fall, count in found.falls:
        falls[fall.scene] += count
    traffic = Traffic(found.plan.runs, found.tally.scenes, falls)
    lead = f"Each scene is shaded by the share of games that entered it. {HINT}"
    return _section("map", "Map", lead, viewer(graph, traffic))
