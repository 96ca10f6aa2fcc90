"""`horrorcraft replay`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.cli.flags import output_flags, save_argument
from engine.cli.streams import complain, write_document

if TYPE_CHECKING:
    from engine.session.saves.history import History


def arguments(parser: ArgumentParser) -> None:
    save_argument(parser)
    parser.add_argument(
        "--verify", action="store_true", help="give the answers again, and name any difference"
    )
    parser.add_argument(
        "--format",
        choices=("text", "markdown", "lonelog", "html", "json"),
        help="write a journal; with -o, the file's name suggests the format",
    )
    output_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.cli.output import deliver
    from engine.cli.reopening import with_previous_copy
    from engine.core.faults import FileFault
    from engine.session.journals import journal
    from engine.session.profile.home import find_save
    from engine.session.profile.settings import read_settings
    from engine.session.saves.reader import read_save
    from engine.session.writing import Kind
    from engine.ui.front import at_terminal

    format = arguments.format or (arguments.output and _format_of(arguments.output))
    path = find_save(arguments.saved)
    try:
        history = read_save(path)
    except FileFault as error:
        raise with_previous_copy(path, error) from None
    if arguments.verify:
        # Standard output is the journal's, if there is to be one.
        (complain if format else print)(_verified(history, str(path)))
        if not format:
            return 0
    if format or not at_terminal():
        # A journal that is kept has the author's full text. One that is being read has veils.
        watched = not arguments.output and (sys.stdout.isatty() or not format)
        text = journal(read_settings().watched(history) if watched else history, format or "text")
        deliver(text, arguments.output, Kind.JOURNAL, arguments.overwrite)
        return 0
    return _watch(history, str(path))


def _format_of(output: Path) -> str:
    from engine.core.faults import WrongCall
    from engine.core.text import listed
    from engine.session.journals import SUFFIXES

    fitting = [name for name, suffix in SUFFIXES.items() if output.name.lower().endswith(suffix)]
    if not fitting:
        raise WrongCall(f"end '{output}' in {listed(SUFFIXES.values(), 'or')}, or give --format")
    return max(fitting, key=lambda name: len(SUFFIXES[name]))


def _verified(history: "History", file: str) -> str:
    from engine.core.faults import Fault, FileFault
    from engine.core.text import counted
    from engine.session.opening import saved_adventure
    from engine.session.saves.verify import first_difference

    if difference := first_difference(history, saved_adventure(history, file)):
        raise FileFault(Fault(f"the game goes differently {difference}", file, code="differs"))
    answers = len(history.turns) - 1
    if not history.edited_at:
        return f"Verified: the game is the same after {counted(answers, 'answer')}."
    edit = f"the adventure or the game was edited at answer {history.edited_at - 1}"
    if since := len(history.turns) - history.edited_at:
        return f"Verified only the last {counted(since, 'answer')} of {answers}: {edit}."
    return f"Nothing could be verified: {edit}, and there has been no answer since."


def _write(history: "History", format: str) -> None:
    from engine.session.journals import journal

    write_document(journal(history, format))


def _watch(history: "History", file: str) -> int:
    from engine.cli.launch import keeper_for, sit_down
    from engine.cli.resume import no_flags
    from engine.session.profile.settings import read_settings
    from engine.session.views import notice
    from engine.ui.front import Front, open_front
    from engine.ui.sitting import Sitting

    settings = read_settings()
    # Someone who plays in plain lines, perhaps with a screen reader, reads the text journal.
    if type(open_front(settings, plain=False)) is Front:
        _write(settings.watched(history), "text")
        return 0
    from engine.ui.replay.viewer import Viewer

    game = Viewer(history, file, settings).watch()
    if game is None:
        return 0
    usual = no_flags()
    sitting = Sitting(game, keeper_for(game, usual))
    text = f"Taken over after answer {len(game.turns) - 1}, as a new game."
    return sit_down(sitting, [notice(text), *game.turns[-1].events], usual)
