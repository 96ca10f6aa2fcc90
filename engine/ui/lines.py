"""The front ends that read one answer on each line: plain text and JSON."""

import json
import sys
from collections.abc import Callable, Iterable

from engine.core import limits
from engine.core.events import Record
from engine.session.game import PlayFault
from engine.ui.plain import PlainText
from engine.ui.sitting import Sitting

Show = Callable[[Record], str]


def _json_line(event: Record) -> str:
    # ASCII, so that no locale can mangle it and no terminal can be spoken to.
    return json.dumps(event) + "\n"


def play_lines(sitting: Sitting, opening: list[Record], as_json: bool) -> None:
    """Play until the input ends. After an ending, only a command such as `undo` goes on."""
    show: Show = _json_line if as_json else PlainText()

    def tell(records: list[Record]) -> None:
        # JSON is never veiled: its narration has the tags and the milder text.
        write(records if as_json else sitting.settings.shown(records), show)

    tell(opening)
    while not sitting.over and (line := read_line()):
        if sitting.game.ending and not sitting.command_in(line.strip()):
            return
        try:
            tell(sitting.respond(line))
        except PlayFault as fault:
            tell(fault.events)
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
