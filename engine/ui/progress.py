"""A progress bar on standard error, for a person at a terminal and nobody else."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. The bar is wiped at the end."""
    shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    began = monotonic()
    due, drawn = began, 0

    def draw(line: str) -> None:
        with suppress(OSError):
            print(line, end="", file=sys.stderr, flush=True)

    def advance(done: int) -> None:
        nonlocal due, drawn
        if not shown or not done or (now := monotonic()) < due:
            return
        due = now + _REDRAW_SECONDS
        width = shutil.get_terminal_size().columns - 1
        words = f"{done:,} of {total:,} {things}, {(now - began) * (total / done - 1):.0f} s left"
        cells = min(30, width // 4)
        line = f"[{'#' * (cells * done // total):{cells}}] {words}"[:width]
        draw(f"\r{line:{min(drawn, width)}}")
        drawn = max(drawn, len(line))

    try:
        yield advance
    finally:
        if drawn:
            draw(f"\r{'':{drawn}}\r")
