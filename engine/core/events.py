"""The kinds of event, and the few that every layer needs."""

import re
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, TypeVar, dataclass_transform

from attrs import define, field

from engine.core.phases import AFTERMATH, ENCOUNTER, EXPLORATION
from engine.core.plain_data import to_plain
from engine.core.state import State

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)

# An event as JSON, saves and front ends see it.
Record = dict[str, Any]
# Where a piece of text starts and stops, and whether it is "emphasis" or "strong".
Span = tuple[int, int, str]


@dataclass_transform(field_specifiers=(field,))
def event(cls: type[T]) -> type[T]:
    """Make an attrs class for an event, or for another small thing that is never compared."""
    return define(cls, eq=False, repr=False, weakref_slot=False, getstate_setstate=False)


class Event:
    """A fact. It has any number of listeners."""

    __slots__ = ()
    # True of a request that a story's cancel() may stop. It must have no result.
    can_be_cancelled: ClassVar[bool] = False

    @classmethod
    def spelling(cls) -> str:
        """Its name in JSON, and in a trigger's `on`."""
        return event_name(cls.__name__)


class Request(Event, Generic[R_co]):
    """Something to be done or worked out. It has one resolver, which gives the result."""

    __slots__ = ()


AGAINST, DETAIL = "against", "detail"


@event
class Brief:
    """How an event is told within an exchange: a roll, those against it, and what came of them."""

    # The name of whoever it concerns, which is not said twice running.
    about: str | None = None
    # In place of its sentence, or of a roll's purpose. If empty, it is left to `why`.
    words: str | None = None
    # AGAINST: a roll that opposes the one before. DETAIL: it can go, if room is short.
    # A roll with neither begins an exchange.
    link: str | None = None
    # What a roll is up against, which is told if no roll before it shows that.
    facing: str | None = None


class Told(Event):
    """An event that the player is told of. Its fields are plain data, and go into the record."""

    __slots__ = ()
    # How a front end should colour it: "story", "roll", "harm", "boon" or "note".
    tone: ClassVar[str] = "note"

    def describe(self, state: State) -> str:
        """The event in a sentence, or nothing if it needs no words of its own."""
        return ""

    def briefly(self, state: State) -> Brief | None:
        """With none, it is no part of an exchange, and is always told in full."""
        return None

    def record(self, state: State) -> Record:
        fields = {name: value for name, value in to_plain(self).items() if value not in ("", [])}
        text = self.describe(state)
        if brief := self.briefly(state):
            fields["brief"] = to_plain(brief)
        return {"event": self.spelling(), **fields, "text": text, "tone": self.tone}


@event
class AboutMember(Told):
    """An event that is told of one character."""

    who: str

    def sentence(self, name: str) -> str:
        raise NotImplementedError

    def in_short(self) -> str | None:
        """The sentence in fewer words, without the name, if it can be put so."""
        return None

    def describe(self, state: State) -> str:
        return self.sentence(state.name_of(self.who))

    def briefly(self, state: State) -> Brief | None:
        return Brief(state.name_of(self.who), self.in_short())


@cache
def event_name(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


@event
class PhaseChanged(Told):
    phase: Annotated[str, (EXPLORATION, ENCOUNTER, AFTERMATH)]


@event
class Narration(Told):
    """One paragraph of the story."""

    tone = "story"
    text: str
    spans: tuple[Span, ...] = ()
    # A player who veils one of the tags sees `milder` instead.
    tags: tuple[str, ...] = ()
    milder: str = ""
    hint: bool | None = None
    # Whether its line breaks and indents are to be kept, and the picture that it stands in for.
    lines: bool | None = None
    image: str = ""

    def describe(self, state: State) -> str:
        return self.text


@event
class Notice(Told):
    """A remark by the rules that no other event covers."""

    text: str
    brief: Brief | None = None

    def describe(self, state: State) -> str:
        return self.text

    def briefly(self, state: State) -> Brief:
        return self.brief or Brief()


@event
class DiceRolled(Told):
    tone = "roll"
    faces: list[int]
    purpose: str
    sides: int
    result: str = ""
    # Why this many dice were rolled.
    why: str = ""
    # The lowest faces that count as a success and as a critical, in a pool.
    success_on: int | None = None
    critical_on: int | None = None
    # Whether a high roll is bad news for the party.
    hostile: bool | None = None
    brief: Brief | None = None

    def describe(self, state: State) -> str:
        why = f" ({self.why})" if self.why else ""
        result = f", {self.result}" if self.result else ""
        return f"{self.purpose}{why}: rolled {' '.join(map(str, self.faces))}{result}."
