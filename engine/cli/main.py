"""The `horrorcraft` command. A command's module is imported only when it is run."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from engine.cli.arguments import build_parser
from engine.cli.streams import complain, drop_what_cannot_be_written, prepare_streams
from engine.ui.signals import stop_like_ctrl_c

_TRACEBACK = "HORRORCRAFT_TRACEBACK"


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
        return 128 + int(stop.args[0] if stop.args else signal.SIGINT)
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
    if arguments.command and arguments.plain_menu:
        parser.error(f"put --plain after '{arguments.command}'")
    if arguments.command == "play":
        # Start-up makes many objects and frees few, so frequent collecting would only delay it.
        gc.set_threshold(200_000)
    # Put off, as --help loads none of the engine.
    from engine.core.dice.chance import fresh_seed
    from engine.core.faults import FileFault, HorrorcraftError, PlayerLeft

    stop_like_ctrl_c()
    arguments.is_any_seed = getattr(arguments, "seed", 0) is None
    if arguments.is_any_seed:
        arguments.seed = fresh_seed()
    module, _, function = arguments.runs_by.partition(".")
    command = getattr(import_module(f"engine.cli.{module}"), function or "run")
    try:
        return command(arguments) or 0
    except PlayerLeft:
        return 0
    except FileFault as error:
        complain(str(error))
        return 1
    except HorrorcraftError as error:
        complain(f"horrorcraft: {error}")
        return 2
