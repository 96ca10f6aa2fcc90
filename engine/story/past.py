"""A character's history: the adventures that they came through before this one."""

from engine.core.bus import Handlers
from engine.core.plain_data import to_plain
from engine.core.state import Chapter
from engine.story.contract.events import Mustered
from engine.story.contract.requests import CarryOver, DescribeSheet
from engine.story.play import Play

handlers = Handlers()


def history_line(chapter: Chapter) -> str:
    what = ": ".join(filter(None, (chapter.adventure, chapter.ending)))
    how = ", ".join(filter(None, (chapter.outcome, chapter.date)))
    return f"{what} ({how})" if how else what


@handlers.hears(Mustered)
def bring_history(play: Play, new: Mustered) -> None:
    new.member.history = [
        Chapter(one.adventure, one.ending, one.outcome, one.date, one.game)
        for one in new.character.history
    ]


@handlers.hears(DescribeSheet)
def describe_history(play: Play, page: DescribeSheet) -> None:
    page.lines += [("History", history_line(chapter)) for chapter in page.member.history]


@handlers.hears(CarryOver)
def carry_over(play: Play, leaving: CarryOver) -> None:
    if leaving.member.history:
        leaving.table["history"] = to_plain(leaving.member.history)
