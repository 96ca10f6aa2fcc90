"""`horrorcraft map`"""

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

FORMATS = ("mermaid", "dot", "svg", "html")
_BY_SUFFIX = {".mmd": "mermaid", ".gv": "dot", ".htm": "html"} | {f".{f}": f for f in FORMATS}


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("adventure", help="a file, a folder, or the name of a bundled one")
    parser.add_argument(
        "--format", choices=FORMATS, help="by default, what FILE's name suggests, or mermaid"
    )
    parser.add_argument(
        "-o", "--output", type=output_file, metavar="FILE", help="write here, not to the screen"
    )


def output_file(text: str) -> Path:
    """A file that a tool may replace. A slip must not cost an adventure or a save."""
    if not text or os.path.isdir(text):
        raise ArgumentTypeError(f"'{text}' is not the name of a file")
    if os.path.realpath(text).lower().endswith(".toml"):
        raise ArgumentTypeError(f"'{text}' is named like an adventure or a save; try a .html name")
    return Path(text)


def run(arguments: Namespace) -> int:
    from engine.analysis.maps.graph import graph_of
    from engine.analysis.maps.notations import dot, mermaid
    from engine.cli.main import complain
    from engine.core.faults import WrongCall
    from engine.session.shelf import load_adventure
    from engine.session.stored import write_whole
    from engine.ui.pages.picture import svg_file
    from engine.ui.pages.viewer import map_page

    path = arguments.output
    format = arguments.format or (_BY_SUFFIX.get(path.suffix.lower()) if path else "mermaid")
    if format is None:
        raise WrongCall(f"end '{path}' in .mmd, .dot, .svg or .html, or give --format")
    adventure = load_adventure(arguments.adventure)
    for warning in adventure.warnings:
        complain(str(warning))
    draw = {"mermaid": mermaid, "dot": dot, "svg": svg_file, "html": map_page}[format]
    text = draw(graph_of(adventure))
    if path:
        write_whole(path, text)
        return 0
    # Each of these formats is UTF-8, whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)
    return 0
