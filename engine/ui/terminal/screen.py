"""The front end for a terminal that can draw. The story stays in the terminal's scrollback."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from prompt_toolkit.application import get_app_session
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style

from engine.controller.dialog import Asking, Dialog, T
from engine.core.events import Record
from engine.session.exchanges import condensed
from engine.session.profile.settings import Settings
from engine.ui.console import Console
from engine.ui.terminal.live import Resized, colour_depth, terminal, text_width
from engine.ui.terminal.pager import pages, pause
from engine.ui.terminal.palette import PROSE
from engine.ui.terminal.prompt import Prompt
from engine.ui.terminal.render import render
from engine.ui.terminal.status import Standing, standings, status_lines
from engine.ui.terminal.styled import Line, bare, joined

# The rows by which the prompt may grow, when an option is picked and shows all its notes.
_OPENING_OUT = 2


class Screen(Console):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._party: list[Standing] = []
        self._stats: Sequence[Record] = ()
        self._prompt = Prompt(self._status)
        # Enough of the story to fill the window again after a resize.
        self._shown: deque[Record] = deque(maxlen=120)
        # What has been printed since the player last pressed a key.
        self._unread: list[Line] = []

    def converse(self, dialog: Dialog[T]) -> T:
        """Keys pressed between two questions wait for the next, and are not echoed."""
        with get_app_session().input.raw_mode():
            return super().converse(dialog)

    def tell(self, records: list[Record]) -> None:
        lines = self._lines(records)
        self._print(lines)
        self._unread += lines
        self._shown += records

    def ask(self, records: list[Record], asking: Asking) -> str | None:
        refusal = " ".join(r["text"] for r in records if r["event"] == "refused")
        records = [r for r in records if r["event"] != "refused"]
        before = self._party, self._stats
        now = standings(asking.play) if asking.play else [], asking.asked.stats
        self._party, self._stats = now
        self._prompt.pose(asking, refusal)
        height = self._fit(asking, records)
        # While there is more to read, the gauges do not give away what is coming.
        self._party, self._stats = before if before[0] else now
        with suppress(EOFError):
            self._page(records, height)
            self._party, self._stats = now
            while True:
                try:
                    return self._prompt.read()
                except Resized:
                    self._redraw(self._fit(asking, []))
        return None

    def _fit(self, asking: Asking, records: list[Record]) -> int:
        """The prompt's height. It takes in the tells, unless they will be in sight above it."""
        self._prompt.repeats_tells = False
        if asking.tells:
            room = terminal().get_size().rows - self._prompt.height() - _OPENING_OUT
            lines = self._lines([*self._shown, *records])
            above = {bare(line) for line in lines[max(len(lines) - room, 0) :]}
            wanted = {bare(line) for line in self._lines(list(asking.tells)) if line}
            self._prompt.repeats_tells = not wanted <= above
        return self._prompt.height()

    def _page(self, records: list[Record], question_height: int) -> None:
        """Print the records, pausing before anything unread would leave the screen."""
        while True:
            rows, printed = terminal().get_size().rows, len(self._unread)
            lines, self._unread = self._unread + self._lines(records), []
            parts = pages(lines, rows - len(self._status()) - 2, rows - question_height)
            pausing = self.settings.paging
            try:
                for number, page in enumerate(parts, 1):
                    self._print(page[printed:])
                    if pausing and number < len(parts) and printed <= len(page):
                        pausing = pause(self._status)
                    printed = max(printed - len(page), 0)
            except Resized:
                self._redraw(0)
            else:
                self._shown += records
                return

    def _redraw(self, reserved: int) -> None:
        output = terminal()
        output.erase_screen()
        output.cursor_goto(0, 0)
        room = max(output.get_size().rows - reserved, 1)
        # A veil may have been drawn since these were first shown.
        self._print(self._lines(self.settings.shown(self._shown))[1:][-room:])

    def _lines(self, records: list[Record]) -> list[Line]:
        width = text_width()
        # Two lines, less their indents and a ragged edge.
        told = records if self.settings.verbose else condensed(records, 2 * width - 18)
        lines = render(told, width)
        return [[], *lines] if lines else []

    def _status(self) -> list[Line]:
        # In a window of a few rows the question and the typed line come first.
        room = max(terminal().get_size().rows - 6, 0)
        return status_lines(self._party, text_width(), self._stats)[:room]

    def _print(self, lines: list[Line]) -> None:
        output = terminal()
        text = [*joined(lines, output.encoding()), (PROSE, "\n")] if lines else []
        print_formatted_text(output, list(text), Style([]), color_depth=colour_depth())
