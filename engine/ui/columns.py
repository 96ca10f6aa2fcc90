"""Tables and bars in plain text."""

from collections.abc import Sequence

from engine.core.text import one_line


def columns(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """`sides` has `<` or `>` for each column."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cells_in, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = []
        for cell, width, side in zip(row, widths, sides, strict=True):
            gap = " " * (width - cells_in(cell))
            padded.append(cell + gap if side == "<" else gap + cell)
        lines.append("  ".join(padded).rstrip())
    return lines


def cells_in(text: str) -> int:
    if text.isascii():
        return len(text)
    # wcwidth is slow to import.
    from wcwidth import wcswidth

    return max(int(wcswidth(text)), 0)


def bar(part: float, cells: int) -> str:
    return "#" * round(part * cells)


def rate(chance: float, places: int = 1) -> str:
    """A percentage that never rounds to a certainty unless it is one."""
    least = 10**-places
    if 0 < chance * 100 < least / 2:
        return f"<{least:.{places}f}%"
    if 0 < (1 - chance) * 100 <= least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{chance:.{places}%}"
