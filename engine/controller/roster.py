"""The player's own characters, as the menus show them."""

from collections.abc import Iterable

from engine.core.events import Record
from engine.core.text import counted
from engine.session.notices import Row, info
from engine.session.profile.characters import Kept
from engine.story.past import history_line

_MOST_MARKS = 4


def is_earlier(one: Kept, everyone: Iterable[Kept]) -> bool:
    return any(other.follows(one) for other in everyone)


def label(one: Kept, own: Iterable[Kept], others: Iterable[str] = ()) -> str:
    """With their file if anyone else has the name, and their id if that is in the same file."""
    twins = [k.file for k in own if k is not one and k.name.casefold() == one.name.casefold()]
    if one.file in twins:
        return f"{one.name} ({one.file}, {one.id})"
    return f"{one.name} ({one.file})" if twins or one.name in others else one.name


def in_brief(one: Kept) -> str:
    lines = [". ".join(filter(None, (one.background.rstrip("."), f"Your own, from {one.file}")))]
    if one.history:
        count = len(one.history)
        lead = f"{counted(count, 'adventure')}, lately" if count > 1 else "After"
        lines.append(f"{lead} {history_line(one.history[-1])}")
    if marks := [mark.name.rstrip(".") for mark in one.marks.values()]:
        more = f", and {len(marks) - _MOST_MARKS} more" if marks[_MOST_MARKS:] else ""
        lines.append(f"Marks: {', '.join(marks[-_MOST_MARKS:])}{more}")
    return "\n".join(lines)


def roll_call(everyone: list[Kept]) -> list[Record]:
    """Each as they last were, with their whole history."""
    latest = [one for one in everyone if not is_earlier(one, everyone)]
    told = []
    for one in latest:
        rows: list[Row] = [("Background", one.background)] if one.background else []
        rows += [("History", history_line(chapter)) for chapter in one.history]
        rows += [] if one.history else [("History", "No adventures yet")]
        rows += [("Mark", mark.name) for mark in one.marks.values()]
        files = ", ".join(other.file for other in everyone if one.follows(other))
        rows.append(("File", f"{one.file} (earlier: {files})" if files else one.file))
        told.append(info("characters", label(one, latest), rows))
    return told
