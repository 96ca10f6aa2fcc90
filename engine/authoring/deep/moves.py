"""What comes of a move, and remembering it.

A move reads and sets only a few slots, so it is played once for each value of those, and the
result serves every state that differs only in the others.
"""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from engine.core.faults import StoryFault

T = TypeVar("T")


# How far a fall that ends the game gets the player: to no ending, a built-in one, or the author's.
NOWHERE, FATE, ENDING = range(3)


class Move(NamedTuple):
    """One way that a move can go: to a place, or else to an ending or a fault."""

    place: int | None
    # The slots that it read or set, and what they now hold.
    touched: int
    bits: int
    fault: tuple[StoryFault, str] | None
    route: tuple[str, ...]
    guesses: tuple[str, ...]
    falls: int
    # False for what the player cannot count on to leave a trap, such as a panic.
    is_way_out: bool
    # It guessed that a number too large to follow has come back within range.
    is_blurred: bool
    # The best ending that it comes to, or that a fall in the course of it would.
    ends: int


def cost(move: Move) -> tuple[int, int, int]:
    return move.falls, len(move.route), len(move.guesses)


def touched_by(moves: Iterable[Move]) -> int:
    touched = 0
    for move in moves:
        touched |= move.touched
    return touched


def distinct(moves: list[Move]) -> list[Move]:
    """Of those that come to the same thing, the cheapest."""
    best: dict[object, Move] = {}
    for move in sorted(moves, key=cost):
        fault = move.fault and (str(move.fault[0]), move.fault[1])
        result = move.place, move.touched, move.bits, fault
        best.setdefault((result, move.is_way_out, move.is_blurred, move.ends), move)
    return list(best.values())


class Memory(Generic[T]):
    def __init__(self) -> None:
        self._kept: dict[object, dict[int, dict[int, T]]] = {}

    def keep(self, key: object, state: int, touched: int, result: T) -> None:
        self._kept.setdefault(key, {}).setdefault(touched, {})[state & touched] = result

    def recall(self, key: object, state: int) -> T | None:
        if key in self._kept:
            for touched, results in self._kept[key].items():
                if result := results.get(state & touched):
                    return result
        return None
