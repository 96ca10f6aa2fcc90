"""Finding the tables and lists in a Markdown note, and their ids.

One pass over the lines sorts them into blocks and prose. A Markdown library would not do: it has
no `^id` lines, and would cut a cell at the bar in `[[Note#^id]]|Job`, which people leave unescaped.
"""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import define

from engine.core.text import one_line, slug
from engine.solo.tables.dice import names_roll
from engine.solo.tables.grid import SourceLine
from engine.solo.tables.model import CELLS_IN_A_ROW, TableFile

_RULE_CELL = re.compile(r":?-+:?")
_CELL = re.compile(r"(?:\\.|`dice[^`]{0,300}+`|\[\[[^\[\]]*+\]\]|[^|])*+")
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,6}[.)]) +(?:\[[ xX]\] )?(.+)")
_RUNS_ON = re.compile(r"[^#|=_*-][^|]*+")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]++)$")
ROLL = re.compile(r"`dice(?:[-+]|-mod)?:([^`]*+)`")


@define
class Block:
    line: int
    # The heading above it, if it is the first thing under that heading.
    heading: str
    header: list[str]
    lines: list[SourceLine]
    id: str = ""


def has_table(text: str) -> bool:
    return any(
        "-|" in line.replace(" ", "") and _is_rule(line) for line in text.split("\n", 500)[:500]
    )


def named_blocks(stem: str, text: str, file: TableFile) -> list[Block]:
    file.count(text.count("\n") + text.count("|") // CELLS_IN_A_ROW)
    blocks, prose = _blocks(text)
    # Among tables, a list is only prose unless it has an id.
    if any(block.header for block in blocks):
        prose += (x for block in blocks if not (block.header or block.id) for x in block.lines)
        prose.sort()
        blocks = [block for block in blocks if block.header or block.id]
    # Prose with rolls in it is a table of one row. Beside a lone table, it only rolls on that.
    if len(blocks) != 1 and any(ROLL.search(line.text) for line in prose):
        whole = SourceLine(prose[0].number, [" ".join(line.text for line in prose)])
        blocks.append(Block(whole.number, "", [], [whole]))
    taken = Counter(block.id for block in blocks)
    for block in blocks:
        if not block.id:
            column = next((name for name in block.header if not names_roll(name)), "")
            block.id = slug(block.heading) or slug(column) or stem
            taken[block.id] += 1
            block.id += f"-{taken[block.id]}" if taken[block.id] > 1 else ""
    return blocks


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


def _blocks(text: str) -> tuple[list[Block], list[SourceLine]]:
    """The tables and lists, and the lines of prose."""
    blocks: list[Block] = []
    prose: list[SourceLine] = []
    heading = previous = ""
    # The block that a row would join, and the one that an id would name.
    current: Block | None = None
    latest: Block | None = None
    for number, line in _prose_lines(text):
        named = _BLOCK_ID.search(line)
        line = line[: named.start()].strip() if named else line
        if "|" in previous and not (current and current.header) and _is_rule(line):
            latest = current = Block(number - 1, heading, _cells(previous), [])
            blocks.append(current)
            if prose and prose[-1].number == current.line:
                prose.pop()
            heading = ""
        elif current and current.header and "|" in line:
            if any(cells := _cells(line)):
                current.lines.append(SourceLine(number, cells))
        elif bullet := _BULLET.fullmatch(line):
            if not latest or latest.header or latest.id:
                blocks.append(latest := Block(number, heading, [], []))
            latest.lines.append(SourceLine(number, [bullet[1]]))
            current = latest
        elif current and not (current.header or current.id) and _RUNS_ON.fullmatch(line):
            # An entry of a list may run on over several lines.
            current.lines[-1].cells.append(line)
        else:
            current, latest = None, None if line else latest
            if re.match("#+ ", line):
                heading = line.strip("# ")
            elif line.strip("-=_*"):
                prose.append(SourceLine(number, [line]))
        if named and latest and not latest.id:
            latest.id = named[1]
        previous = line
    for block in (block for block in blocks if not block.header):
        block.lines = [SourceLine(line.number, [" ".join(line.cells)]) for line in block.lines]
    return blocks, prose


def _is_rule(line: str) -> bool:
    cells = line.strip().strip("|").split("|")
    return "|" in line and all(_RULE_CELL.fullmatch(cell.strip()) for cell in cells)


def _cells(line: str) -> list[str]:
    cells, at = [], int(line.startswith("|"))
    while at < len(line) and (cell := _CELL.match(line, at)):
        cells.append(cell[0].replace("\\|", "|").strip())
        at = cell.end() + 1
    return cells or [""]
