"""Where each box and line of the map goes: a layered layout, in Sugiyama's way.

1. `layers` gives each place a row, so that the story runs down the page.
2. A way that passes rows gets a dummy node, a lane, in each. So no line passes through a box.
3. `ordering` sorts each row to lessen crossings, and then gives every slot its x.
4. Each line is drawn through its slots, and meets a box at a port of its own.
"""

from itertools import pairwise

from attrs import frozen

from engine.authoring.maps.graph import Edge, Graph
from engine.authoring.maps.layers import assign_rows
from engine.authoring.maps.ordering import Rows, Slot, arrange

Point = tuple[float, float]
BOX_WIDTH = 164
BOX_HEIGHT = 56
_MARGIN = 24
_BOX_GAP = 22
_LANE = 14
# In a vast tangle, the longest lines are left as stubs once there are this many lanes.
_MOST_LANES = 60_000


@frozen
class Line:
    way: Edge
    # From the source to the target. It runs straight through rows, and curves between them.
    points: list[Point]
    goes_back: bool


@frozen
class Layout:
    width: float
    height: float
    # The top left corner of each place.
    boxes: dict[str, Point]
    lines: list[Line]


def lay_out(graph: Graph) -> Layout:
    slots = {name: Slot(row, BOX_WIDTH + _BOX_GAP) for name, row in assign_rows(graph).items()}
    rows: Rows = [[] for _ in range(max(slot.row for slot in slots.values()) + 1)]
    for slot in slots.values():
        rows[slot.row].append(slot)
    chains = _add_lanes(graph, slots, rows)
    arrange(rows)
    tops = _row_tops(rows)
    boxes = {name: (_MARGIN + s.x - BOX_WIDTH / 2, tops[s.row]) for name, s in slots.items()}
    ports = _ports(chains)
    lines = []
    for way, chain in chains:
        back = slots[way.target].row < slots[way.source].row
        near, far = (0, BOX_HEIGHT) if back else (BOX_HEIGHT, 0)
        points: list[Point] = []
        for one, other in pairwise(chain):
            for end, towards, y in ((one, other, near), (other, one, far)):
                x = end.x + ports.get((end, towards, back, way.is_call), 0)
                points.append((_MARGIN + x, tops[end.row] + y))
        if len(chain) == 1 and way.source != way.target:
            x, edge = boxes[way.source][0] + 8, boxes[way.source][1] + near
            points = [(x, edge), (x, edge + (-16 if back else 16))]
        lines.append(Line(way, points, back))
    width = max(row[-1].x + row[-1].width / 2 for row in rows) + 2 * _MARGIN
    return Layout(width, tops[-1] + BOX_HEIGHT + _MARGIN, boxes, lines)


def _add_lanes(graph: Graph, slots: dict[str, Slot], rows: Rows) -> list[tuple[Edge, list[Slot]]]:
    """The slots along each way. Those bound for one place share a lane."""
    lanes: dict[tuple[str, bool, int], Slot] = {}
    joined: set[tuple[Slot, Slot]] = set()
    chains = []
    for way in sorted(graph.ways, key=lambda w: abs(slots[w.source].row - slots[w.target].row)):
        source, target = slots[way.source], slots[way.target]
        step = 1 if source.row < target.row else -1
        passed = range(source.row + step, target.row, step)
        chain = [source]
        if source is not target and (len(lanes) < _MOST_LANES or not passed):
            for row in passed:
                if (key := (way.target, way.is_call, row)) not in lanes:
                    lanes[key] = Slot(row, _LANE, is_line=True)
                    rows[row].append(lanes[key])
                chain.append(lanes[key])
            chain.append(target)
        for upper, lower in pairwise(chain[::step]):
            if (upper, lower) not in joined:
                joined.add((upper, lower))
                upper.below.append(lower)
                lower.above.append(upper)
        chains.append((way, chain))
    return chains


def _row_tops(rows: Rows) -> list[float]:
    """Lines that go far across need more room, or they would run together."""
    tops: list[float] = [_MARGIN]
    for row in rows[:-1]:
        across = max((abs(slot.x - lower.x) for slot in row for lower in slot.below), default=0)
        tops.append(tops[-1] + BOX_HEIGHT + round(min(30 + across / 9, 150)))
    return tops


# A box, the next slot along a line from it, and whether the line goes back and is a call.
Port = tuple[Slot, Slot, bool, bool]


def _ports(chains: list[tuple[Edge, list[Slot]]]) -> dict[Port, float]:
    """How far from the middle of a box each line meets it. They are spread along its edge."""
    edges: dict[tuple[Slot, int], dict[Port, None]] = {}
    for way, chain in chains:
        if chain[1:]:
            back = chain[1].row < chain[0].row
            for box, towards in (chain[:2], chain[:-3:-1]):
                edges.setdefault((box, towards.row), {})[box, towards, back, way.is_call] = None
    offsets = {}
    for ports in edges.values():
        spacing = min(18, (BOX_WIDTH - 36) / len(ports))
        for at, port in enumerate(sorted(ports, key=lambda port: (port[1].x, *port[2:]))):
            offsets[port] = (at - (len(ports) - 1) / 2) * spacing
    return offsets
