"""The story at one level of detail, and the searches that can be made of it.

Following every gauge of every character would swamp the search, and few stories need it. So each
question starts with the rules' measures hidden: a test of one may go either way. If the answer then
rests on a hidden measure, that one is tracked and the question is asked again. This is abstraction
refinement. Hiding only adds possibilities, so what is unreachable at any level is unreachable.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from oxidd.bcdd import BCDDFunction as States
from oxidd.bcdd import BCDDManager

from engine.authoring.proof.encoding import Encoding
from engine.authoring.proof.graph import ENDING, FATE, FAULT, Mark, Point
from engine.authoring.proof.ranges import Ranges
from engine.authoring.proof.routes import Router
from engine.authoring.proof.search import Leg, Network, Path, Reach, Targets
from engine.authoring.proof.story import Story
from engine.authoring.proof.terms import Slot, slots_in
from engine.core.graphs import circles

K = TypeVar("K")
_FEW_BITS = 40
# The kinds of slot that hold the story's own values, and how many bits of them are worth hiding.
_OWN, WORTH_HIDING = ("var", "word"), 30
NONE: Targets = {}


def union(pairs: Iterable[tuple[Point, States]]) -> Targets:
    joined: dict[Point, States] = {}
    for point, states in pairs:
        joined[point] = joined[point] | states if point in joined else states
    return joined


class Detail(Network):
    def __init__(self, story: Story, ranges: Ranges, hidden: set[Slot], nodes: BCDDManager) -> None:
        super().__init__(story.graph, Encoding(ranges, hidden, nodes))
        self.story, self.ranges, self.hidden = story, ranges, hidden
        self.router = Router(story, self)

    def refined(self, path: Path) -> "Detail | None":
        """With the last hidden guess on the path tracked, or else with wider windows."""
        graph, ranges, hidden = self.story.graph, self.ranges, self.hidden
        doubted = [ranges.windows[slot] for leg in path for slot in slots_in(*leg.doubted)]
        if names := {str(slot) for slot in self.hidden_on(path)}:
            hidden = hidden - graph.cone(slot for slot in hidden if str(slot) in names)
        # The guess that matters may lie on another path, so a small story is tried in full.
        elif 0 < sum(ranges.windows[slot].width for slot in hidden) <= _FEW_BITS:
            hidden = set()
        elif not ranges.is_wide and any(window.above or window.below for window in doubted):
            ranges = Ranges(graph, is_wide=True)
        else:
            return None
        return Detail(self.story, ranges, hidden, self.code.manager)

    def narrowed(self, mark: Mark) -> "Detail | None":
        """With the story's own values hidden too, but for those that the mark's guards read.

        None if so few would be hidden that it is not worth a search of its own.
        """
        graph, windows = self.story.graph, self.ranges.windows
        read = slots_in(*(edge.guard for edge in graph.edges() if mark in edge.marks))
        kept = graph.cone([*read, *self.story.vital])
        others = {x for x in windows if x.kind in _OWN and x not in kept}
        others = {slot for slot in others if windows[slot].width}
        if sum(windows[slot].width for slot in others) <= WORTH_HIDING:
            return None
        return Detail(self.story, self.ranges, self.hidden | others, self.code.manager)

    def widened(self, path: Path) -> "Detail | None":
        """With all of the story's own values that are guessed at on the path tracked."""
        doubted = self.hidden.intersection(x for leg in path for x in slots_in(*leg.doubted))
        if not (own := self.story.graph.cone(x for x in doubted if x.kind in _OWN)):
            return self.refined(path) if doubted else None
        return Detail(self.story, self.ranges, self.hidden - own, self.code.manager)

    def hidden_on(self, path: Path) -> set[Slot]:
        hidden = (self.hidden.intersection(slots_in(*leg.doubted)) for leg in reversed(path))
        return next(filter(None, hidden), set())

    def marked(self, *kinds: str) -> dict[Mark, Targets]:
        marked: dict[Mark, list[tuple[Point, States]]] = {}
        for arc in self.arcs():
            for mark in (mark for mark in arc.edge.marks if mark[0] in kinds):
                marked.setdefault(mark, []).append((arc.source, arc.may))
        return {mark: union(pairs) for mark, pairs in marked.items()}

    def nearest(self, wanted: Mapping[K, Targets], known: Targets = NONE) -> tuple[K, Path] | None:
        """A target that the graph can reach from the start or a known state, and a way to it."""
        reach = Reach(self, union(pair for targets in wanted.values() for pair in targets.items()))
        if not (source := reach.meets({**known, **self.start})):
            return None
        path = reach.path(*source)
        point, states = (path[-1].arc.target, path[-1].states) if path else source
        met = (k for k, at in wanted.items() if point in at and (at[point] & states).satisfiable())
        # A mark is on an edge, and its guard may be the guess.
        key = next(met)
        last = [arc for arc in self.leaving[point] if key in arc.edge.marks][:1]
        return key, path + [Leg(arc, states, arc.doubted(states)) for arc in last]

    def outside(self, *ends: Point, surely: bool = False) -> Targets:
        """The states, where play can stay, with no way to a fault or an end."""
        impossible = ((point, ~states) for point, states in self._stays.items())
        over = ((end, self.code.true) for end in (FAULT, ENDING, *ends))
        reach = Reach(self, union([*impossible, *over]), surely).finished()
        stays = (point for point in self._stays if FATE in ends or point in self.story.sure)
        return {point: ~reach[point] for point in stays if self.code.is_possible(~reach[point])}

    @cached_property
    def _stays(self) -> dict[Point, States]:
        """The questions, and the scenes that can lead back to themselves without one."""
        sure, scenes = self.story.sure, self.story.graph.scene_at
        asked = {at: self.code.truth(sure[at]).may_hold for at in sure if at in self.leaving}
        exits = {at: [x.target for x in self.leaving[at] if at not in asked] for at in self.leaving}
        part = circles(exits, exits.__getitem__)
        loops = (at for at in scenes if any(part[at] == part[to] for to in exits.get(at, ())))
        return asked | dict.fromkeys(loops, self.code.true)
