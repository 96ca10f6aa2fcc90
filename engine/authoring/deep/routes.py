"""The shortest route to each state, in the player's own option ids."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from engine.authoring.deep.casting import stand_ins
from engine.authoring.deep.moves import Move, cost
from engine.authoring.deep.search import Search

# What a player types to make a character of their own.
BUILD = "build new"
Cost = tuple[int, int, int]


class Route(NamedTuple):
    options: tuple[str, ...]
    guesses: tuple[str, ...]
    # What each character of the player's own carries.
    kits: tuple[tuple[str, ...], ...]


def plus(so_far: Cost, move: Move) -> Cost:
    falls, length, guesses = cost(move)
    return so_far[0] + falls, so_far[1] + length, so_far[2] + guesses


class Routes:
    """A route on which nobody falls or panics is preferred, then the shortest, then the surest."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._last: dict[int, tuple[int, Move]] = {}

    def nearest_first(self) -> Iterator[tuple[int, Cost]]:
        costs: dict[int, Cost] = {0: (0, 0, 0)}
        waiting: list[tuple[Cost, int]] = [((0, 0, 0), 0)]
        while waiting:
            so_far, number = heappop(waiting)
            if so_far != costs[number]:
                continue
            yield number, so_far
            for move, target in self._search.following(number):
                total = plus(so_far, move)
                if target not in costs or total < costs[target]:
                    costs[target], self._last[target] = total, (number, move)
                    heappush(waiting, (total, target))

    def to(self, number: int, then: Move | None = None) -> Route:
        moves = [then] if then else []
        while number:
            number, move = self._last[number]
            moves.append(move)
        route = [option for move in moves[::-1] for option in move.route]
        guesses = dict.fromkeys(guess for move in moves[::-1] for guess in move.guesses)
        explorer = self._search.explorer
        about = explorer.adventure.about
        picked = [] if about.party else route[: about.party_size]
        names = stand_ins(picked, explorer.plan.named)
        route = [names.get(option, option) for option in route]
        own = explorer.plan.strangers
        kits = tuple(own[who].character.items for who in picked if who in own)
        return Route(tuple(BUILD if each in own else each for each in route), tuple(guesses), kits)
