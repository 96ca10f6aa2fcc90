"""Progress on standard error, for a person at a terminal and nobody else."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

_REDRAW_SECONDS = 0.1


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that rewrites one line, which is wiped at the end."""
    shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    due, drawn = monotonic(), 0

    def draw(line: str) -> None:
        with suppress(OSError):
            print(line, end="", file=sys.stderr, flush=True)

    def show(line: str) -> None:
        nonlocal due, drawn
        if shown and (now := monotonic()) >= due:
            due, width = now + _REDRAW_SECONDS, shutil.get_terminal_size().columns - 1
            draw(f"\r{line[:width]:{min(drawn, width)}}")
            drawn = max(drawn, len(line[:width]))

    try:
        yield show
    finally:
        if drawn:
            # The terminal may have echoed ^C after it.
            draw(f"\r{'':{min(drawn + 2, shutil.get_terminal_size().columns - 1)}}\r")


@contextmanager
def progress_bar(total: int, things: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done."""
    began, cells = monotonic(), min(30, (shutil.get_terminal_size().columns - 1) // 4)

    def advance(done: int) -> None:
        if done:
            left = f"{(monotonic() - began) * (total / done - 1):.0f} s left"
            show(
                f"[{'#' * (cells * done // total):{cells}}] {done:,} of {total:,} {things}, {left}"
            )

    with status_line() as show:
        yield advance
