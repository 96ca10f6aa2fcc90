"""Ordering the rows of a layered layout, and placing their slots from left to right.

Crossings are lessened by the barycentre method, with swaps of neighbours, and the best sweep is
kept. Then each slot is drawn towards its neighbours above and below. Those that would overlap move
as a block (pool adjacent violators), and at last each unbranching run is stood in one column.
"""

from bisect import bisect_right, insort
from itertools import chain, pairwise, product
from math import inf
from statistics import median

from attrs import Factory, define

# Bigger maps get fewer sweeps, so that the work stays near this many visits to a slot.
_WORK = 60_000


@define(eq=False)
class Slot:
    """Room in a row, for a place or for a line that passes through."""

    row: int
    width: float
    is_line: bool = False
    x: float = 0
    above: list["Slot"] = Factory(list)
    below: list["Slot"] = Factory(list)


Rows = list[list[Slot]]


def arrange(rows: Rows) -> None:
    """Reorder each row, and give each slot the x of its middle."""
    sweeps = max(4, min(60, _WORK // sum(map(len, rows))))
    _lessen_crossings(rows, sweeps)
    for row in rows:
        _settle(row, [(0, 1)] * len(row))
    for sweep in range(2 * sweeps):
        for row in rows if sweep % 2 else reversed(rows):
            _settle(row, [_pull(slot, straighten=sweep > sweeps // 2) for slot in row])
    _straighten(rows)
    left = min(slot.x - slot.width / 2 for slot in chain(*rows))
    for slot in chain(*rows):
        slot.x -= left


def _lessen_crossings(rows: Rows, sweeps: int) -> None:
    """Sort each row by where its neighbours are, down and up in turn, and keep the best."""
    for row in rows:
        _number(row)
    best, fewest = [list(row) for row in rows], _crossings(rows)
    for sweep in range(sweeps):
        down = sweep % 2 == 0
        for row in rows if down else reversed(rows):
            row.sort(key=lambda slot: _barycentre((slot.above if down else slot.below) or [slot]))
            _number(row)
        for row in rows:
            _swap_neighbours(row, on_ties=sweep % 4 > 1)
        if (count := _crossings(rows)) < fewest:
            best, fewest = [list(row) for row in rows], count
    rows[:] = best


def _number(row: list[Slot]) -> None:
    for at, slot in enumerate(row):
        slot.x = (at + 0.5) / len(row)


def _barycentre(slots: list[Slot]) -> float:
    return sum(slot.x for slot in slots) / len(slots)


def _swap_neighbours(row: list[Slot], on_ties: bool) -> None:
    for at in (*range(len(row) - 1), *reversed(range(len(row) - 2))):
        left, right = row[at], row[at + 1]
        gain = sum(
            (ours.x > theirs.x) - (ours.x < theirs.x)
            for side in ((left.above, right.above), (left.below, right.below))
            for ours, theirs in product(*side)
        )
        if gain > 0 or (on_ties and gain == 0):
            row[at], row[at + 1], left.x, right.x = right, left, right.x, left.x


def _crossings(rows: Rows) -> int:
    count = 0
    for row in rows:
        ends: list[float] = []
        for slot in row:
            for x in sorted(lower.x for lower in slot.below):
                count += len(ends) - bisect_right(ends, x)
                insort(ends, x)
    return count


def _pull(slot: Slot, straighten: bool) -> tuple[float, float]:
    """Where the slot's lines draw it, and how hard. Long lines pull hardest, to stay straight."""
    moment, total = slot.x * 1e-6, 1e-6
    for other in (*slot.above, *slot.below):
        weight: float = (1, 1, 6)[slot.is_line + other.is_line]
        if straighten:
            weight /= abs(other.x - slot.x) + 8
        moment, total = moment + other.x * weight, total + weight
    return moment / total, total


def _settle(row: list[Slot], pulls: list[tuple[float, float]]) -> None:
    """Put each slot as near its pull as it can be. Those that would overlap move as a block."""
    offsets = [0.0]
    for left, right in pairwise(row):
        offsets.append(offsets[-1] + (left.width + right.width) / 2)
    blocks: list[tuple[float, float, int]] = []
    for (wanted, weight), offset in zip(pulls, offsets, strict=True):
        x, size = wanted - offset, 1
        while blocks and blocks[-1][0] > x:
            other_x, other_weight, other_size = blocks.pop()
            x = (x * weight + other_x * other_weight) / (weight + other_weight)
            weight, size = weight + other_weight, size + other_size
        blocks.append((x, weight, size))
    starts = (x for x, _, size in blocks for _ in range(size))
    for slot, start, offset in zip(row, starts, offsets, strict=True):
        slot.x = start + offset


def _straighten(rows: Rows) -> None:
    """Stand each unbranching run of slots in one column, as far as its neighbours leave room."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    lefts, rights = {right: left for left, right in pairs}, dict(pairs)
    follower = {
        slot: lower
        for slot in chain(*rows)
        if (lower := _successor(slot, slot.below)) and _successor(lower, lower.above) is slot
    }
    followers = set(follower.values())
    heads = [slot for slot in chain(*rows) if slot not in followers]

    def room(slot: Slot, beside: dict[Slot, Slot], side: int) -> float:
        other = beside.get(slot)
        return other.x - side * (other.width + slot.width) / 2 if other else side * inf

    for head in heads * 3:
        slot: Slot | None = head
        while slot:
            run: list[Slot] = []
            low, high = -inf, inf
            while slot:
                least, most = max(low, room(slot, lefts, -1)), min(high, room(slot, rights, 1))
                if run and least > most:
                    break
                run.append(slot)
                low, high, slot = least, most, follower.get(slot)
            ends = [other.x for other in (*run[0].above, *run[-1].below)] or [run[0].x]
            for member in run:
                member.x = min(max(median(ends), low), high)


def _successor(slot: Slot, among: list[Slot]) -> Slot | None:
    """The one neighbour that carries on from this slot. A lane ignores boxes that join it."""
    if slot.is_line and among[1:]:
        among = [other for other in among if other.is_line]
    return among[0] if len(among) == 1 else None
