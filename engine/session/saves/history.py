"""All that a save holds. It can be read and shown without running any rules."""

import os
from collections.abc import Iterator
from itertools import takewhile

from attrs import Factory, define, evolve, field

from engine.adventure.source.positions import without_comments
from engine.core.events import Record
from engine.core.plain_data import Plain
from engine.core.text import counted, slug
from engine.story.contract.events import the_end
from engine.story.setup import Setup


@define
class Turn:
    # An option's id or typed text. It is empty for the opening, and for an author's meddling.
    answer: str
    # What followed, ending with the next question or the ending.
    events: list[Record]
    # The state at the main question that was reached, or None in the middle of a step.
    state: Plain | None
    # Each character's gauges afterwards, by the character's name and the gauge's.
    gauges: dict[str, dict[str, float]]
    # Notes and side rolls made at the question that was reached.
    asides: list[Record] = Factory(list)
    # This turn's part of the save, kept because encoding is the slow part of saving.
    encoded: bytes | None = None
    # How many values its state adds to those in memory.
    size: int = 0


def last_checkpoint(turns: list[Turn], before: int) -> int:
    """The latest of the first `before` turns that has a state. The opening always has one."""
    return next(at for at in range(before - 1, -1, -1) if turns[at].state is not None)


def uncommented(files: dict[str, str]) -> dict[str, str]:
    """Players pass saves round, and an author's comments were not written for them."""
    return {name: without_comments(text) for name, text in files.items()}


def new_game_id() -> str:
    return os.urandom(6).hex()


@define(kw_only=True)
class History:
    # Tells this game's saves from another's.
    id: str = Factory(new_game_id)
    title: str
    setup: Setup
    # The adventure's files, by name, with the main one first.
    files: dict[str, str] = field(converter=uncommented)
    turns: list[Turn] = Factory(list)
    # The turns before the adventure or the state was last edited, which cannot be verified.
    edited_at: int = 0
    # Tells the adventure's file from others, without giving away where it is.
    origin: str = ""
    encoded_files: bytes | None = field(default=None, init=False)
    # The size to which its save can grow before its marks have to be counted again.
    safe_size: int = field(default=0, init=False)

    @property
    def state(self) -> Plain:
        """The state at the last main question."""
        return self.turns[last_checkpoint(self.turns, len(self.turns))].state or {}

    @property
    def characters(self) -> list[str]:
        return list(self.turns[-1].gauges)

    @property
    def place(self) -> str:
        """The current scene's title, or failing that its id. An ending's id is never shown."""
        scene = self.state.get("scene", "")
        untitled = the_end("") if scene == self.state.get("ending") else scene
        for turn in reversed(self.turns[-200:]):
            for event in reversed(turn.events):
                if event["event"] == "scene_entered" and event.get("scene") == scene:
                    return str(event["text"] or untitled)
        return str(untitled)

    def events(self) -> Iterator[Record]:
        for turn in self.turns:
            yield from turn.events
            yield from turn.asides

    def add_aside(self, record: Record) -> None:
        self.turns[-1].asides.append(record)
        self.turns[-1].encoded = None

    def cut(self, length: int) -> None:
        """Keep only so many turns. Notes are the player's own words, so they are kept too."""
        notes = [a for turn in self.turns[length:] for a in turn.asides if a["event"] == "note"]
        del self.turns[length:]
        self.edited_at = min(self.edited_at, length)
        for note in notes:
            self.add_aside(note)

    def branch(self, length: int) -> "History":
        """The first turns of this game, as a new game."""
        turns = [evolve(t, asides=list(t.asides), encoded=None) for t in self.turns[:length]]
        edited_at = min(self.edited_at, length)
        return evolve(self, id=new_game_id(), turns=turns, edited_at=edited_at)

    def lacks(self, other: "History") -> str:
        """What the other has that this game has not. Nothing, if this is its continuation."""
        pairs = list(zip(self.turns, other.turns, strict=False))
        alike = (a.answer == b.answer and a.events == b.events for a, b in pairs)
        if lost := len(other.turns) - sum(takewhile(bool, alike)):
            return counted(min(lost, len(other.turns) - 1), "answer")
        kept = all(a.asides[: len(b.asides)] == b.asides for a, b in pairs)
        return "" if kept else "its notes or side rolls"


def ending_title(ended: Record) -> str:
    """Empty if it has none. Some stored games have the id in its place."""
    title = str(ended.get("title", ""))
    return "" if title == ended["ending"] else title


def game_name(title: str, id: str) -> str:
    """A name for a file, which no other game has."""
    return f"{slug(title)[:40] or 'game'}-{id[:6]}"
