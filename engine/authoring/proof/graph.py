"""A story as a control-flow graph: points, joined by edges with a guard and some assignments."""

from collections import Counter, deque
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from attrs import evolve

from engine.authoring.proof.budget import Budget
from engine.authoring.proof.terms import FALSE, TRUE, Move, Slot, Term, replaced, slots_in
from engine.core.graphs import postorder, reached

# The argument that stands for all of a function's arguments, until the graph knows them.
EVERY = "*"
# What an edge is a sign of: a "scene", "choice", "option", "claim" or "false-clue" by its id, or a
# "fault".
Mark = tuple[str, Any]
# Says whether a guard may hold in any state, and whether it may in every one.
Judge = Callable[[Term], tuple[bool, bool]]


class Edge(NamedTuple):
    target: "Point"
    guard: Term
    moves: tuple[Move, ...]
    marks: tuple[Mark, ...]
    # The step that it comes from. Slots that one step uses get bits that lie together.
    origin: Hashable


class Point:
    """Each method adds edges, and gives the point after them. One with no graph is never reached,
    and is false."""

    __slots__ = ("graph",)

    def __init__(self, graph: "Graph | None" = None) -> None:
        self.graph = graph

    def __bool__(self) -> bool:
        return self.graph is not None

    def link(self, to: "Point", guard: Term = TRUE, *moves: Move | None, mark: Any = None) -> None:
        if self.graph and guard != FALSE:
            edge = Edge(to, guard, (*filter(None, moves),), (mark,) * bool(mark), self.graph.origin)
            self.graph.leaving.setdefault(self, []).append(edge)

    def when(self, guard: Term = TRUE, *moves: Move | None, mark: Any = None) -> "Point":
        after = self.graph.point() if self.graph and guard != FALSE else NOWHERE
        self.link(after, guard, *moves, mark=mark)
        return after

    def branch(self, condition: Term) -> tuple["Point", "Point"]:
        return self.when(condition), self.when(~condition)

    def set(self, *moves: Move | None) -> "Point":
        return self.when(TRUE, *moves)

    def jump(self, build: Callable[..., None], *given: Hashable) -> None:
        """Go to a shared point. `build(*given, point)` writes what follows it, once and later."""
        if graph := self.graph:
            if (name := (build, *given)) not in graph.named:
                graph.named[name] = graph.point()
                graph.unbuilt.append((partial(build, *given), graph.named[name], graph.origin))
            self.link(graph.named[name])


# A game is over at an author's ending, a built-in one, or a fault. An edge to BROKEN is no move
# in the game: it only shows where a claim fails or a clue lies.
NOWHERE, ENDING, FATE, FAULT, BROKEN = (Point() for _ in range(5))


def join(*points: Point) -> Point:
    first, *others = [*filter(None, points)] or [NOWHERE]
    joined = first.when() if others else first
    for point in others:
        point.link(joined)
    return joined


class Graph:
    def __init__(self, budget: Budget) -> None:
        self.budget, self.start = budget, Point(self)
        self.leaving: dict[Point, list[Edge]] = {}
        self.named: dict[Hashable, Point] = {}
        self.unbuilt: deque[tuple[Callable[[Point], None], Point, Hashable]] = deque()
        self.origin: Hashable = None
        # The scenes' entrances and the questions, which are never folded away.
        self.scene_at: dict[Point, str] = {}
        # Each slot's first value if it has one, and how to read it from a real game.
        self.starts: dict[Slot, int | None] = {}
        self.readers: dict[Slot, Callable[[Any], Any] | None] = {}
        # Slots that are read together, though in a test too large for that to show.
        self.kin: dict[Hashable, list[Slot]] = {}
        self.texts, self.strings = [""], {"": 0}

    def string(self, text: str) -> int:
        if self.strings.setdefault(text, len(self.texts)) == len(self.texts):
            self.texts.append(text)
        return self.strings[text]

    def slot(self, slot: Slot, start: int | None = None, read: Any = None) -> Slot:
        if slot not in self.starts:
            self.starts[slot], self.readers[slot] = start, read
        return slot

    def point(self) -> Point:
        self.budget.spend_point()
        return Point(self)

    def edges(self) -> Iterator[Edge]:
        return (edge for edges in self.leaving.values() for edge in edges)

    def finish(self, *tests: Term) -> None:
        """Spell out the moves on whole functions, and drop the slots that no guard depends on."""
        known: dict[Slot, list[Slot]] = {}
        for slot in (slot for slot in self.starts if slot.argument not in ("", EVERY)):
            known.setdefault(evolve(slot, argument=EVERY), []).append(slot)

        def spelt_out(move: Move) -> Iterator[Move]:
            for slot in known.get(move.slot, ()) if move.slot.argument == EVERY else [move.slot]:
                least, most = (end and replaced(end, move.slot, slot) for end in move[1:3])
                yield move if slot is move.slot else Move(slot, least, most, move.by_dice)

        for edges in self.leaving.values():
            for at, edge in enumerate(edges):
                if any(move.slot.argument == EVERY for move in edge.moves):
                    moves = tuple(each for move in edge.moves for each in spelt_out(move))
                    edges[at] = edge._replace(moves=moves)
        relevant = self.cone(slots_in(*tests, *{edge.guard for edge in self.edges()}))
        self.starts = {slot: start for slot, start in self.starts.items() if slot in relevant}
        self.leaving = self.reduced(relevant, lambda guard: (True, guard == TRUE))
        del self._sources

    def cone(self, slots: Iterable[Slot]) -> set[Slot]:
        """The cone of influence: these slots, and those that they are worked out from."""
        return reached(slots, self._sources)

    @cached_property
    def _sources(self) -> dict[Slot, list[Slot]]:
        sources: dict[Slot, list[Slot]] = {}
        for move in {move for edge in self.edges() for move in edge.moves}:
            sources.setdefault(move.slot, []).extend(slots_in(move.least, move.most))
        return sources

    def reduced(self, slots: Container[Slot], judge: Judge) -> dict[Point, list[Edge]]:
        """The edges that the start leads to, with only these slots set, and no idle points."""
        leaving = {p: [e for e in edges if judge(e.guard)[0]] for p, edges in self.leaving.items()}
        entering = Counter(edge.target for edges in leaving.values() for edge in edges)

        def exits(point: Point) -> list[Point]:
            return [edge.target for edge in leaving.get(point, ())]

        same, futures = dict[Point, Point](), dict[Hashable, Point]()
        # Successors come first, so that a chain or a diamond folds up in one pass.
        for point in postorder(self.start, exits):
            self.budget.spend()
            alike: dict[Hashable, Edge] = {}
            for to, guard, moves, marks, origin in leaving.get(point, ()):
                onward = leaving.get(to := same.get(to, to), [])
                is_idle = len(onward) == 1 and to not in self.scene_at and judge(onward[0].guard)[1]
                # Copying an assignment into several edges would multiply the work.
                if is_idle and (not onward[0].moves or entering[to] == 1):
                    entering[onward[0].target] += entering[to] > 1
                    to, _, more, further, own = onward[0]
                    moves, marks, origin = moves + more, marks + further, origin or own
                moves = tuple(move for move in moves if move.slot in slots)
                if twin := alike.get(key := (to, moves, marks)):
                    guard, entering[to] = guard | twin.guard, entering[to] - 1
                alike[key] = Edge(to, guard, moves, marks, origin)
            leaving[point] = list(alike.values())
            # Points with the same future are one, such as the poison after each choice in a scene.
            if alike and point not in self.scene_at:
                same[point] = futures.setdefault((*(edge[:4] for edge in alike.values()),), point)
                entering[same[point]] += entering[point] * (same[point] is not point)
        return {point: leaving.get(point, []) for point in [*postorder(self.start, exits)][::-1]}
