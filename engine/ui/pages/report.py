"""A playtest's findings as one page."""

from collections import Counter

from engine.adventure.secrets import case_name
from engine.authoring.maps.graph import graph_of
from engine.authoring.playtest.fights import LONG, Fought
from engine.authoring.playtest.findings import KINDS, Findings
from engine.core.html import ticks
from engine.core.text import capital
from engine.ui.pages.maps import with_map
from engine.ui.playtest_text import (
    case_tables,
    fight_notes,
    fight_rows,
    fight_warnings,
    games,
    group_name,
    how_to_see,
    interval,
    length_words,
)


def round_bars(fought: Fought) -> list[tuple[str, int, bool]]:
    """Each bar's name, its fights, and whether they were too long. The last has all the rest."""
    last = 2 * LONG
    bars = [(str(n), fought.rounds[n], n > LONG) for n in range(min(1, *fought.rounds), last)]
    return [*bars, (f"{last}+", sum(runs for n, runs in fought.rounds.items() if n >= last), True)]


def report_page(found: Findings) -> str:
    falls_in, bins = Counter[str](), Counter[int]()
    for fall, count in found.falls:
        falls_in[fall.scene] += count
    bin_width = ticks(0, max(found.tally.lengths) + 1, 60).step
    for length, runs in sorted(found.tally.lengths.items()):
        bins[length // bin_width * bin_width] += runs
    return with_map(
        "report.html",
        graph_of(found.adventure),
        found.adventure,
        *(capital, games, group_name, how_to_see, interval, length_words),
        *(fight_notes, fight_rows, fight_warnings, round_bars, case_name, case_tables),
        found=found,
        kinds=KINDS if found.overall.kinds["unfinished"] else KINDS[:-1],
        falls_in=falls_in,
        bins=bins,
        bin_width=bin_width,
    )
