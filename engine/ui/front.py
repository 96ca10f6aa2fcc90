"""What a person sits at. This one is plain lines; the prompt draws the same things."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from engine.core.events import Record, event
from engine.core.faults import Refused
from engine.core.questions import Option, Question
from engine.session.answers import tidied
from engine.session.profile.settings import Settings
from engine.session.views import refused
from engine.story.play import Play
from engine.ui.lines import read_line, write
from engine.ui.meaning import meant
from engine.ui.plain import PlainText

_DUMB = ("dumb", "unknown")


@event
class Asking:
    """A question, and what a prompt can show around it."""

    asked: Question
    # The option that a line would take, if any.
    means: Callable[[str], Option | None] = lambda _: None
    # What else can be typed, for completion.
    words: Sequence[str] = ()
    # The game whose gauges go in the status bar.
    play: Play | None = None
    # The option that Enter alone takes, counting from 0.
    usual: int | None = None


class Front:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._text = PlainText()

    def attending(self) -> AbstractContextManager[object]:
        """Held while a game is played."""
        return nullcontext()

    def tell(self, records: list[Record]) -> None:
        write(self.settings.shown(records), lambda record: _folded(self._text(record)))

    def ask(self, records: list[Record], asking: Asking) -> str:
        """Show the records and the question, and give the line typed. Raises EOFError."""
        self.tell([*records, asking.asked.record()])
        if line := read_line():
            return line
        raise EOFError

    def choose(
        self, asked: Question, records: Sequence[Record] = (), usual: int | None = None
    ) -> Option:
        """Ask until one of the options is picked. `quit` is as the end of input."""
        while True:
            line = self.ask(list(records), Asking(asked, partial(means, asked), usual=usual))
            if line.strip().lower() in ("quit", "/quit"):
                raise EOFError
            try:
                option = meant(asked, tidied(line), ["quit"])
            except Refused as refusal:
                records = [refused(str(refusal).replace("'help'", "'quit'"))]
            else:
                self.tell([echo(option.text)])
                return option


def _folded(text: str) -> str:
    """A terminal breaks a long line in the middle of a word, which is then read out as two."""
    if not sys.stdout.isatty():
        return text
    from wcwidth import wrap

    width = max(shutil.get_terminal_size().columns - 1, 10)
    return "\n".join("\n".join(wrap(line, width)) for line in text.split("\n"))


def means(asked: Question, line: str) -> Option | None:
    try:
        return meant(asked, tidied(line))
    except Refused:
        return None


def echo(typed: str) -> Record:
    """The prompt rubs out what was typed, and shows this in its place. Plain lines do neither."""
    return {"event": "answer", "text": typed.strip()}


def reply(asked: Question, typed: str) -> Record:
    """Free text makes little sense without its question, which has been rubbed out too."""
    question, mark, _ = asked.text.partition("?")
    return echo(f"{question}{mark} {typed}")


def at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_front(settings: Settings, plain: bool) -> Front:
    if plain or settings.plain or not at_terminal() or os.environ.get("TERM") in _DUMB:
        return Front(settings)
    from engine.ui.terminal.screen import Screen

    return Screen(settings)
