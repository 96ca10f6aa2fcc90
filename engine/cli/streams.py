"""Writing to standard output and standard error, whatever they are joined to."""

import io
import os
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress

from engine.core.text import harmless


def prepare_streams() -> None:
    """Pipes and files are UTF-8 on every platform. A terminal keeps the encoding that it has."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A terminal that claims to be ASCII only has no locale set.
            own = stream.isatty() and stream.encoding.lower() not in ("ascii", "ansi_x3.4-1968")
            stream.reconfigure(encoding=None if own else "utf-8", errors="replace")


def drop_what_cannot_be_written() -> None:
    """Python would otherwise complain, and change the status, as it flushes on exit."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, KeyboardInterrupt):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    # The terminal may have been closed, which leaves nobody to tell.
    with suppress(OSError):
        print(harmless(message), file=sys.stderr)


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        complain(str(warning))


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def for_shell(word: str) -> str:
    """The word as it must be typed in a command. cmd.exe does not know single quotes."""
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)
