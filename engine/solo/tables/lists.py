"""Plain text: lines with a percentage or a card each, a pasted table, or else a list."""

import re

from engine.core.text import one_line
from engine.solo.tables.dice import could_head, dice_in, names_roll, totals_under
from engine.solo.tables.grid import Grid, GridReader, SourceLine
from engine.solo.tables.halves import unfolded
from engine.solo.tables.model import RandomTable, ReadCell, TableFile, quoted
from engine.solo.tables.numbers import are_cards, are_weights, cards_in
from engine.solo.tables.pasted import GUESSED, pasted_tables, unwrapped

_MARKER = re.compile(r"^(?:[-*+•]|[0-9]{1,6}[.)])\s+")
_DECK = 54
_PERCENT = r"([0-9][0-9.,]{0,9} ?%)"
_PERCENT_FIRST = re.compile(rf"{_PERCENT}[ :–—-]++(.+)")
_PERCENT_LAST = re.compile(rf"(.{{0,500}}?[^ :,–—-])[ :,–—-]++\(?{_PERCENT}\)?")


def list_tables(text: str, read: ReadCell, file: TableFile) -> list[RandomTable]:
    file.count(text.count("\n"))
    source = text.split("\n")
    every = (SourceLine(at, [" ".join(one_line(x).split())]) for at, x in enumerate(source, 1))
    lines = [line for line in every if line.text and not line.text.startswith("```")]
    entries = [line for line in lines if not re.match("#+ ", line.text)]
    if file.overrides.lines:
        grid = Grid([], entries[bool(file.overrides.header) :])
    elif rows := _with_chances(entries, file):
        grid = Grid([], rows)
        if len(rows) < len(entries):
            file.note(entries[0].number, GUESSED)
    elif tables := pasted_tables(unfolded(lines, source, file), read, file):
        return tables
    else:
        grid = _list(entries, file)
    return [GridReader(RandomTable(file.stem), file, read).read(grid)]


def _list(entries: list[SourceLine], file: TableFile) -> Grid:
    """Bullets and numbering are not part of an entry."""
    texts, told = [line.text for line in entries], file.overrides.header
    above = _above_list(texts) if told is None else int(told)
    if above and told is None:
        message = f"{quoted(texts[above - 1])} was read as a header"
        file.note(entries[0].number, f"{message}; give --no-header if it is an entry")
    rows = [SourceLine(line.number, [_MARKER.sub("", line.text)]) for line in entries[above:]]
    return Grid([dice_in(texts[above - 1])] if above and rows else [], rows)


def _above_list(texts: list[str]) -> int:
    """How many lines are a title or a header. "1d6 rats" is one only over six entries."""
    for at, text in enumerate(texts[: min(2, len(texts) - 1)]):
        if names_roll(text) or (
            could_head(text) and len(totals_under(text)) == len(texts) - at - 1
        ):
            return at + 1
    marked = [bool(_MARKER.match(text)) for text in texts]
    return int(len(texts) > 1 and (texts[0].endswith(":") or (not marked[0] and all(marked[1:]))))


def _with_chances(entries: list[SourceLine], file: TableFile) -> list[SourceLine]:
    """The rows, if they have a percentage at one end, or start with the cards of a deck."""
    for split in (_percent_first, _percent_last, _card_first):
        # One deck cannot label most of the lines of a long list.
        if split is _card_first and len(entries) > _DECK:
            continue
        if not any(split(line.text.lstrip("-*+• ")) for line in entries[:4]):
            continue
        rows: list[SourceLine] = []
        for line in entries:
            if cells := split(line.text.lstrip("-*+• ")):
                rows.append(SourceLine(line.number, cells))
            elif rows:
                rows[-1].cells.append(line.text)
        labels = [row.text for row in rows]
        deck = are_cards(labels) and sum(map(cards_in, labels)) in (52, _DECK)
        shares = file.overrides.weights and are_weights("", labels)
        # A percentage that ends a row would come after its wrapped lines, not before them.
        wraps = split is not _percent_last or all(len(row.cells) == 2 for row in rows)
        if (deck or shares) and wraps and len(labels) * 2 > max(len(entries), 2):
            return [SourceLine(row.number, [row.text, unwrapped(row.cells[1:])]) for row in rows]
    return []


def _percent_first(text: str) -> list[str]:
    return list(found.groups()) if (found := _PERCENT_FIRST.fullmatch(text)) else []


def _percent_last(text: str) -> list[str]:
    found = "%" in text[-2:] and _PERCENT_LAST.fullmatch(text)
    return [found[2], found[1]] if found else []


def _card_first(text: str) -> list[str]:
    word, _, rest = text.partition(" ")
    return [word, rest.lstrip("-–—: ")] if not word.islower() and cards_in(word) else []
