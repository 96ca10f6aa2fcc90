"""`horrorcraft lsp`"""

import gc
import os
import sys
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

import engine
from engine.cli.streams import at_terminal, for_shell
from engine.core.faults import WrongCall


def run(arguments: Namespace) -> None:
    if not find_spec("pygls"):
        raise WrongCall(f"the language server needs the 'editor' extra. {_how_to_install()}")
    from engine.authoring.editor.server import serve

    if at_terminal():
        raise WrongCall("an editor starts this command for you; docs/editor.md has the set-up")
    # Whatever a rule package prints goes to the editor's log, and not among the messages.
    outgoing = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Each check makes a whole model, and frequent collecting would only delay it.
    gc.freeze()
    gc.set_threshold(100_000)
    serve(sys.stdin.buffer, outgoing)


def _how_to_install() -> str:
    project, pip = (
        Path(engine.__file__).parent.parent,
        f"{for_shell(sys.executable)} -m pip install",
    )
    if (project / "pyproject.toml").is_file():
        return f"Install it with: {pip} -e {for_shell(f'{project}[editor]')}"
    return f"In the project's folder, install it with: {pip} {for_shell('.[editor]')}"
