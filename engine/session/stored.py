"""What the player's small TOML files have in common."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.adventure.reader import Problem
from engine.adventure.sources import Sources
from engine.adventure.toml import parse_toml
from engine.core.faults import Fault, FileFault, KeyPath
from engine.core.files import read_text, reason


def fault_at(path: KeyPath, message: str, text: str, file: str) -> Fault:
    return Sources({file: text}).locate(Problem(path, message, at_key=True))


def read_stored(path: Path, latest: int) -> tuple[dict[str, Any], str]:
    """The file's table, and its text for placing faults. Raises FileFault."""
    text = read_text(path, [])
    return parse_stored(text, str(path), latest), text


def parse_stored(text: str, file: str, latest: int) -> dict[str, Any]:
    """People write these files too, so one with no `format` is taken for the first."""
    table = parse_toml(text, file)
    number = table.pop("format", 1)
    if type(number) is not int or number < 1:
        message = f"'format' is a whole number, without quotes: format = {latest}"
        raise FileFault(fault_at(("format",), message, text, file))
    if number > latest:
        message = f"format {number} needs a newer Horrorcraft; this one reads {latest}"
        raise FileFault(fault_at(("format",), message, text, file))
    return table


def write_whole(path: Path, text: str) -> None:
    """At every moment the file is either the old one or the new."""
    real = real_path(path)
    temporary = real.parent / f".{real.name}.{os.getpid()}.tmp"
    try:
        if os.path.exists(real) and not os.path.isfile(real):
            raise FileFault(Fault("cannot be written: it is not a plain file", str(path)))
        real.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, real)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise FileFault(Fault(f"cannot be written: {reason(error)}", str(path))) from None


def real_path(path: str | Path) -> Path:
    """With links followed. Path.resolve() would raise on a link that leads to itself."""
    return Path(os.path.realpath(path))
