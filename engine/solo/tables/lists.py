"""Text with one entry on each line."""

import re
from contextlib import suppress

from engine.core.dice.notation import BadDice
from engine.core.text import one_line
from engine.solo.tables.grids import Line, ReadCell, grid_table
from engine.solo.tables.model import Table
from engine.solo.tables.pasted import GUESSED, could_head, pasted_tables, unwrapped
from engine.solo.tables.ranges import dice_in, names_roll, read_dice
from engine.solo.tables.vetting import Report, quoted
from engine.solo.tables.weights import are_cards, are_weights, cards_in

_MARKER = re.compile(r"^(?:[-*+•]|[0-9]{1,6}[.)])\s+")
_PERCENT = r"([0-9][0-9.,]{0,9} ?%)"
_PERCENT_FIRST = re.compile(rf"{_PERCENT}[ :–—-]++(.+)")
_PERCENT_LAST = re.compile(rf"(.{{0,500}}?[^ :,–—-])[ :,–—-]++\(?{_PERCENT}\)?")


def list_tables(stem: str, text: str, read: ReadCell, report: Report) -> list[Table]:
    report.count(text.count("\n"))
    every = (Line(at, [" ".join(one_line(x).split())]) for at, x in enumerate(text.split("\n"), 1))
    lines = [line for line in every if line.cell(0) and not line.cell(0).startswith("```")]
    entries = [line for line in lines if not re.match("#+ ", line.cell(0))]
    table, overrides = Table(stem, []), report.overrides
    if overrides.lines:
        return [grid_table(table, [], entries[bool(overrides.header) :], read, report)]
    if rows := _with_chances(entries, report):
        if len(rows) < len(entries):
            report.note(table, entries[0].number, GUESSED)
        return [grid_table(table, [], rows, read, report)]
    return pasted_tables(stem, lines, read, report) or [_list(table, entries, read, report)]


def _list(table: Table, entries: list[Line], read: ReadCell, report: Report) -> Table:
    """Bullets and numbering are not part of an entry."""
    texts, overruled = [line.cell(0) for line in entries], report.overrides.header
    above = _above_list(texts) if overruled is None else int(overruled)
    if above and overruled is None:
        message = f"{quoted(texts[above - 1])} was read as a header"
        report.note(table, entries[0].number, f"{message}; give --no-header if it is an entry")
    rows = [Line(x.number, [_MARKER.sub("", x.cell(0))]) for x in entries[above:]]
    return grid_table(
        table, [dice_in(texts[above - 1])] if above and rows else [], rows, read, report
    )


def _above_list(texts: list[str]) -> int:
    """How many lines are a title or a header. "1d6 rats" is one only over six entries."""
    for at, text in enumerate(texts[: min(2, len(texts) - 1)]):
        if names_roll(text) or (could_head(text) and _fits(text, len(texts) - at - 1)):
            return at + 1
    marked = [bool(_MARKER.match(text)) for text in texts]
    return int(len(texts) > 1 and (texts[0].endswith(":") or (not marked[0] and all(marked[1:]))))


def _fits(heading: str, entries: int) -> bool:
    with suppress(BadDice):
        return bool((dice := read_dice(heading)) and len(dice.totals() or ()) == entries)
    return False


def _with_chances(entries: list[Line], report: Report) -> list[Line]:
    """The rows, if they have a percentage at one end, or start with the cards of a deck."""
    for split in (_percent_first, _percent_last, _card_first):
        if not any(split(line.cell(0).lstrip("-*+• ")) for line in entries[:4]):
            continue
        rows: list[Line] = []
        for line in entries:
            if cells := split(line.cell(0).lstrip("-*+• ")):
                rows.append(Line(line.number, cells))
            elif rows:
                rows[-1].cells.append(line.cell(0))
        labels = [row.cell(0) for row in rows]
        deck = are_cards(labels) and sum(map(cards_in, labels)) in (52, 54)
        shares = report.overrides.weights and are_weights("", labels)
        # A percentage that ends a row would come after its wrapped lines, not before them.
        wraps = split is not _percent_last or all(len(row.cells) == 2 for row in rows)
        if (deck or shares) and wraps and len(labels) * 2 > max(len(entries), 2):
            return [Line(row.number, [row.cell(0), unwrapped(row.cells[1:])]) for row in rows]
    return []


def _percent_first(text: str) -> list[str]:
    return list(found.groups()) if (found := _PERCENT_FIRST.fullmatch(text)) else []


def _percent_last(text: str) -> list[str]:
    found = "%" in text[-2:] and _PERCENT_LAST.fullmatch(text)
    return [found[2], found[1]] if found else []


def _card_first(text: str) -> list[str]:
    word, _, rest = text.partition(" ")
    return [word, rest.lstrip("-–—: ")] if not word.islower() and cards_in(word) else []
