"""The front end for a person, in plain lines. The prompt is a subclass that draws."""

import select
import shutil
import sys
from collections.abc import Callable

from engine.controller.controller import RELOAD
from engine.controller.dialog import Asking, Conversation, Dialog, T
from engine.core.events import Record
from engine.session.profile.settings import Settings
from engine.ui.lines import read_line, write
from engine.ui.plain import PlainText
from engine.ui.signals import uninterrupted

# How long to wait for a key before looking again at whether the adventure has been edited.
WATCH_SECONDS = 0.2


class Console:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._text = PlainText()

    def converse(self, dialog: Dialog[T]) -> T:
        """Raises PlayerLeft if the player leaves before the dialog is done."""
        conversation, line = Conversation(dialog), None
        while True:
            with uninterrupted():
                records = conversation.respond(line)
            if conversation.asking is None:
                self.tell(records)
                return conversation.result
            line = self.ask(records, conversation.asking)

    def tell(self, records: list[Record]) -> None:
        write(records, lambda record: _folded(self._text(record)))

    def ask(self, records: list[Record], asking: Asking) -> str | None:
        """Show the records and the question. Gives the line typed, or None if the player leaves."""
        self.tell([*records, asking.asked.record()])
        if asking.edited and _comes_before_a_line(asking.edited):
            return RELOAD
        return read_line() or None


def _comes_before_a_line(edited: Callable[[], bool]) -> bool:
    """The terminal keeps a half-typed line meanwhile. Windows cannot wait on one in this way."""
    while sys.platform != "win32" and not select.select([sys.stdin], [], [], WATCH_SECONDS)[0]:
        if edited():
            return True
    return False


def _folded(text: str) -> str:
    """A terminal breaks a long line in the middle of a word, which is then read out as two."""
    if not sys.stdout.isatty():
        return text
    # wcwidth is slow to import, and a pipe does not need it.
    import wcwidth

    width = max(shutil.get_terminal_size().columns - 1, 10)
    rows = []
    for line in text.split("\n"):
        words = line.lstrip(" ")
        indent = min(len(line) - len(words), max(width - wcwidth.width(words), width // 2))
        rows += [" " * indent + row for row in wcwidth.wrap(words, width - indent)] or [""]
    return "\n".join(rows)
