"""Backward reachability: the states, at each point, from which some target can be reached.

The order of work decides everything. Each strongly connected part of the graph is finished before
those that lead to it. Within one, the edges that change nothing are taken to a fixed point, then
those that change counters, then one flag's, and then it starts again. This is saturation. It keeps
the sets close to "wherever you are, whatever the hour", which have small diagrams.

A search for what *may* happen takes every edge that is possible. A search for what *surely* can
trusts only what the player or the dice can bring about, and otherwise needs every possibility to
work out.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from heapq import heappop, heappush
from itertools import chain, count
from math import inf
from typing import NamedTuple

from oxidd.bcdd import BCDDFunction as States

from engine.authoring.proof.budget import OverBudget
from engine.authoring.proof.encoding import Encoding
from engine.authoring.proof.graph import BROKEN, Edge, Graph, Point
from engine.authoring.proof.terms import Term
from engine.core import limits
from engine.core.graphs import circles

Targets = Mapping[Point, States]


class Arc:
    """An edge, encoded."""

    def __init__(self, source: Point, edge: Edge, code: Encoding, part: int) -> None:
        self.edge, self.source, self.target = edge, source, edge.target
        self.may, fails = code.truth(edge.guard)
        self.sure, self.moves = ~fails, [code.assignment(move) for move in edge.moves]
        self.priority = part, max((code.priority(move.slot) for move in edge.moves), default=0)

    def before(self, states: States, surely: bool = False) -> States:
        """The states from which its moves lead into these, whatever its guard."""
        for move in reversed(self.moves):
            states = move.before(states, surely)
        return states

    def after(self, states: States) -> States:
        states &= self.may
        for move in self.moves:
            states = move.after(states)
        return states

    def doubted(self, states: States) -> list[Term]:
        """What is being guessed at when the edge is taken from these states."""
        terms = [] if (states & self.sure).satisfiable() else [self.edge.guard]
        for each in self.moves:
            if not each.is_exact or each.move.by_dice:
                terms += (t for t in (each.move.slot, each.move.least, each.move.most) if t)
        return terms


class Leg(NamedTuple):
    arc: Arc
    # The states after it.
    states: States
    doubted: list[Term]


Path = list[Leg]


class Network:
    """The edges that play can take, encoded, and the order in which to work on them."""

    def __init__(self, graph: Graph, code: Encoding) -> None:
        self.code, self.budget = code, graph.budget
        starts = {slot: start for slot, start in graph.starts.items() if start is not None}
        self.start = {graph.start: code.state(starts)}
        tracked = {slot for slot, levels in code.levels.items() if levels}
        judge = cache(lambda test: ((may := code.truth(test).may_hold).satisfiable(), may.valid()))
        edges = graph.reduced(tracked, judge)
        part = circles([graph.start], lambda point: [edge.target for edge in edges[point]])
        self.leaving: dict[Point, list[Arc]] = {point: [] for point in part}
        self.entering: dict[Point, list[Arc]] = {point: [] for point in part}
        for point, edge in ((at, edge) for at in edges for edge in edges[at]):
            self.budget.spend()
            self.leaving[point].append(arc := Arc(point, edge, code, part[point]))
            self.entering[edge.target].append(arc)
        # The points at which some guard has three values.
        self.doubtful = {arc.source for arc in self.arcs() if arc.sure != arc.may}
        self.is_exact = not self.doubtful and all(m.is_exact for a in self.arcs() for m in a.moves)
        self.latest: Reach | None = None
        self.most_nodes = inf

    def arcs(self) -> Iterator[Arc]:
        return (arc for arcs in self.leaving.values() for arc in arcs)


class Reach:
    """One search. It can be stopped as soon as it takes in the start, and taken up again."""

    def __init__(self, network: Network, targets: Targets, surely: bool = False) -> None:
        self._network, self._surely, self._false = network, surely, network.code.false
        network.latest = self
        self.sets: dict[Point, States] = {}
        # Each point's set as it grew, with the time. Every state has an edge to an earlier one.
        self._rings: dict[Point, list[tuple[int, States]]] = defaultdict(list)
        self._waiting: list[tuple[tuple[int, int], int, Arc]] = []
        self._queued: set[Arc] = set()
        self._behind: dict[Arc, States] = {}
        self._order, self._time = count(), 0
        # How often each edge has added something, to say what a long search was busy with.
        self.work = Counter[Arc]()
        for point, states in targets.items():
            if point in network.leaving:
                self._grow(point, states)

    def __getitem__(self, point: Point) -> States:
        return self.sets.get(point, self._false)

    def _grow(self, point: Point, states: States) -> bool:
        old = self.sets.get(point, self._false)
        if (new := old | states) == old:
            return False
        self.sets[point] = new
        self._rings[point].append((self._time, new))
        for arc in self._network.entering[point]:
            if arc not in self._queued:
                self._queued.add(arc)
                heappush(self._waiting, (arc.priority, next(self._order), arc))
        return True

    def meets(self, sources: Targets) -> tuple[Point, States] | None:
        """Search until it takes in some of these states, or it is plain that it never will."""
        for point in chain(list(self.sets), self._run()):
            if point in sources and (states := self[point] & sources[point]).satisfiable():
                return point, states
        return None

    def finished(self) -> "Reach":
        self.meets({})
        return self

    def _run(self) -> Iterator[Point]:
        network, manager = self._network, self._network.code.manager
        while self._waiting:
            self._queued.remove(arc := heappop(self._waiting)[2])
            self._time += 1
            if not self._time % 64:
                network.budget.spend()
                if (nodes := manager.approx_num_inner_nodes()) > network.most_nodes:
                    raise OverBudget
                if nodes > limits.DEEP_NODES * 3 // 4:
                    manager.gc()
            behind = arc.before(self[arc.target], self._surely)
            states = (arc.sure if self._surely else arc.may) & behind
            if self._surely and arc.source in network.doubtful:
                self._behind[arc] = behind
                states |= self._whatever_happens(arc.source)
            if self._grow(arc.source, states):
                self.work[arc] += 1
                yield arc.source

    def _whatever_happens(self, point: Point) -> States:
        some, every = self._false, ~self._false
        for arc in (arc for arc in self._network.leaving[point] if arc.target != BROKEN):
            some |= arc.may
            every &= arc.may.imp(self._behind.get(arc, self._false))
        return some & every

    def ring(self, point: Point, states: States) -> tuple[int, States] | None:
        """The first time at which any of the states was in the point's set, and those that were."""
        rings = self._rings.get(point, [])
        at = bisect_left(rings, True, key=lambda ring: (ring[1] & states).satisfiable())
        return (rings[at][0], rings[at][1] & states) if at < len(rings) else None

    def path(self, point: Point, states: States) -> Path:
        """A way from some of the states to a target."""
        path: Path = []
        ring = self.ring(point, states)
        while ring and ring[0]:
            self._network.budget.spend()
            states, arcs = ring[1], self._network.leaving[point]
            onward = ((r, arc) for arc in arcs if (r := self.ring(arc.target, arc.after(states))))
            ring, arc = min(onward, key=lambda pair: pair[0][0])
            path.append(Leg(arc, ring[1], arc.doubted(states)))
            point = arc.target
        return path
