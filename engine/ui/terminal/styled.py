"""Styled lines, measured in a terminal's cells. They are prompt_toolkit's (style, text) pairs."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import wcwidth

from engine.core.text import harmless
from engine.ui.terminal.palette import PROSE

Piece = tuple[str, str]
Line = list[Piece]

_ODD_SPACES = re.compile("[\t\u2028\u2029]")
_ASCII = str.maketrans("─│╭╮╰╯›●○█░▁▃▅▇…↓↑→", "-|++++>#.#._-=#~v^>")


def cells(line: Iterable[Piece]) -> int:
    return sum(wcwidth.width(text) for _, text in line)


def bare(line: Iterable[Piece]) -> str:
    return "".join(text for _, text in line)


def wrapped(pieces: Sequence[Piece], width: int, first: Sequence[Piece] = ()) -> list[Line]:
    """Lines no wider than `width`. `first` leads the first, and the rest are indented to match."""
    pieces = [(style, _ODD_SPACES.sub(" ", harmless(text))) for style, text in pieces]
    text, indent = bare(pieces), cells(first)
    styles = [style for style, words in pieces for _ in words]
    lines: list[Line] = []
    at = 0
    for paragraph in text.split("\n"):
        for row in _rows(paragraph, max(width - indent, 2)):
            at = max(text.find(row, at), at)
            runs = groupby(zip(styles[at : at + len(row)], row, strict=False), lambda c: c[0])
            lead = list(first) if not lines or not first else [(PROSE, " " * indent)]
            lines.append(lead + [(style, "".join(c for _, c in run)) for style, run in runs])
            at += len(row)
    return lines


def _rows(text: str, width: int) -> list[str]:
    if wcwidth.width(text) <= width:
        return [text.rstrip(" ")]
    return wcwidth.wrap(text, width, break_on_hyphens=False) or [""]


def clipped(line: Sequence[Piece], width: int) -> Line:
    if cells(line) <= width:
        return list(line)
    kept: Line = []
    room = width - 1
    for style, text in line:
        if wcwidth.width(text) > room:
            return [*kept, (style, wcwidth.clip(text, 0, max(room, 0)).rstrip() + "…")]
        kept.append((style, text))
        room -= wcwidth.width(text)
    return kept


def padded(line: Sequence[Piece], width: int) -> Line:
    return [*line, (PROSE, " " * (width - cells(line)))]


def joined(lines: Iterable[Line], encoding: str = "utf-8") -> Line:
    """The lines as one piece of formatted text, drawn in ASCII if the encoding needs that."""
    pieces = [piece for line in lines for piece in (*line, (PROSE, "\n"))][:-1]
    if encoding.lower().startswith("utf"):
        return pieces
    return [(style, text.translate(_ASCII)) for style, text in pieces]
