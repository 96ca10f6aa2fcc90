"""The part of a game's state that the graph holds in its points, and not in slots.

A called scene gets points of its own for each stack of calls that can lead to it. Calls are never
recursive, so there are finitely many.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from engine.adventure.model import Adventure
from engine.adventure.steps import Step
from engine.authoring.proof.graph import Point
from engine.authoring.proof.party import Seat
from engine.authoring.proof.terms import TRUE, Term
from engine.core.phases import AFTERMATH, EXPLORATION
from engine.script.scope import Code
from engine.story.play import Play


class Frame(NamedTuple):
    """An open call. Or, with points to start and resume at, a step that interrupts something."""

    step: Step
    scene: str
    going: str = ""
    action: tuple[Point, Point] | None = None
    # Whether the step is a reaction, running at once.
    reacts: bool = False


class Onward(NamedTuple):
    """What the story goes on with after an aftermath, or after a step's inner choices."""

    step: Step | None = None
    going: str = ""
    checked: bool = False


class Place(NamedTuple):
    scene: str = ""
    frames: tuple[Frame, ...] = ()
    phase: str = EXPLORATION
    # The scene whose fight this is.
    fight: str = ""
    # While a trigger runs: its number, and the scene and the depth at which it struck.
    striking: tuple[int, str, int] | None = None
    # In an aftermath, what is to follow it.
    onward: Onward = Onward()

    @property
    def calls(self) -> list[Frame]:
        return [frame for frame in self.frames if not frame.action]

    @property
    def actions(self) -> list[int]:
        """The depth of each."""
        return [depth for depth, frame in enumerate(self.frames) if frame.action]

    def key(self, adventure: Adventure, onward: Onward | None) -> Hashable:
        """Names a question, as far as `real_key` can tell it from others."""
        calls = tuple((adventure.address(x.step), x.scene, x.going) for x in self.calls)
        rest = onward and (adventure.address(onward.step) if onward.step else "", *onward[1:])
        return self.scene, self.phase, calls, bool(self.actions), rest


def real_key(play: Play) -> Hashable:
    state, in_action = play.state, play.floor is not None
    calls = tuple((call.step, call.scene, call.going) for call in state.calls)
    after = state.aftermath if state.phase == AFTERMATH and not in_action else None
    rest = (after.step, after.going, after.checked) if after else None
    rest = (state.asking, "", False) if state.asking else rest
    return state.scene, state.phase, calls, in_action, rest


class View(NamedTuple):
    """What an expression or an effect means where it stands."""

    place: Place = Place()
    # The acting character, if that is known without the state.
    seat: Seat | None = None
    # Whether this part of an expression is worked out at all.
    when: Term = TRUE
    # The author's code. A declaration has arguments instead, and the code of its verb.
    code: Code | None = None
    arguments: Mapping[str, Term] | None = None
    # The rest of a declaration's Situation, and what takes play on from its `Ends`.
    situation: Mapping[str, Any] = {}
    ends: Callable[[Point, Any], None] | None = None
    # The fields of the event that a reaction's condition is asked about.
    event: Mapping[str, Term] | None = None

    def only_if(self, condition: Term) -> "View":
        return self._replace(when=self.when & condition) if self.arguments is None else self
