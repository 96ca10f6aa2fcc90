"""Breaking a long passage into pages, and waiting between them."""

from collections.abc import Callable

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from engine.ui.terminal.live import Live, panel
from engine.ui.terminal.palette import ACCENT, QUIET
from engine.ui.terminal.styled import Line, bare

MORE: Line = [(ACCENT, "  ↓ More"), (QUIET, "  Space or Enter")]


def pages(lines: list[Line], room: int, last_room: int) -> list[list[Line]]:
    """The last page shares the screen with the question, so it has less room, or none."""
    found = []
    room = max(room, 3)
    # What was just typed can scroll away unread, with the empty lines around it.
    if len(lines) <= last_room + (3 if lines[1:] and bare(lines[1]).startswith("›") else 1):
        return [lines]
    while len(lines) > max(last_room, 1):
        # A pause is best between paragraphs, with something still to come, and not under a title.
        breaks = [
            at
            for at in range(room // 3, min(room + 1, len(lines)))
            if not lines[at] and not bare(lines[at - 1]).endswith("─")
        ]
        if len(lines) <= room:
            breaks = [at for at in breaks if len(lines) - at <= last_room]
        cut = max(breaks, default=room)
        found.append(lines[:cut])
        lines = lines[cut:]
    return [*found, lines]


def pause(status: Callable[[], list[Line]]) -> bool:
    """Wait for a key, and say whether to go on pausing."""
    keys = KeyBindings()
    for key in (" ", "enter", "down", "pagedown"):
        keys.add(key)(lambda event: event.app.exit(result="next"))
    keys.add("escape", eager=True)(lambda event: event.app.exit(result="all"))

    @keys.add("<any>")
    def type_ahead(event: KeyPressEvent) -> None:
        """Someone who knows the story may answer without reading it."""
        if event.data.isprintable():
            event.app.key_processor.feed(event.key_sequence[0], first=True)
            event.app.exit(result="all")

    return Live([panel(lambda: [[], MORE, *status()])], keys).run() == "next"
