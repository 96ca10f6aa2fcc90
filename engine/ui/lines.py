"""The front ends that read one answer on each line: plain text and JSON."""

import json
import sys
from collections.abc import Callable, Iterable

from engine.core import limits
from engine.core.events import Record
from engine.session.game import PlayFault
from engine.ui.sitting import Sitting

Show = Callable[[Record], str]


def json_line(event: Record) -> str:
    # ASCII, so that no locale can mangle it and no terminal can be spoken to.
    return json.dumps(event) + "\n"


def play_lines(sitting: Sitting, opening: list[Record], show: Show) -> None:
    """Play until the input ends. After an ending, only a command such as `undo` goes on."""
    shown = sitting.settings.shown
    write(shown(opening), show)
    while not sitting.over and (line := read_line()):
        if sitting.game.ending and not sitting.command_in(line.strip()):
            return
        try:
            write(shown(sitting.respond(line)), show)
        except PlayFault as fault:
            write(shown(fault.events), show)
            raise


def read_line() -> str:
    line = rest = sys.stdin.readline(limits.ANSWER_LENGTH + 2)
    # The rest of an overlong line must not be taken for the next answer.
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(2**16) if len(line) > limits.ANSWER_LENGTH else ""
    return line


def write(events: Iterable[Record], show: Show) -> None:
    sys.stdout.write("".join(map(show, events)))
    sys.stdout.flush()
