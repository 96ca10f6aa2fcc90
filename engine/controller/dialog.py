"""Asking a person several things in a row, with no call to any front end.

A dialog is a generator. It yields records to be shown, and then an `Asking`, at which it waits to
be sent the line typed. If the player leaves, PlayerLeft is raised there instead. One dialog uses
another by `yield from`. A `Conversation` turns a dialog into a line in and records out.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, TypeVar

from engine.controller.matching import meant
from engine.core.events import Record, event
from engine.core.faults import PlayerLeft, Refused
from engine.core.questions import INPUT, Option, Question
from engine.session.answers import tidied
from engine.session.notices import refused
from engine.story.play import Play

T = TypeVar("T")


@event
class Asking:
    """A question, and what a front end can show around it."""

    asked: Question
    # What else can be typed, for completion.
    words: Sequence[str] = ()
    # The game whose gauges are shown.
    play: Play | None = None
    # The option that Enter alone takes, counting from 0.
    usual: int | None = None
    # For `option_for`, where a line may also be a command.
    means: Callable[[str], Option | None] | None = None
    # If there is one, it is asked every so often. When it says yes, the line to give is RELOAD.
    edited: Callable[[], bool] | None = None
    # What the player needs in sight to answer: the tells of the monsters' coming moves.
    tells: Sequence[Record] = ()

    def option_for(self, line: str) -> Option | None:
        """The option that the line would take, if any."""
        try:
            return self.means(line) if self.means else meant(self.asked, tidied(line))
        except Refused:
            return None


Dialog = Generator[Record | Asking, Any, T]


class Conversation(Generic[T]):
    # What the dialog returned, once `asking` is None.
    result: T

    def __init__(self, dialog: Dialog[T]) -> None:
        self._dialog = dialog
        self.asking: Asking | None = None

    def respond(self, line: str | None = None) -> list[Record]:
        """The records up to the next question. Give no line to begin, and none again to leave."""
        records, leaving = [], line is None and self.asking
        try:
            step = self._dialog.throw(PlayerLeft()) if leaving else self._dialog.send(line)
            while not isinstance(step, Asking):
                records.append(step)
                step = next(self._dialog)
            self.asking = step
        except StopIteration as stop:
            self.asking, self.result = None, stop.value
        return records


def choose(text: str, options: list[Option], usual: int | None = 0) -> Dialog[str]:
    """Ask until one of the options is picked, and give its id. `quit` is as leaving."""
    asked = Question("menu", text, options)
    while (line := (yield Asking(asked, usual=usual))).strip().lower() not in ("quit", "/quit"):
        try:
            option = meant(asked, tidied(line), ["quit"])
        except Refused as refusal:
            yield refused(str(refusal).replace("'help'", "'quit'"))
        else:
            yield echo(option.text)
            return option.id
    raise PlayerLeft


def echo(typed: str) -> Record:
    """The prompt rubs out what was typed, and shows this in its place. Plain lines do neither."""
    return {"event": "answer", "text": typed.strip()}


def reply(asked: Question, typed: str) -> Record:
    """Free text makes little sense without its question, which has been rubbed out too."""
    if asked.kind == INPUT:
        return echo(typed) | {"asked": asked.text}
    question, mark, _ = asked.text.partition("?")
    return echo(f"{question}{mark} {typed}")
