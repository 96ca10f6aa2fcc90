"""Walks over directed graphs. None is recursive, since a story can be very long."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

P = TypeVar("P", bound=Hashable)


def reached(starts: Iterable[P], exits: Mapping[P, Iterable[P]]) -> set[P]:
    """The starts, and every place that they lead to."""
    found = set(starts)
    frontier = list(found)
    while frontier:
        new = set(exits.get(frontier.pop(), ())) - found
        found |= new
        frontier += new
    return found


def postorder(start: P, exits: Callable[[P], Iterable[P]]) -> Iterator[P]:
    """Each place that the start leads to, after those that it leads on to."""
    seen, pending = {start}, [(start, iter(exits(start)))]
    while pending:
        for place in pending[-1][1]:
            if place not in seen:
                seen.add(place)
                pending.append((place, iter(exits(place))))
                break
        else:
            yield pending.pop()[0]


def circles(starts: Iterable[P], exits: Callable[[P], Iterable[P]]) -> dict[P, int]:
    """A number for each place reached. Two share one if each leads to the other."""
    circle: dict[P, int] = {}
    # The places whose circle is still open, each one's position, and where each circle begins.
    path: list[P] = []
    position: dict[P, int] = {}
    beginnings: list[int] = []
    # Gabow's path-based search for strongly connected components.
    pending = [(-1, iter(starts))]
    while pending:
        at, ahead = pending[-1]
        place = next(ahead, None)
        if place is None:
            pending.pop()
            if beginnings and beginnings[-1] == at:
                circle |= dict.fromkeys(path[beginnings.pop() :], len(circle))
                del path[at:]
        elif place not in position:
            position[place] = len(path)
            beginnings.append(len(path))
            pending.append((len(path), iter(exits(place))))
            path.append(place)
        elif place not in circle:
            while beginnings[-1] > position[place]:
                beginnings.pop()
    return circle
