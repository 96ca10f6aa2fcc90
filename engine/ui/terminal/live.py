"""The few lines at the foot of the screen that wait for a key, and are rubbed out afterwards."""

import asyncio
import os
from collections.abc import Callable

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import AnyContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.output.vt100 import Vt100_Output

from engine.ui.console import WATCH_SECONDS
from engine.ui.terminal.styled import Line, joined

# Longer lines than this are hard to read, however wide the window.
_MEASURE = 88


class Resized(Exception):
    """The window has changed size, and the terminal has rewrapped what was on it in its own way."""


class Woken(Exception):
    """What was being watched for has happened, before the player had answered."""


def terminal() -> Output:
    output = get_app_session().output
    if isinstance(output, Vt100_Output):
        # Nothing here needs to know where the cursor is, and some terminals never say.
        output.enable_cpr = False
    return output


def text_width() -> int:
    """The window's last column is left, as some terminals wrap there."""
    return max(min(terminal().get_size().columns - 1, _MEASURE), 10)


def colour_depth() -> ColorDepth:
    return ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else ColorDepth.ANSI_COLORS_ONLY


def panel(lines: Callable[[], list[Line]], may_shrink: bool = False) -> Window:
    control = FormattedTextControl(lambda: list(joined(lines(), terminal().encoding())))
    if may_shrink:
        return Window(control, dont_extend_height=True)
    return Window(control, height=lambda: len(lines()), always_hide_cursor=True)


class Live:
    def __init__(self, parts: list[AnyContainer], keys: KeyBindings) -> None:
        @keys.add("c-c")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(exception=EOFError)

        @keys.add("c-d")
        def leave_or_delete(event: KeyPressEvent) -> None:
            if event.current_buffer.text:
                event.current_buffer.delete()
            else:
                leave(event)

        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        keys.add("c-l")(lambda event: event.app.exit(exception=Resized))
        self._size = terminal().get_size()
        self.app: Application[str] = Application(
            Layout(HSplit(parts)),
            key_bindings=keys,
            erase_when_done=True,
            color_depth=colour_depth(),
            include_default_pygments_style=False,
            before_render=self._watch_size,
        )
        self.app.ttimeoutlen = 0.05

    def run(self, until: Callable[[], bool] | None = None) -> str:
        """Raises EOFError if the player leaves, Resized, or Woken as soon as `until` holds."""

        def start() -> None:
            if until:
                self.app.create_background_task(self._wake(until))

        self._size = terminal().get_size()
        return self.app.run(start, handle_sigint=False, set_exception_handler=False)

    async def _wake(self, until: Callable[[], bool]) -> None:
        while not self.app.is_done:
            if until():
                self.app.exit(exception=Woken)
            await asyncio.sleep(WATCH_SECONDS)

    def _watch_size(self, app: Application[str]) -> None:
        if app.future and not app.future.done() and terminal().get_size() != self._size:
            app.exit(exception=Resized)
