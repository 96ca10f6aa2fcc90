"""A line of an author's file, with a caret under the place of a fault."""

from engine.core.text import harmless
from engine.ui.columns import cells_in

_WIDTH = 100
_LEAD = 40


def excerpt(source: str, line: int, column: int) -> str:
    at = max(column - 1, 0)
    before, after = (harmless(part).replace("\t", "    ") for part in (source[:at], source[at:]))
    if len(before) > _LEAD and len(before) + len(after) > _WIDTH:
        before = "..." + before[-_LEAD:]
    if len(before) + len(after) > _WIDTH:
        after = after[: _WIDTH - len(before) - 3] + "..."
    margin = f"{line:>5}"
    return f"{margin} | {before}{after}\n{' ' * len(margin)} | {' ' * cells_in(before)}^"
