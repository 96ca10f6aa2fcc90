"""`horrorcraft completion`"""

from argparse import Namespace

import shtab

from engine.cli.arguments import build_parser
from engine.session.shelf import bundled

# shtab has bash quote what a function offers only if the function's name has "_file" in it.
# Its own function for files splits a name at its spaces, in all but the latest releases.
_BASH = """\
_horrorcraft_files() {{ compgen -f -- "$1"; }}
_horrorcraft_files_and_adventures() {{ compgen -W "{names}" -f -- "$1"; }}"""


def run(arguments: Namespace) -> None:
    names = " ".join(bundled())
    adventure = {
        "bash": "_horrorcraft_files_and_adventures",
        "zsh": f"{{compadd {names}; _files}}",
        "tcsh": shtab.FILE["tcsh"],
    }
    bash = _BASH.format(names=names)
    parser = build_parser()
    # argparse has no public way to go through the arguments of its subcommands.
    commands = next(
        action.choices for action in parser._actions if isinstance(action.choices, dict)
    )
    for command in commands.values():
        for action in command._actions:
            if action.dest == "adventure":
                action.complete = adventure
            elif action.metavar in ("FILE", "SAVE", "STORY", "WHO"):
                action.complete = {**shtab.FILE, "bash": "_horrorcraft_files"}
    print(
        shtab.complete(parser, arguments.shell, preamble=bash if arguments.shell == "bash" else "")
    )
