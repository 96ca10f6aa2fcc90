"""`horrorcraft replay`"""

import sys
from argparse import Namespace
from pathlib import Path

from engine.cli.launch import is_plain, keeper_for, launch
from engine.cli.output import deliver
from engine.cli.resume import with_previous_copy
from engine.cli.streams import complain
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import counted, listed
from engine.session.journals import SUFFIXES, journal
from engine.session.notices import notice
from engine.session.opening import saved_adventure
from engine.session.origins import find_pictures
from engine.session.profile.home import find_save
from engine.session.profile.settings import Settings, read_settings
from engine.session.revising.verify import first_difference
from engine.session.saves.history import History
from engine.session.saves.reader import read_save
from engine.session.writing import Kind


def run(arguments: Namespace) -> None:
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
            return
    # A journal that is kept has the author's full text. One that is being read has veils.
    watched = not arguments.output and (sys.stdout.isatty() or not format)
    settings = read_settings() if watched else Settings()
    # Someone who plays in plain lines, perhaps with a screen reader, reads the text journal.
    if format or is_plain(settings):
        shown = settings.watched(history) if watched else history
        text = journal(shown, format or "text", lambda: find_pictures(shown))
        deliver(text, arguments.output, Kind.JOURNAL, arguments.overwrite)
        return
    # prompt_toolkit is slow to import.
    from engine.ui.terminal.replay import Viewer

    if (game := Viewer(history, str(path), settings).watch()) is None:
        return
    taken = notice(f"Taken over after answer {len(game.turns) - 1}, as a new game.")
    launch(game, keeper_for(game, arguments), [taken, *game.turns[-1].events], arguments)


def _format_of(output: Path) -> str:
    fitting = [name for name, suffix in SUFFIXES.items() if output.name.lower().endswith(suffix)]
    if not fitting:
        raise WrongCall(f"end '{output}' in {listed(SUFFIXES.values(), 'or')}, or give --format")
    return max(fitting, key=lambda name: len(SUFFIXES[name]))


def _verified(history: History, file: str) -> str:
    if difference := first_difference(history, saved_adventure(history, file)):
        raise FileFault(Fault(f"the game goes differently {difference}", file, code="differs"))
    answers = len(history.turns) - 1
    if not history.edited_at:
        return f"Verified: the game is the same after {counted(answers, 'answer')}."
    edit = f"the adventure or the game was edited at answer {history.edited_at - 1}"
    if since := len(history.turns) - history.edited_at:
        return f"Verified only the last {counted(since, 'answer')} of {answers}: {edit}."
    return f"Nothing could be verified: {edit}, and there has been no answer since."
