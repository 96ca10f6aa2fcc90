"""The status bar: everyone's gauges and the story's stats, in as much detail as fits."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.events import Record
from engine.core.text import one_line
from engine.story.contract.requests import Gauge
from engine.story.play import Play
from engine.story.stats import full_reading
from engine.story.status import gauges
from engine.ui.terminal.palette import ACCENT, HARM, PROSE, QUIET, STRONG
from engine.ui.terminal.styled import Line, cells, clipped, padded

_MOST_PIPS = 10
_BAR = 5
_METER = "▁▃▅▇"
_ALARMING = 0.4
_TITLES = {"brother", "captain", "dame", "doctor", "father", "lady", "lord", "miss", "mrs", "sir"}
# How much to say of a character: the cells for the name, and how a gauge is drawn.
_ROOMY = ((30, "full"), (12, "full"), (12, "brief"))
_TIGHT = ((8, "brief"), (8, "tight"), (4, "tight"), (3, "tight"))
# The rows that may be used, and what is tried in them. The first that fits is drawn.
_LAYOUTS = ((1, _ROOMY), (2, _ROOMY), (3, _ROOMY + _TIGHT), (6, _TIGHT))
# For the stats: the rows, the cells for a name or a value, and whether whole bars are drawn.
_STAT_LAYOUTS = ((1, 30, True), (2, 30, True), (2, 30, False), (3, 14, False), (3, 8, False))


class Standing(NamedTuple):
    name: str
    fate: str
    gauges: Sequence[Gauge]


def standings(play: Play) -> list[Standing]:
    return [Standing(m.name, m.fate, gauges(play, m)) for m in play.state.members]


def status_lines(party: Sequence[Standing], width: int, stats: Sequence[Record] = ()) -> list[Line]:
    return _party_lines(party, width) + stat_lines(stats, width)


def stat_lines(stats: Sequence[Record], width: int) -> list[Line]:
    """Those for which there is no room at all are counted."""
    for depth, most, has_bars in _STAT_LAYOUTS:
        entries = [_stat(stat, most, has_bars) for stat in stats]
        rows = _packed(entries, width)
        if len(rows) <= depth and all(cells(row) <= width for row in rows):
            return rows
    # No row holds more entries than it has cells.
    kept = min(len(entries), depth * width)
    while len(rows) > depth:
        kept -= 1
        rows = _packed([*entries[:kept], [(QUIET, f"+{len(entries) - kept} more")]], width)
    return [clipped(row, width) for row in rows]


def _packed(entries: list[Line], width: int) -> list[Line]:
    rows: list[Line] = []
    for entry in entries:
        if rows and cells(rows[-1]) + 3 + cells(entry) <= width:
            rows[-1] += [(PROSE, "   "), *entry]
        else:
            rows.append([(PROSE, "  "), *entry])
    return rows


def _stat(stat: Record, most: int, has_bar: bool) -> Line:
    name = clipped([(PROSE, one_line(stat["name"]))], most)
    reading = [(f"{STRONG} {ACCENT}", one_line(full_reading(stat, "/")))]
    if type(stat["value"]) is not int:
        return [*name, (PROSE, ": "), *clipped(reading, most)]
    line = [*name, (PROSE, " "), *reading]
    if not {"min", "max"} <= stat.keys() or (size := stat["max"] - stat["min"]) <= 0:
        return line
    return line + _bar(stat["value"] - stat["min"], size, ACCENT, "pips" if has_bar else "meter")


def _party_lines(party: Sequence[Standing], width: int) -> list[Line]:
    """One line if it will go, let into a rule. Otherwise columns under the rule."""
    if not party:
        return []
    for depth, details in _LAYOUTS:
        for name_cells, form in details:
            names = _names(party, name_cells)
            if depth > 1:
                names = [padded(name, max(map(cells, names))) for name in names]
            entries = [_entry(one, name, form) for one, name in zip(party, names, strict=True)]
            if depth == 1:
                line = [p for entry in entries for p in ((QUIET, "─ "), *entry, (PROSE, " "))]
                if cells(line) <= width:
                    return [[*line, (QUIET, "─" * (width - cells(line)))]]
            elif (across := (width + 2) // (max(map(cells, entries)) + 2)) * depth >= len(party):
                return _columns(entries, across, width)
    return _columns(entries, 1, width)


def _columns(entries: list[Line], across: int, width: int) -> list[Line]:
    depth = -(-len(entries) // across)
    across = -(-len(entries) // depth)
    lines: list[Line] = [[(QUIET, "─" * width)]]
    for start in range(0, len(entries), across):
        *others, last = entries[start : start + across]
        row = [piece for entry in others for piece in padded(entry, (width + 2) // across)]
        lines.append(clipped(row + last, width))
    return lines


def _names(party: Sequence[Standing], most: int) -> list[Line]:
    """Whole names, or else the first word of each that is neither a title nor anyone else's."""
    names = [one_line(one.name) for one in party]
    if any(cells([(PROSE, name)]) > most for name in names):
        words = [name.split() for name in names]
        for at, own in enumerate(words):
            shared = {word for other in words if other is not own for word in other}
            telling = (w for w in own if w not in shared and not _is_title(w))
            names[at] = next(telling, names[at])
    return [clipped([(STRONG, name)], most) for name in names]


def _is_title(word: str) -> bool:
    return word.endswith(".") or word.lower() in _TITLES or word in ("Dr", "Mr", "Ms", "The")


def _entry(one: Standing, name: Line, form: str) -> Line:
    gap = (PROSE, " " if form == "tight" else "  ")
    if one.fate:
        return [*name, gap, (HARM, one_line(one.fate))]
    return [*name, *(piece for gauge in one.gauges for piece in (gap, *_gauge(gauge, form)))]


def _gauge(gauge: Gauge, form: str) -> Line:
    colour = HARM if gauge.danger >= _ALARMING else ACCENT
    reading = (f"{STRONG} {colour}", gauge.short)
    # A word such as "Scared" says all that there is to say.
    if gauge.short.isalpha():
        return [(PROSE, f"{gauge.name} "), reading] if form == "full" else [reading]
    words = gauge.name.split()
    stem = gauge.name if len(gauge.name) <= 4 else gauge.name[:3]
    brief = "".join(word[0] for word in words).upper() if words[1:] else stem
    label = {"full": f"{gauge.name} ", "brief": f"{brief} ", "tight": gauge.name[:1]}[form]
    line: Line = [(PROSE, label), reading]
    # Where the reading is itself so many out of so many, the bar is only a picture of it.
    is_pool = "/" in gauge.short
    if gauge.size <= 0 or (is_pool and form != "full"):
        return line
    shape = "meter" if form == "tight" else "blocks" if is_pool else "pips"
    return line + _bar(gauge.filled, gauge.size, colour, shape)


def _bar(filled: int, size: int, colour: str, shape: str) -> Line:
    filled = min(max(filled, 0), size)
    # Rounded up, so that a bar is empty only when its gauge is.
    if shape == "meter":
        return [(colour, _METER[-(-filled * (len(_METER) - 1) // size)])]
    if shape == "blocks" or size > _MOST_PIPS:
        full = "█" * -(-filled * _BAR // size)
        return [(colour, f" {full}"), (QUIET, "░" * (_BAR - len(full)))]
    return [(colour, f" {'●' * filled}"), (QUIET, "○" * (size - filled))]
