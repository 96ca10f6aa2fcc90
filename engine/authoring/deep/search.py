"""Visits every state that the story can come to, nearest first."""

from attrs import define

from engine.authoring.deep.explorer import Explorer
from engine.authoring.deep.moves import FATE, Memory, Move, distinct
from engine.authoring.deep.packing import PLACE
from engine.core import limits

# In bytes: what a state costs besides its slots, what a scene does, and what all of them may.
_OVERHEAD = 300
_A_SCENE = 7_000
_MEMORY = 150 * 2**20
_LINKS_A_STATE = 12


@define
class Ways:
    """The moves from every state at one place that agrees on the slots that they touch."""

    onward: list[Move]
    faults: list[Move]
    # The best ending that one of them comes to, without and with a guess at a blurred number.
    finishes: int
    finishes_if_blurred: int


class Search:
    def __init__(self, explorer: Explorer, share: float = 1) -> None:
        """It stops at this share of the limits."""
        self.explorer = explorer
        size = _OVERHEAD + explorer.plan.packing.width // 7
        room = max(_MEMORY - _A_SCENE * len(explorer.adventure.scenes), _MEMORY // 10)
        self._most_states = int(share * min(limits.DEEP_STATES, room // size))
        self._most_work = int(share * limits.DEEP_MOVES)
        self._memory = Memory[Ways]()
        self.states = [0]
        self.numbers = {0: 0}
        # For each state that has been searched, what can follow it.
        self.ways: list[Ways] = []
        # For each state, those that lead to it by a way out; and links that rest on a blur.
        self.sources: list[list[int]] = [[]]
        self.blurred: list[tuple[int, int]] = []
        self.shortfall = self._run()

    def _run(self) -> str:
        states, numbers, sources = self.states, self.numbers, self.sources
        forgetting, links = self.explorer.places.forgetting, 0
        for number, state in enumerate(states):
            if len(states) > self._most_states or links > self._most_states * _LINKS_A_STATE:
                what = "states" if len(states) > self._most_states else "states' worth of links"
                return f"it stopped at its limit of {self._most_states:,} {what}"
            ways = self._ways(state)
            if ways is None:
                return f"it stopped at its limit of {self._most_work:,} moves played"
            self.ways.append(ways)
            links += len(ways.onward)
            for move in ways.onward:
                place: int = move.place  # type: ignore[assignment]
                following = forgetting[place].kept(state & ~move.touched | move.bits) | place
                target = numbers.get(following)
                if target is None:
                    target = numbers[following] = len(states)
                    states.append(following)
                    sources.append([])
                if move.is_way_out:
                    if move.is_blurred:
                        self.blurred.append((number, target))
                    else:
                        sources[target].append(number)
        return ""

    def following(self, number: int) -> list[tuple[Move, int]]:
        """The moves from a state, each with the state that it leads to."""
        if number >= len(self.ways):
            return []
        state, forgetting = self.states[number], self.explorer.places.forgetting
        return [
            (move, self.numbers[forgetting[place].kept(state & ~move.touched | move.bits) | place])
            for move in self.ways[number].onward
            if (place := move.place) is not None
        ]

    def _ways(self, state: int) -> Ways | None:
        if ways := self._memory.recall(state & PLACE, state):
            return ways
        played = self.explorer.moves(state, self._most_work)
        if played is None:
            return None
        moves, touched = distinct(played[0]), played[1]
        ways = Ways(
            [move for move in moves if move.place is not None],
            [move for move in moves if move.fault],
            max((move.ends for move in moves if not move.is_blurred), default=0),
            max((move.ends for move in moves), default=0),
        )
        self._memory.keep(state & PLACE, state, touched, ways)
        return ways

    def cut_off(self, ending: int = FATE, trusts_blurs: bool = True) -> set[int]:
        """The states that can come to no ending as good as this. One not searched might."""
        free = [
            number
            for number, ways in enumerate(self.ways)
            if (ways.finishes_if_blurred if trusts_blurs else ways.finishes) >= ending
        ]
        free += range(len(self.ways), len(self.states))
        blurred: dict[int, list[int]] = {}
        for source, target in self.blurred if trusts_blurs else ():
            blurred.setdefault(target, []).append(source)
        is_free = bytearray(len(self.states))
        for number in free:
            is_free[number] = True
        for number in free:
            for source in self.sources[number] + blurred.get(number, []):
                if not is_free[source]:
                    is_free[source] = True
                    free.append(source)
        return {number for number, flag in enumerate(is_free) if not flag}
