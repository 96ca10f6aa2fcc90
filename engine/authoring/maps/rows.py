"""Which row each place is drawn in, so that the story runs down the page."""

from engine.authoring.maps.graph import Graph
from engine.core.graphs import circles

Links = dict[str, list[str]]
_SCRAP = 4


def assign_rows(graph: Graph) -> dict[str, int]:
    """No way joins two places in one row. The places come in the order of the story."""
    onward: Links = {name: [] for name in graph.places}
    for way in graph.ways:
        if way.source != way.target:
            onward[way.source].append(way.target)
    led_to = {target for targets in onward.values() for target in targets}
    rows: dict[str, int] = {}
    _hang(graph.start, 0, onward, rows)
    # What the start does not lead to goes underneath: the fates' endings, for one.
    floor = max(rows.values()) + 1
    for root in sorted(graph.places, key=lambda name: name in led_to):
        if root not in rows:
            if onward[root] and all(target in rows for target in onward[root]):
                rows[root] = min(rows[target] for target in onward[root]) - 1
            else:
                placed = len(rows)
                _hang(root, floor, onward, rows)
                # A whole act may hang from a trigger. Only scraps are set side by side.
                if len(rows) - placed > _SCRAP:
                    floor = max(rows.values())
    number = {row: at for at, row in enumerate(sorted(set(rows.values())))}
    return {name: number[row] for name, row in rows.items()}


def _hang(root: str, top: int, onward: Links, rows: dict[str, int]) -> None:
    """Place all that the root leads to, each below whatever leads on to it."""
    order = _story_order(root, onward, rows)
    highest = dict.fromkeys(order, top)
    for loop in _loops(order, onward):
        # Errands read best in the story's order, but that winds a maze into one long snake.
        story, maze = (_stack(o, highest, onward, rows) for o in (loop, _outwards(loop, onward)))
        rows |= maze if 1.5 * _stretch(maze, onward) < _stretch(story, onward) else story
        bottom = max(rows[name] for name in loop)
        for name in loop:
            for target in (target for target in onward[name] if target not in rows):
                # What follows a hub starts below all the errands that come back to it.
                above = bottom if onward[target] else rows[name]
                highest[target] = max(highest[target], above + 1)


def _stack(
    order: list[str], highest: dict[str, int], onward: Links, placed: dict[str, int]
) -> dict[str, int]:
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


def _stretch(rows: dict[str, int], onward: Links) -> int:
    """How many rows the ways among these places cross in all."""
    return sum(abs(rows.get(to, row) - row) for name, row in rows.items() for to in onward[name])


def _outwards(loop: list[str], onward: Links) -> list[str]:
    """The nearest to the loop's first place come first."""
    order, left = loop[:1], set(loop[1:])
    for name in order:
        for target in onward[name]:
            if target in left:
                left.remove(target)
                order.append(target)
    return order


def _story_order(root: str, onward: Links, done: dict[str, int]) -> list[str]:
    """Each place comes before those it leads to, except where the story loops back."""
    finished, seen, trail = [], {root}, [(root, reversed(onward[root]))]
    while trail:
        name, targets = trail[-1]
        target = next((t for t in targets if t not in seen and t not in done), None)
        if target is None:
            finished.append(name)
            trail.pop()
        else:
            seen.add(target)
            trail.append((target, reversed(onward[target])))
    return finished[::-1]


def _loops(order: list[str], onward: Links) -> list[list[str]]:
    """The groups whose places can all reach one another."""
    within = set(order)
    circle = circles(order, lambda name: within.intersection(onward[name]))
    loops: dict[int, list[str]] = {}
    for name in order:
        loops.setdefault(circle[name], []).append(name)
    return list(loops.values())
