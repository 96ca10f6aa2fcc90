"""Where a command's result goes: to standard output, or to a file that it may replace."""

import sys
from pathlib import Path

from engine.cli.streams import at_terminal
from engine.core.faults import Fault, FileFault, FileInTheWay
from engine.core.text import harmless
from engine.session.writing import Kind, vet_target, write_file


def confirm(question: str) -> bool:
    """Only someone at a terminal can say yes."""
    try:
        prompt = harmless(f"{question} [y/N] ")
        return at_terminal() and input(prompt).strip().lower() in ("y", "yes")
    except EOFError:
        return False


def ask_to_replace(error: FileInTheWay, asks: bool = True) -> None:
    """Returns only if the user agrees."""
    if not (asks and confirm(f"{error}. Replace it?")):
        fault = error.faults[0]
        message = f"{fault.message}; name another, or add --overwrite"
        raise FileFault(Fault(message, fault.file, code=fault.code)) from None


def may_overwrite(path: Path, replaces: Kind | None, overwrite: bool, asks: bool = True) -> bool:
    """What to pass to `write_file`. Raises FileFault if the file must not be written."""
    try:
        vet_target(path, replaces, overwrite)
    except FileInTheWay as error:
        ask_to_replace(error, asks)
        return True
    return overwrite


def deliver(text: str, path: Path | None, replaces: Kind | None, overwrite: bool) -> None:
    if path:
        write_file(path, text, replaces, may_overwrite(path, replaces, overwrite))
    else:
        sys.stdout.write(text)
