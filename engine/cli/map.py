"""`horrorcraft map`"""

from argparse import Namespace

from engine.authoring.maps.graph import graph_of
from engine.authoring.maps.notations import dot, mermaid
from engine.cli.arguments import MAP_FORMATS
from engine.cli.output import deliver
from engine.cli.streams import complain, warn
from engine.core.faults import WrongCall
from engine.session.shelf import load_adventure
from engine.session.writing import Kind
from engine.ui.pages.maps import map_page, svg_file

_BY_SUFFIX = {".mmd": "mermaid", ".gv": "dot", ".htm": "html"} | {f".{f}": f for f in MAP_FORMATS}
# Mermaid's defaults for maxTextSize and maxEdges.
_MERMAID_LIMITS = {"characters": 50_000, "arrows": 500}


def run(arguments: Namespace) -> None:
    path = arguments.output
    format = arguments.format or (_BY_SUFFIX.get(path.suffix.lower()) if path else "mermaid")
    if format is None:
        raise WrongCall(f"end '{path}' in .mmd, .dot, .svg or .html, or give --format")
    adventure = load_adventure(arguments.adventure)
    warn(adventure.warnings)
    graph = graph_of(adventure)
    drawings = {"mermaid": mermaid, "dot": dot, "svg": svg_file}
    text = map_page(graph, adventure) if format == "html" else drawings[format](graph)
    if format == "mermaid":
        _warn_of_mermaids_limits(text, len(graph.ways))
    deliver(text, path, Kind.MAP, arguments.overwrite)


def _warn_of_mermaids_limits(text: str, arrows: int) -> None:
    # JavaScript measures a string in UTF-16 units.
    sizes = {"characters": len(text.encode("utf-16-le", "replace")) // 2, "arrows": arrows}
    for unit, most in _MERMAID_LIMITS.items():
        if sizes[unit] > most:
            complain(
                f"horrorcraft: warning: Mermaid refuses over {most:,} {unit}, and this map has "
                f"{sizes[unit]:,}; use --format html, svg or dot"
            )
