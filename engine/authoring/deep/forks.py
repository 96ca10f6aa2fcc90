"""Trying every way that one move can go, by playing it again with different guesses."""

from collections.abc import Iterator


class Unsearchable(Exception):
    """This branch cannot be followed, so the search is incomplete. The message says why."""


# Far more guesses than one move needs, unless it is going round in circles.
_DEEPEST = 100


class Forks:
    """The forks met in one play of a move, and the branch taken at each."""

    __slots__ = ("_taken", "_widths")

    def __init__(self) -> None:
        self._taken: list[int] = []
        self._widths: list[int] = []

    @property
    def depth(self) -> int:
        return len(self._widths)

    def take(self, width: int) -> int:
        if width == 1:
            return 0
        at = len(self._widths)
        if at == _DEEPEST:
            raise Unsearchable(f"one move takes more than {_DEEPEST} guesses")
        self._widths.append(width)
        if at == len(self._taken):
            self._taken.append(0)
        return self._taken[at]

    def each_way(self) -> Iterator[None]:
        """Play the move once for each item."""
        taken, widths = self._taken, self._widths
        while True:
            yield
            while taken and taken[-1] + 1 == widths[len(taken) - 1]:
                taken.pop()
            if not taken:
                return
            taken[-1] += 1
            widths.clear()
