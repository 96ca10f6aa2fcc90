"""The order of the bits, which decides whether the diagrams are tiny or enormous.

A diagram stays small when slots that depend on each other lie close together. So the few slots
that steps all over the story use come first, and the rest follow depth-first, from each slot to
those that share a step with it. Numbers that are added or compared have their bits interleaved.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache

from engine.authoring.proof.graph import Graph
from engine.authoring.proof.ranges import Ranges
from engine.authoring.proof.terms import Slot, slots_in

# A slot that more steps than this use, or a step with more slots, says little of what is related.
_CROWD = 12
# Interleaving more numbers than this costs more than it saves.
_MOST_INTERLEAVED = 4


# Every level of detail asks for the same one.
@lru_cache(maxsize=1)
def bit_order(ranges: Ranges) -> list[tuple[Slot, int]]:
    """Each slot and bit number, from the top of the diagram down."""
    order: list[tuple[Slot, int]] = []
    placed: set[Slot] = set()
    slots = list(_slot_order(ranges.graph))
    position = {slot: at for at, slot in enumerate(slots)}
    for slot in slots:
        if slot not in placed:
            group = [other for other in ranges.groups[slot] if other.seat == slot.seat]
            group = sorted(group, key=position.__getitem__)
            group = group if len(group) <= _MOST_INTERLEAVED else [slot]
            placed.update(group)
            widths = {member: ranges.windows[member].width for member in group}
            for bit in reversed(range(max(widths.values()))):
                order += [(member, bit) for member in group if bit < widths[member]]
    return order


def _slot_order(graph: Graph) -> Iterator[Slot]:
    steps: dict[Hashable, dict[Slot, None]] = {}
    for edge in graph.edges():
        ends = (end for move in edge.moves for end in (move.slot, move.least, move.most))
        steps.setdefault(edge.origin, {}).update(dict.fromkeys(slots_in(edge.guard, *ends)))
    steps |= {name: {x: None for x in kin if x in graph.starts} for name, kin in graph.kin.items()}
    uses = Counter(slot for slots in steps.values() for slot in slots)
    common = [s for s in graph.starts if s.kind not in ("var", "word") or s.seat >= 0]
    common += [slot for slot, count in uses.most_common() if count > _CROWD]
    common = sorted(dict.fromkeys(common), key=lambda slot: (slot.name != "actor", slot.seat))
    yield from common
    placed = set(common)
    neighbours: dict[Slot, dict[Slot, None]] = {slot: {} for slot in graph.starts}
    for slots in sorted(steps.values(), key=len):
        if len(rest := [slot for slot in slots if slot not in placed]) <= _CROWD:
            for slot in rest:
                neighbours[slot] |= dict.fromkeys(rest)
    waiting = list(graph.starts)[::-1]
    while waiting:
        if (slot := waiting.pop()) not in placed:
            placed.add(slot)
            yield slot
            # What leads nowhere else is placed at once, so that the diagram can forget it.
            waiting += sorted(neighbours[slot], key=lambda other: -len(neighbours[other]))
