"""Where each box and line of the map goes. No line passes through a box."""

from itertools import pairwise

from attrs import frozen

from engine.authoring.maps.arranging import Rows, Slot, arrange
from engine.authoring.maps.graph import Graph, Way
from engine.authoring.maps.rows import assign_rows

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
    way: Way
    # From the source to the target. It runs straight through rows, and curves between them.
    points: list[Point]
    goes_back: bool
    is_stub: bool = False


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
    chains = _thread(graph, slots, rows)
    arrange(rows)
    tops = _row_tops(rows)
    boxes = {name: (_MARGIN + s.x - BOX_WIDTH / 2, tops[s.row]) for name, s in slots.items()}
    doors = _doors(chains)
    lines = []
    for way, chain in chains:
        back = slots[way.target].row < slots[way.source].row
        near, far = (0, BOX_HEIGHT) if back else (BOX_HEIGHT, 0)
        points: list[tuple[float, float]] = []
        for one, other in pairwise(chain):
            for end, towards, y in ((one, other, near), (other, one, far)):
                x = end.x + doors.get((end, towards, back, way.is_call), 0)
                points.append((_MARGIN + x, tops[end.row] + y))
        if stub := len(chain) == 1 and way.source != way.target:
            x, edge = boxes[way.source][0] + 8, boxes[way.source][1] + near
            points = [(x, edge), (x, edge + (-16 if back else 16))]
        lines.append(Line(way, points, back, stub))
    width = max(row[-1].x + row[-1].width / 2 for row in rows) + 2 * _MARGIN
    return Layout(width, tops[-1] + BOX_HEIGHT + _MARGIN, boxes, lines)


def _thread(graph: Graph, slots: dict[str, Slot], rows: Rows) -> list[tuple[Way, list[Slot]]]:
    """The slots along each way. Those bound for one place share a lane, like tributaries."""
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
Door = tuple[Slot, Slot, bool, bool]


def _doors(chains: list[tuple[Way, list[Slot]]]) -> dict[Door, float]:
    """How far from the middle of a box each line meets it. They are spread along its edge."""
    edges: dict[tuple[Slot, int], dict[Door, None]] = {}
    for way, chain in chains:
        if chain[1:]:
            back = chain[1].row < chain[0].row
            for box, towards in (chain[:2], chain[:-3:-1]):
                edges.setdefault((box, towards.row), {})[box, towards, back, way.is_call] = None
    offsets = {}
    for doors in edges.values():
        spacing = min(18, (BOX_WIDTH - 36) / len(doors))
        for at, door in enumerate(sorted(doors, key=lambda door: (door[1].x, *door[2:]))):
            offsets[door] = (at - (len(doors) - 1) / 2) * spacing
    return offsets
