"""The `horrorcraft` command. A command's module is imported only when it is run."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from engine import __version__
from engine.cli.streams import complain, drop_what_cannot_be_written, prepare_streams

# Each has a module with `arguments(parser)` and `run(arguments) -> int`. At the top of those
# modules nothing of the engine but engine.cli is imported, so that --help stays quick.
COMMANDS = {
    "list": ("listing", "list the bundled adventures"),
    "play": ("play", "play an adventure"),
    "freeplay": ("freeplay", "play with no script: your story, an oracle and the rules"),
    "resume": ("resume", "go on with a saved game"),
    "saves": ("saves", "list the saved games"),
    "character": ("character", "build a character, or take one from a saved game"),
    "replay": ("replay", "watch a saved game, verify it, or write its journal"),
    "new": ("new", "start an adventure of your own"),
    "schema": ("schema", "write the JSON Schema of adventure files, for editors"),
    "check": ("check", "find the faults in an adventure"),
    "playtest": ("playtest", "play many games, and report on the balance"),
    "map": ("map", "draw which scenes lead to which"),
    "odds": ("odds", "work out the exact odds of a roll"),
    "completion": ("completion", "write a completion script for your shell"),
    "roll": ("roll", "roll dice"),
    "table": ("table", "roll on a random table"),
    "premise": ("premise", "roll the premise of a one-shot"),
    "import": ("importing", "turn a Twine story into an adventure"),
}
_TRACEBACK = "HORRORCRAFT_TRACEBACK"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from engine.core.text import harmless

        super().error(harmless(message))


def build_parser(only: str | None = None) -> argparse.ArgumentParser:
    """With `only`, no other command's module is imported."""
    parser = _Parser(
        prog="horrorcraft",
        description="A terminal engine for solo tabletop one-shots. With no command, a menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"horrorcraft {__version__}")
    parser.add_argument(
        "--plain", action="store_true", dest="plain_menu", help="the menu in plain lines"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        if only in COMMANDS and name != only:
            continue
        # A shortened flag that worked today could be made ambiguous by a new one.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if only in (None, name):
            module = import_module(f"engine.cli.{module_name}")
            module.arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    prepare_streams()
    try:
        parser = build_parser(words[0] if words else "")
        try:
            status = _run(parser, parser.parse_args(words))
        except SystemExit as leaving:
            # --help has written something, which may yet fail.
            if not leaving.code:
                sys.stdout.flush()
            raise
        sys.stdout.flush()
        return status
    except KeyboardInterrupt as stop:
        return 128 + int(getattr(stop, "number", 2))
    except BrokenPipeError:
        # The reader has all it wants.
        return 0
    except OSError as error:
        from engine.core.files import reason

        trouble = f"{error.filename or 'horrorcraft'}: {reason(error)}"
    except MemoryError:
        trouble = "horrorcraft: there is not enough memory for this"
    except Exception as error:
        if os.environ.get(_TRACEBACK):
            raise
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        trouble = f"horrorcraft: internal error ({cause}); set {_TRACEBACK}=1 to see where"
    finally:
        drop_what_cannot_be_written()
    complain(trouble)
    drop_what_cannot_be_written()
    return 1


def _run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    from engine.core.faults import FileFault, HorrorcraftError
    from engine.ui.signals import stop_like_ctrl_c

    stop_like_ctrl_c()
    try:
        if arguments.command is None:
            from engine.cli import menu

            return menu.run(arguments)
        if arguments.plain_menu:
            parser.error(f"put --plain after '{arguments.command}'")
        status: int = arguments.run(arguments)
    except FileFault as error:
        complain(str(error))
        return 1
    except HorrorcraftError as error:
        complain(f"horrorcraft: {error}")
        return 2
    return status
