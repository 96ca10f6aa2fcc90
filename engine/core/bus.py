"""The bus: who handles which event, and synchronous, depth-first dispatch.

A fact goes to each of its listeners, and a request to its one resolver. Whatever a handler sets off
is finished before the next handler runs. Each dispatch counts towards the limits on steps and on
depth, which is what stops rules that set each other off for ever.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from engine.core import limits
from engine.core.events import Event, Request
from engine.core.faults import StoryFault

R = TypeVar("R")
Handler = Callable[[Any, Any], Any]
Watcher = Callable[[Event], None]
H = TypeVar("H", bound=Handler)


class Handlers:
    """The handlers of one file of rules, in the order written."""

    def __init__(self) -> None:
        self.resolvers: dict[type, Handler] = {}
        self.listeners: list[tuple[type, Handler]] = []

    def resolves(self, kind: type[Request[Any]]) -> Callable[[H], H]:
        def declare(handler: H) -> H:
            self.resolvers[kind] = handler
            return handler

        return declare

    def hears(self, kind: type[Event]) -> Callable[[H], H]:
        def declare(handler: H) -> H:
            self.listeners.append((kind, handler))
            return handler

        return declare


class Wiring:
    """Several files' handlers together. A later resolver takes over from an earlier one."""

    def __init__(self, files: Iterable[Handlers]) -> None:
        self.resolvers: dict[type, Handler] = {}
        self.listeners: dict[type, list[Handler]] = {}
        for handlers in files:
            self.resolvers |= handlers.resolvers
            for kind, handler in handlers.listeners:
                self.listeners.setdefault(kind, []).append(handler)


class Bus:
    """Dispatches one game's events. Each handler is called with the bus and the event."""

    __slots__ = ("_listeners", "_open", "_resolvers", "steps", "watcher")

    def __init__(self, wiring: Wiring, watcher: Watcher | None = None) -> None:
        self._resolvers = wiring.resolvers
        self._listeners = wiring.listeners.copy()
        # The events being handled, outermost first.
        self._open: list[Event] = []
        # Sees every event before its handlers do, so that causes come before effects.
        self.watcher = watcher
        # The work done since the last question.
        self.steps = 0

    def listen(self, kind: type[Event], listener: Handler) -> None:
        """Add a listener for this game alone. It hears before the rules do."""
        self._listeners[kind] = [listener, *self._listeners.get(kind, ())]

    def emit(self, fact: Event) -> None:
        if self.watcher is not None:
            self.watcher(fact)
        if type(fact) in self._listeners:
            self.dispatch(fact)

    def dispatch(self, fact: Event) -> None:
        """Give a fact to its listeners, and not to the watcher."""
        if listeners := self._listeners.get(type(fact)):
            self.steps += 1
            if self.steps > limits.STEPS or len(self._open) > limits.EVENT_DEPTH:
                raise self.runaway()
            self._open.append(fact)
            try:
                for listener in listeners:
                    listener(self, fact)
            finally:
                self._open.pop()

    def request(self, request: Request[R]) -> R:
        if self.watcher is not None:
            self.watcher(request)
        # A request's listeners hear it first, and one that gives True has cancelled it.
        for listener in self._listeners.get(type(request), ()):
            if listener(self, request):
                return cast(R, None)
        resolver: Callable[[Bus, Event], R] | None = self._resolvers.get(type(request))
        if resolver is None:
            raise StoryFault(f"these rules have nothing to resolve {type(request).__name__}")
        self.steps += 1
        if self.steps > limits.STEPS or len(self._open) > limits.EVENT_DEPTH:
            raise self.runaway()
        self._open.append(request)
        try:
            return resolver(self, request)
        finally:
            self._open.pop()

    @property
    def depth(self) -> int:
        """How many events are being handled, one inside another."""
        return len(self._open)

    def heard(self, kind: type[Event]) -> bool:
        """Whether anything listens or watches, so that a busy path can skip making the event."""
        return kind in self._listeners or self.watcher is not None

    def resolves(self, kind: type[Event]) -> bool:
        return kind in self._resolvers

    def runaway(self) -> StoryFault:
        if self.steps > limits.STEPS:
            message = f"over the limit of {limits.STEPS:,} steps between two questions"
            return StoryFault(message, "limit")
        cycle = " -> ".join(last_cycle([type(event).__name__ for event in self._open]))
        message = f"events set each other off past the limit of {limits.EVENT_DEPTH} deep: {cycle}"
        return StoryFault(message, "limit")


def last_cycle(trail: list[str]) -> list[str]:
    """The end of the trail, from the previous time that it was where it is now."""
    earlier = [at for at, name in enumerate(trail[:-1]) if name == trail[-1]]
    return trail[earlier[-1] :] if earlier else trail[-5:]
