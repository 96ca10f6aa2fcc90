"""The status bar: everyone's gauges, in as much detail as the window has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.text import one_line
from engine.story.play import Play
from engine.story.requests import Gauge
from engine.story.status import gauges
from engine.ui.terminal.styled import (
    ACCENT,
    HARM,
    PROSE,
    QUIET,
    STRONG,
    Line,
    cells,
    clipped,
    padded,
)

_MOST_PIPS = 10
_BAR = 6
_METER = "▁▃▅▇"
_ALARMING = 0.4
# How much to say of a character: the cells for the name, and how a gauge is drawn.
_DETAILS = (
    (30, "full"),
    (12, "full"),
    (8, "initial"),
    (8, "meter"),
    (4, "meter"),
    (3, "number"),
)


class Standing(NamedTuple):
    name: str
    fate: str
    gauges: Sequence[Gauge]


def standings(play: Play) -> list[Standing]:
    return [Standing(m.name, m.fate, gauges(play, m)) for m in play.state.members]


def status_lines(party: Sequence[Standing], width: int) -> list[Line]:
    """One line if it will go, let into a rule. Otherwise columns under the rule."""
    if not party:
        return []
    for depth, details in ((1, _DETAILS[:3]), (-(-len(party) // 2), _DETAILS), (6, _DETAILS)):
        for name_cells, form in details:
            names = _names(party, name_cells)
            entries = [_entry(one, name, form) for one, name in zip(party, names, strict=True)]
            if depth == 1:
                line = [p for entry in entries for p in ((QUIET, "─ "), *entry, (PROSE, " "))]
                if cells(line) <= width:
                    return [[*line, (QUIET, "─" * (width - cells(line)))]]
            elif (across := (width + 1) // (max(map(cells, entries)) + 1)) * depth >= len(party):
                return _columns(entries, across, width)
    return _columns(entries, 1, width)


def _columns(entries: list[Line], across: int, width: int) -> list[Line]:
    depth = -(-len(entries) // across)
    across = -(-len(entries) // depth)
    lines: list[Line] = [[(QUIET, "─" * width)]]
    for start in range(0, len(entries), across):
        *others, last = entries[start : start + across]
        row = [piece for entry in others for piece in padded(entry, (width + 1) // across)]
        lines.append(clipped(row + last, width))
    return lines


def _names(party: Sequence[Standing], most: int) -> list[Line]:
    """Whole names, or else the first word that is neither a title nor anyone else's."""
    words = [one_line(one.name).split() or [""] for one in party]
    names = []
    for own in words:
        name = " ".join(own)
        if cells([(PROSE, name)]) > most:
            shared = {word for other in words if other is not own for word in other}
            name = next((w for w in own if w not in shared and len(w.strip(".")) > 2), name)
        names.append(clipped([(STRONG, name)], most))
    return names


def _entry(one: Standing, name: Line, form: str) -> Line:
    gap = (PROSE, "  " if form == "full" else " ")
    if one.fate:
        return [*name, gap, (HARM, one_line(one.fate))]
    return [*name, *(piece for gauge in one.gauges for piece in (gap, *_gauge(gauge, form)))]


def _gauge(gauge: Gauge, form: str) -> Line:
    colour = HARM if gauge.danger >= _ALARMING else ACCENT
    label = f"{gauge.name} " if form == "full" else gauge.name[:1]
    line: Line = [(PROSE, label), (f"{STRONG} {colour}", gauge.short)]
    if gauge.size <= 0 or form == "number":
        return line
    filled = min(max(gauge.filled, 0), gauge.size)
    if form == "meter":
        return [*line, (colour, _METER[-(-filled * (len(_METER) - 1) // gauge.size)])]
    if gauge.size <= _MOST_PIPS:
        full, empty = "●" * filled, "○" * (gauge.size - filled)
    else:
        # Rounded up, so that the bar is empty only when the gauge is.
        full = "█" * -(-filled * _BAR // gauge.size)
        empty = "░" * (_BAR - len(full))
    return [*line, (PROSE, " " if form == "full" else ""), (colour, full), (QUIET, empty)]
