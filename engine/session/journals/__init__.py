"""A game written out for reading. A journal shows what the save recorded, and runs no rules."""

from importlib import import_module

from engine.core.faults import WrongCall
from engine.core.text import listed
from engine.session.saves.history import History

# Each format has a module here with `write(history)`, and a usual ending for its files.
SUFFIXES = {
    "text": ".txt",
    "markdown": ".md",
    "lonelog": ".lonelog.md",
    "html": ".html",
    "json": ".jsonl",
}


def journal(history: History, format: str) -> str:
    if format not in SUFFIXES:
        raise WrongCall(f"'{format}' is not a kind of journal; use {listed(SUFFIXES, 'or')}")
    written: str = import_module(f"{__name__}.as_{format}").write(history)
    return written
