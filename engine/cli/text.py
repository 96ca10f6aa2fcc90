"""`horrorcraft text`"""

from argparse import Namespace
from pathlib import Path

from engine.authoring.manuscript.manuscript import manuscript_of
from engine.authoring.manuscript.markdown import is_untouched, markdown
from engine.cli.output import deliver
from engine.cli.streams import warn
from engine.session.shelf import load_adventure
from engine.session.writing import Kind, kind_of


def run(arguments: Namespace) -> None:
    adventure, path = load_adventure(arguments.adventure), arguments.output
    warn(adventure.warnings)
    replaces = Kind.TEXT if path and _has_nothing_to_lose(path) else None
    deliver(markdown(manuscript_of(adventure)), path, replaces, arguments.overwrite)


def _has_nothing_to_lose(path: Path) -> bool:
    """A proofreader may have written in an earlier copy."""
    return kind_of(path) is Kind.TEXT and is_untouched(path.read_text("utf-8-sig", "replace"))
