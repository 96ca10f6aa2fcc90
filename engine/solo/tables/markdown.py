"""Markdown tables and lists, with the headers, ids and nested rolls of Obsidian's Dice Roller."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from attrs import define

from engine.core.notation import BadDice, Dice, parse_dice
from engine.core.text import one_line, slug
from engine.solo.tables.grids import CELLS_IN_A_ROW, Line, grid_table
from engine.solo.tables.links import unlinked
from engine.solo.tables.model import Cell, Reference, Table
from engine.solo.tables.ranges import names_roll
from engine.solo.tables.vetting import Report

_RULE_CELL = re.compile(r":?-+:?")
_CELL = re.compile(r"(?:\\.|`dice[^`]{0,300}+`|\[\[[^\[\]]*+\]\]|[^|])*+")
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,6}[.)]) +(?:\[[ xX]\] )?(.+)")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]++)$")
_ROLL = re.compile(r"`dice(?:[-+]|-mod)?:([^`]*+)`")
_NOTE = r"\[\[([^\[\]#^]*+)(?:#?\^|#)([^\[\]|]++)[^\[\]]*+\]\]"
_TARGET = re.compile(rf"([^\[\]]{{0,30}}){_NOTE}(?:\|([^|]*+))?.*")


@define
class _Block:
    line: int
    # The heading above it, if it is the first thing under that heading.
    heading: str
    header: list[str]
    lines: list[Line]
    id: str = ""


def has_table(text: str) -> bool:
    return any(
        "-|" in line.replace(" ", "") and _is_rule(line) for line in text.split("\n", 500)[:500]
    )


def markdown_tables(stem: str, text: str, report: Report) -> list[Table]:
    report.count(text.count("\n") + text.count("|") // CELLS_IN_A_ROW)
    blocks = _blocks(text)
    # Among tables, a list is only prose unless it has an id.
    if any(block.header for block in blocks):
        blocks = [block for block in blocks if block.header or block.id]
    ids: dict[str, str] = {}
    taken = Counter(block.id for block in blocks)
    for block in blocks:
        if not block.id:
            column = next((name for name in block.header if not names_roll(name)), "")
            block.id = slug(block.heading) or slug(column) or stem
            taken[block.id] += 1
            block.id += f"-{taken[block.id]}" if taken[block.id] > 1 else ""
        ids.setdefault(slug(block.id), block.id)
    for block in blocks:
        ids.setdefault(slug(block.heading) or slug(block.id), block.id)
    read = partial(_cell, ids, {"", _own_name(stem, text, ids)}, report)
    return [
        grid_table(Table(block.id, [], line=block.line), block.header, block.lines, read, report)
        for block in blocks
    ]


def _own_name(stem: str, text: str, ids: dict[str, str]) -> str:
    """What the note calls itself in its links, which is not its file's name after a renaming."""
    notes = Counter(_note(note) for note, id in re.findall(_NOTE, text) if slug(id) in ids)
    return stem if stem in notes or not notes else notes.most_common(1)[0][0]


def _note(link: str) -> str:
    return slug(link.rpartition("/")[2].removesuffix(".md"))


def _prose_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without front matter and fenced code, and taken out of any quotation or callout."""
    lines = text.split("\n")
    fence = "---" if lines[0].strip() == "---" and "---" in lines[1:] else ""
    for number, raw in enumerate(lines, 1):
        line = one_line(raw).lstrip("> ").strip()
        if fence:
            fence = "" if number > 1 and line.startswith(fence) else fence
        elif opening := re.match(r"`{3,}+(?!.*`)|~{3,}", line):
            fence = opening[0]
        else:
            yield number, line


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    heading = previous = ""
    # The block that a row would join, and the one that an id would name.
    current: _Block | None = None
    latest: _Block | None = None
    for number, line in _prose_lines(text):
        named = _BLOCK_ID.search(line)
        line = line[: named.start()].strip() if named else line
        if "|" in previous and not (current and current.header) and _is_rule(line):
            latest = current = _Block(number - 1, heading, _cells(previous), [])
            blocks.append(current)
            heading = ""
        elif current and current.header and "|" in line:
            if any(cells := _cells(line)):
                current.lines.append(Line(number, cells))
        elif bullet := _BULLET.fullmatch(line):
            if not latest or latest.header or latest.id:
                blocks.append(latest := _Block(number, heading, [], []))
            latest.lines.append(Line(number, [bullet[1]]))
            current = latest
        else:
            current, latest = None, None if line else latest
            heading = line.strip("# ") if re.match("#+ ", line) else heading
        if named and latest and not latest.id:
            latest.id = named[1]
        previous = line
    return blocks


def _is_rule(line: str) -> bool:
    cells = line.strip().strip("|").split("|")
    return "|" in line and all(_RULE_CELL.fullmatch(cell.strip()) for cell in cells)


def _cells(line: str) -> list[str]:
    cells, at = [], int(line.startswith("|"))
    while at < len(line) and (cell := _CELL.match(line, at)):
        cells.append(cell[0].replace("\\|", "|").strip())
        at = cell.end() + 1
    return cells or [""]


def _cell(ids: dict[str, str], own: set[str], report: Report, text: str) -> Cell:
    parts = _ROLL.split(text)
    report.count(len(parts) // 2)
    pieces = (
        _roll(part.strip(), ids, own) if at % 2 else unlinked(part) for at, part in enumerate(parts)
    )
    return tuple(piece for piece in pieces if piece)


def _roll(written: str, ids: dict[str, str], own: set[str]) -> Dice | Reference:
    target = _TARGET.fullmatch(written)
    try:
        if target is None:
            return parse_dice(written.partition("|")[0])
        # Dice Roller writes three rolls as 3[[...]] or 3d[[...]].
        times = parse_dice(target[1].strip().removesuffix("d") or "1")
    except BadDice:
        return Reference("", unlinked(written).partition("|")[0] or "dice")
    id = ids.get(slug(target[3]), "") if _note(target[2]) in own else ""
    shown = unlinked(written[target.end(1) :]).partition("|")[0]
    column = (target[4] or "").strip().lower()
    return Reference(id, shown, times if times.handfuls else times.constant, column)
