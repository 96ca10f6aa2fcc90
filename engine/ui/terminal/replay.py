"""The replay screen: one answer and what followed it, with keys to move through the game."""

import asyncio
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import HSplit, Layout

from engine.core.faults import FileFault
from engine.core.text import one_line
from engine.session.game import Game
from engine.session.profile.settings import Settings
from engine.session.saves.history import History
from engine.ui.playback import Playback
from engine.ui.terminal.live import colour_depth, panel, terminal, text_width
from engine.ui.terminal.palette import ACCENT, HARM, PROSE, QUIET, STRONG
from engine.ui.terminal.render import render
from engine.ui.terminal.status import stat_lines
from engine.ui.terminal.styled import Line, bare, cells, clipped, wrapped

_KEYS = {
    "Left/Right": "step",
    "[ ]": "scene",
    "Space": "play",
    "+ -": "speed",
    "t": "take over",
    "q": "quit",
}


class Viewer:
    def __init__(self, history: History, file: str, settings: Settings) -> None:
        self._playback = Playback(history)
        self._file = file
        self._settings = settings
        self._scrolled = 0
        # The digits of an answer's number, while it is being typed.
        self._typed = ""
        self._trouble = ""
        self._playing: asyncio.Task[None] | None = None
        self._app: Application[Game | None] = Application(
            Layout(HSplit([panel(self._screen)])),
            key_bindings=self._keys(),
            full_screen=True,
            color_depth=colour_depth(),
            include_default_pygments_style=False,
        )

    def watch(self) -> Game | None:
        """Gives a new game if the player takes over."""
        try:
            return self._app.run()
        except EOFError:
            return None

    def _keys(self) -> KeyBindings:
        playback, keys = self._playback, KeyBindings()
        actions: dict[tuple[str, ...], Callable[[], object]] = {
            ("right", "l"): lambda: self._jump(playback.at + 1),
            ("left", "h"): lambda: self._jump(playback.at - 1),
            ("enter",): self._enter,
            ("]", "pagedown"): lambda: self._jump(playback.next_scene()),
            ("[", "pageup"): lambda: self._jump(playback.previous_scene()),
            ("home", "g"): lambda: self._jump(0),
            ("end", "G"): lambda: self._jump(playback.last),
            ("down", "j"): lambda: self._scroll(self._room() // 2),
            ("up", "k"): lambda: self._scroll(-(self._room() // 2)),
            (" ",): lambda: self._pause() if self._playing else self._play(),
            ("+", "="): lambda: self._change_speed(1),
            ("-",): lambda: self._change_speed(-1),
            ("t",): self._take_over,
            ("q", "c-c", "c-d"): lambda: self._app.exit(result=None),
            ("c-z",): lambda: self._app.suspend_to_background(),
        }
        for names, action in actions.items():

            def press(event: KeyPressEvent, action: Callable[[], object] = action) -> None:
                self._trouble = ""
                action()
                self._typed = ""

            for name in names:
                keys.add(name)(press)

        def type_number(event: KeyPressEvent) -> None:
            self._typed = (self._typed + event.data)[:9] if event.data.isdigit() else ""

        for name in (*"0123456789", "backspace", "escape"):
            keys.add(name)(type_number)
        return keys

    def _enter(self) -> None:
        if self._typed:
            self._jump(int(self._typed))
        else:
            self._pause()
            self._read_on()

    def _jump(self, answer: int) -> None:
        self._pause()
        self._playback.go(answer)
        self._scrolled = 0

    def _scroll(self, lines: int) -> None:
        hidden = max(len(self._story()) - self._room(), 0)
        self._scrolled = min(max(min(self._scrolled, hidden) + lines, 0), hidden)

    def _has_more(self) -> bool:
        return self._scrolled + self._room() < len(self._story())

    def _read_on(self) -> None:
        """The rest of a long passage, or else the next answer."""
        if self._has_more():
            self._scroll(max(self._room() - 2, 1))
        elif self._playback.at < self._playback.last:
            self._playback.go(self._playback.at + 1)
            self._scrolled = 0

    def _play(self) -> None:
        async def play() -> None:
            while self._playback.at < self._playback.last or self._has_more():
                words = sum(len(bare(line).split()) for line in self._visible())
                await asyncio.sleep(self._playback.seconds_to_read(words))
                self._read_on()
                self._app.invalidate()
            self._playing = None

        self._playing = self._app.create_background_task(play())

    def _pause(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    def _change_speed(self, notches: int) -> None:
        self._playback.change_speed(notches)
        if self._playing:
            self._pause()
            self._play()

    def _take_over(self) -> None:
        self._pause()
        try:
            game = self._playback.take_over(self._file)
        except FileFault as error:
            self._trouble = f"Cannot take over here: {error.faults[0].message}"
            return
        if game.ending:
            self._trouble = "The game is over here. Step back to take over."
        else:
            self._app.exit(result=game)

    def _room(self) -> int:
        return max(terminal().get_size().rows - len(self._foot()) - 3, 1)

    def _story(self) -> list[Line]:
        return render(self._settings.shown(self._playback.records()), text_width())

    def _visible(self) -> list[Line]:
        story, room = self._story(), self._room()
        return story[min(self._scrolled, max(len(story) - room, 0)) :][:room]

    def _screen(self) -> list[Line]:
        story, width = self._visible(), text_width()
        more: Line = [(ACCENT, " ↓ More "), (QUIET, "(Down or Enter) ")] if self._has_more() else []
        rule = clipped([(QUIET, "──"), *more, (QUIET, "─" * (width - cells(more) - 2))], width)
        blank: list[Line] = [[]] * (self._room() - len(story))
        lines = [self._head(), self._progress(), *story, *blank, rule, *self._foot()]
        return lines[: terminal().get_size().rows]

    def _head(self) -> Line:
        playback, width = self._playback, text_width()
        pace = f"{'Playing' if self._playing else 'Paused'} x{playback.speed:g}"
        right: Line = [(PROSE, f"  Answer {playback.at} of {playback.last}  "), (ACCENT, pace)]
        title, place = one_line(playback.history.title), one_line(playback.place())
        left = clipped([(STRONG, title), (PROSE, f"  {place}")], max(width - cells(right), 1))
        return clipped([*left, (PROSE, " " * (width - cells(left + right))), *right], width)

    def _progress(self) -> Line:
        width = text_width() - 1
        done = width * self._playback.at // max(self._playback.last, 1)
        return [(ACCENT, "─" * done + "●"), (QUIET, "─" * (width - done))]

    def _foot(self) -> list[Line]:
        width = text_width()
        gauges: Line = []
        for who, values in self._playback.history.turns[self._playback.at].gauges.items():
            readings = ", ".join(f"{name} {value:g}" for name, value in values.items())
            gauges += [(STRONG, one_line(who)), (PROSE, f" {one_line(readings)}   ")]
        keys = [p for key, does in _KEYS.items() for p in ((ACCENT, key), (QUIET, f" {does}  "))]
        if self._typed:
            keys = [(PROSE, f"Go to answer {self._typed}"), (QUIET, "  Enter")]
        elif self._trouble:
            keys = [(HARM, one_line(self._trouble))]
        stats = stat_lines(self._playback.stats(), width)
        return [*wrapped(gauges, width)[:3], *stats, *wrapped(keys, width)[:3]]
