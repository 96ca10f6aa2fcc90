"""A game written out for reading. A journal shows what the save recorded, and runs no rules."""

import json
from collections.abc import Callable

from engine.adventure.pictures import Picture
from engine.core.faults import WrongCall
from engine.core.text import listed
from engine.session.journals import html, lonelog, markdown, text
from engine.session.saves.history import History


def _json_lines(history: History) -> str:
    return "".join(json.dumps(event) + "\n" for event in history.events())


# Each format's writer, and the usual ending of its files.
_FORMATS: dict[str, tuple[Callable[[History], str], str]] = {
    "text": (text.write, ".txt"),
    "markdown": (markdown.write, ".md"),
    "lonelog": (lonelog.write, ".lonelog.md"),
    "html": (html.write, ".html"),
    "json": (_json_lines, ".jsonl"),
}
SUFFIXES = {format: suffix for format, (_, suffix) in _FORMATS.items()}


def journal(
    history: History, format: str, pictures: Callable[[], dict[str, Picture]] = dict
) -> str:
    """`pictures` finds them by name. It is called only for a format that shows them."""
    if format not in _FORMATS:
        raise WrongCall(f"'{format}' is not a kind of journal; use {listed(_FORMATS, 'or')}")
    return html.write(history, pictures()) if format == "html" else _FORMATS[format][0](history)
