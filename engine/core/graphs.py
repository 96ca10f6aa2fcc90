"""Which places can all be reached from each other: strongly connected components."""

from collections.abc import Callable, Iterable, Mapping


def reached(starts: Iterable[str], exits: Mapping[str, Iterable[str]]) -> set[str]:
    """The starts, and every place that they lead to."""
    found = set(starts)
    frontier = list(found)
    while frontier:
        new = set(exits.get(frontier.pop(), ())) - found
        found |= new
        frontier += new
    return found


def circles(starts: Iterable[str], exits: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """A number for each place reached. Two share one if each leads to the other."""
    circle: dict[str, int] = {}
    # The places whose circle is still open, each one's position, and where each circle begins.
    path: list[str] = []
    position: dict[str, int] = {}
    beginnings: list[int] = []
    # Gabow's path-based search, with a stack of its own, since a story can be very long.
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
