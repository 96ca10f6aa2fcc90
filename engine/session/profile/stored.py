"""What the player's small TOML files have in common."""

from pathlib import Path
from typing import Any

from engine.adventure.source.files import Sources
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault, KeyPath, Problem
from engine.core.files import read_text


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
