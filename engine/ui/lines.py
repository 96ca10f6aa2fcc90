"""The front ends for a pipe, which read one exact answer on each line: plain text and JSON."""

import json
import sys
from collections.abc import Callable, Iterable

from engine.controller.controller import Controller
from engine.core import limits
from engine.core.events import Record
from engine.session.game import PlayFault
from engine.ui.signals import uninterrupted

Show = Callable[[Record], str]


def json_line(event: Record) -> str:
    # ASCII, so that no locale can mangle it and no terminal can be spoken to.
    return json.dumps(event) + "\n"


def play_lines(controller: Controller, opening: list[Record], show: Show) -> None:
    """Play until the input ends. After an ending, only a command such as `undo` goes on."""
    write(controller.shown(opening), show)
    while not controller.over and (line := read_line()):
        if controller.game.ending and not controller.command_in(line.strip()):
            return
        try:
            with uninterrupted():
                records = controller.respond(line)
        except PlayFault as fault:
            write(controller.shown(fault.events), show)
            raise
        write(records, show)


def read_line() -> str:
    line = rest = sys.stdin.readline(limits.ANSWER_LENGTH + 2)
    # The rest of an overlong line must not be taken for the next answer.
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(2**16) if len(line) > limits.ANSWER_LENGTH else ""
    return line


def write(events: Iterable[Record], show: Show) -> None:
    sys.stdout.write("".join(map(show, events)))
    sys.stdout.flush()
