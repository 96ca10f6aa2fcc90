"""Which storylet a draw may call.

Counting visits for ever would swamp the search, and only their order matters. So each repeating
storylet has a count of how far it is ahead of the least seen of its peers that are always open. The
counts are hidden at first, like the rules' measures.
"""

from collections.abc import Sequence
from functools import cache, reduce

from engine.adventure.model import Adventure
from engine.adventure.steps import Scene
from engine.authoring.proof.graph import Graph, Point
from engine.authoring.proof.places import View
from engine.authoring.proof.reading import Reader
from engine.authoring.proof.terms import FALSE, Slot, Term, some
from engine.story.play import Play


class Storylets:
    def __init__(self, adventure: Adventure, graph: Graph, reader: Reader) -> None:
        self._graph, self._reader, self._lead = graph, reader, cache(self._new_lead)
        # The repeating storylets of each pool and priority.
        self._tiers: dict[tuple[str, int], list[Scene]] = {}
        for scene in adventure.scenes.values():
            if scene.storylet and not scene.storylet.once:
                self._tiers.setdefault((scene.terms.pool, scene.terms.priority), []).append(scene)

    def _peers(self, scene: Scene) -> list[Scene]:
        tier = (
            self._tiers.get((scene.terms.pool, scene.terms.priority), []) if scene.storylet else []
        )
        return tier if scene in tier and tier[1:] else []

    def _anchors(self, scene: Scene) -> list[Scene]:
        return [peer for peer in self._peers(scene) if not peer.terms.when] or self._peers(scene)

    def _new_lead(self, scene: Scene) -> Slot:
        def read(play: Play) -> int:
            seen = play.state.visits
            return seen.get(scene.id, 0) - min(seen.get(one.id, 0) for one in self._anchors(scene))

        return self._graph.slot(Slot("rule", "visited", scene.id), 0, read)

    def entering(self, at: Point, scene: Scene) -> Point:
        if not (peers := self._peers(scene)):
            return at
        at = at.set(self._lead(scene).to(self._lead(scene).op("+", 1)))
        if scene not in (anchors := self._anchors(scene)):
            return at
        least = reduce(lambda a, b: a.op("min", b), [self._lead(one).op("+", 0) for one in anchors])
        shift = self._graph.slot(Slot("rule", "the least seen storylet", scene.terms.pool))
        leads = [self._lead(peer) for peer in peers]
        return at.set(
            shift.to(least.op("min", 1).op("max", 0)), *(x.to(x.op("-", shift)) for x in leads)
        )

    def drawn(self, pool: Sequence[Scene], view: View) -> dict[str, Term]:
        """For each storylet, whether it is among those from which the weights pick."""
        is_open = {scene: self._reader.read(scene.terms.when, view) for scene in pool}

        def loses(scene: Scene, rival: Scene) -> Term:
            ours, theirs = scene.terms, rival.terms
            if theirs.priority != ours.priority or ours.once or rival is scene:
                return is_open[rival] & (theirs.priority > ours.priority)
            if theirs.once:
                return is_open[rival] & self._reader.measure("visited", scene.id)
            return is_open[rival] & self._lead(scene).exceeds(self._lead(rival))

        beaten = {scene: some([FALSE, *(loses(scene, rival) for rival in pool)]) for scene in pool}
        return {scene.id: is_open[scene] & ~beaten[scene] for scene in pool} | {
            "": ~some(is_open.values())
        }
