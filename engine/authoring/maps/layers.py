"""Which row each place is drawn in, so that the story runs down the page.

The places are taken in reverse postorder, one strongly connected component (a loop) at a time, and
each goes in the highest row below all that lead to it. Within a loop some ways must point up. It
is stacked both in that order and breadth first, and the second wins if its lines are far shorter.
"""

from engine.authoring.maps.graph import Graph
from engine.core.graphs import circles, postorder

Links = dict[str, list[str]]
_FEW = 4


def assign_rows(graph: Graph) -> dict[str, int]:
    """No way joins two places in one row. The places come in the order of the story."""
    onward: Links = {name: [] for name in graph.places}
    for way in graph.ways:
        if way.source != way.target:
            onward[way.source].append(way.target)
    led_to = {target for targets in onward.values() for target in targets}
    rows: dict[str, int] = {}
    _place_from(graph.start, 0, onward, rows)
    # What the start does not lead to goes underneath: the fates' endings, for one.
    floor = max(rows.values()) + 1
    for root in sorted(graph.places, key=lambda name: name in led_to):
        if root not in rows:
            if onward[root] and all(target in rows for target in onward[root]):
                rows[root] = min(rows[target] for target in onward[root]) - 1
            else:
                placed = len(rows)
                _place_from(root, floor, onward, rows)
                # A few places may share rows with the next few, but a whole act needs its own.
                if len(rows) - placed > _FEW:
                    floor = max(rows.values())
    number = {row: at for at, row in enumerate(sorted(set(rows.values())))}
    return {name: number[row] for name, row in rows.items()}


def _place_from(root: str, top: int, onward: Links, rows: dict[str, int]) -> None:
    """Place all that the root leads to, each below whatever leads on to it."""
    # Each place comes before those it leads to, except where the story loops back.
    order = [*postorder(root, lambda name: [t for t in onward[name][::-1] if t not in rows])][::-1]
    highest = dict.fromkeys(order, top)
    for loop in _loops(order, onward):
        # Side trips from a hub read best depth first, but that draws a maze as one long column.
        story, maze = (
            _stack(o, highest, onward, rows) for o in (loop, _breadth_first(loop, onward))
        )
        rows |= maze if 1.5 * _span(maze, onward) < _span(story, onward) else story
        bottom = max(rows[name] for name in loop)
        for name in loop:
            for target in (target for target in onward[name] if target not in rows):
                # What follows a hub starts below all the side trips that come back to it.
                above = bottom if onward[target] else rows[name]
                highest[target] = max(highest[target], above + 1)


def _stack(
    order: list[str], highest: dict[str, int], onward: Links, placed: dict[str, int]
) -> dict[str, int]:
    """Each place goes below those before it that lead to it, and in no row that it leads to."""
    rows = {name: highest[name] for name in order}
    done: dict[str, int] = {}
    for name in order:
        taken = {done.get(target, placed.get(target)) for target in onward[name]}
        while rows[name] in taken:
            rows[name] += 1
        done[name] = rows[name]
        for target in onward[name]:
            if target in rows and target not in done:
                rows[target] = max(rows[target], rows[name] + 1)
    return done


def _span(rows: dict[str, int], onward: Links) -> int:
    """How many rows the ways among these places cross in all."""
    return sum(abs(rows.get(to, row) - row) for name, row in rows.items() for to in onward[name])


def _breadth_first(loop: list[str], onward: Links) -> list[str]:
    order, left = loop[:1], set(loop[1:])
    for name in order:
        for target in onward[name]:
            if target in left:
                left.remove(target)
                order.append(target)
    return order


def _loops(order: list[str], onward: Links) -> list[list[str]]:
    """The groups whose places can all reach one another."""
    within = set(order)
    circle = circles(order, lambda name: within.intersection(onward[name]))
    loops: dict[int, list[str]] = {}
    for name in order:
        loops.setdefault(circle[name], []).append(name)
    return list(loops.values())
