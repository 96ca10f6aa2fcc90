"""Writes monsters' moves, and the counters to them.

A monster that fights alone is followed exactly. Where there are several, nothing says which are
left, so any of their moves may be coming.
"""

from abc import ABC
from functools import cached_property

from engine.adventure.entities import Monster
from engine.adventure.moves import Move
from engine.authoring.proof.graph import NOWHERE, Point, join
from engine.authoring.proof.party import FIGHTER
from engine.authoring.proof.places import Place, View
from engine.authoring.proof.reactions import ReactionWriter
from engine.authoring.proof.scenes import Offers, Runner
from engine.authoring.proof.terms import FALSE, Slot, Term, Unknown, some
from engine.core.state import Foe
from engine.story.play import Play

# The coming move is numbered from 1. This is one that a counter has stopped.
_STOPPED = -1
_WHICH = Unknown("which move is coming")


def _alone(play: Play) -> Foe | None:
    return play.fight.foes[0] if play.fighting and not play.fight.foes[1:] else None


def _coming(play: Play) -> int:
    if not (foe := _alone(play)) or not foe.move or f"foe:{foe.id}" not in play.fight.waiting:
        return 0
    ids = [move.id for move in play.adventure.book.monsters[foe.kind].moves]
    return _STOPPED if foe.is_stopped else 1 + ids.index(foe.move)


class MoveWriter(ReactionWriter, ABC):
    @cached_property
    def _move(self) -> Term:
        is_used = any(monster.moves for monster in self.adventure.book.monsters.values())
        return self.graph.slot(Slot("story", "move"), 0, _coming) if is_used else FALSE

    def _cooling(self, move: Move) -> Term:
        """It is hidden at first, like the rules' measures, since few ways out rest on it."""

        def read(play: Play) -> int:
            foe = _alone(play)
            return foe.cooling.get(move.id, 0) if foe and foe.kind == move.path[1] else 0

        slot = Slot("rule", "cooldown", f"{move.path[1]}.{move.id}")
        return self.graph.slot(slot, 0, read) if move.cooldown else FALSE

    def _monsters(self, place: Place) -> list[Monster]:
        encounter = self.adventure.scenes[place.fight].encounter
        return [self.adventure.book.monsters[x] for x in (encounter.monsters if encounter else ())]

    def _followed(self, place: Place) -> tuple[Move, ...]:
        only, *others = self._monsters(place)
        return () if others else only.moves

    def is_telling(self, place: Place) -> Term:
        return self._move & bool(self._followed(place))

    def is_stopped(self, place: Place) -> Term:
        return self._move.equals(_STOPPED) & bool(self._followed(place))

    def pick_move(self, at: Point, place: Place) -> Point:
        if not any(monster.moves for monster in self._monsters(place)):
            return at
        at, moves = at.set(self.party.actor.to(self.party.first(FIGHTER))), self._followed(place)
        ready = {}
        for move in dict.fromkeys(move for one in self._monsters(place) for move in one.moves):
            rested = ~self._cooling(move) if moves else _WHICH
            ready[move] = rested & self.read(move.when, View(place, when=rested))
        at, after = self.flush(at), []
        cooled = [self._cooling(move).to(self._cooling(move).less(1)) for move in moves]
        for number, move in enumerate(moves, 1):
            picked = self._move.to(number), self._cooling(move).to(move.cooldown)
            point = at.when(ready[move], *cooled, *picked)
            self.show(move.tell, View(place))
            after.append(self.flush(point))
        for move in () if moves else ready:
            self.show(move.tell, View(place, when=ready[move]))
        none = ~some(ready[move] for move in moves)
        return join(*after, self.flush(at.when(none, *cooled, self._move.to(0))))

    def counters(self, place: Place, run: Runner) -> Offers:
        offers: Offers = []
        for monster in dict.fromkeys(self._monsters(place)):
            for number, move in enumerate(monster.moves, 1):
                is_coming = self._move.equals(number) if self._followed(place) else _WHICH
                offers += self.offers(place, move.counters, "", run, is_coming)
        return offers

    def stop_move(self, at: Point) -> Point:
        return at.set(self._move.to(self._move.then(_STOPPED, 0)))

    def make_move(self, at: Point, place: Place, kind: str) -> tuple[Point, Point]:
        """The point at which it attacks as usual, and the one after it has made a move instead."""
        if not (moves := self.adventure.book.monsters[kind].moves):
            return at, NOWHERE
        is_followed = bool(self._followed(place))
        ways = [self._move.equals(n) if is_followed else _WHICH for n in range(len(moves) + 1)]
        made = [
            self.run_step(at.when(ways[n], self._move.to(0)), place, x)
            for n, x in enumerate(moves, 1)
        ]
        return at.when(ways[0]), join(*made)

    def forget_move(self, at: Point, place: Place | None = None) -> Point:
        """Given the place of a fight that is over, its cooldowns go too."""
        cooling = [self._cooling(move).to(0) for move in self._followed(place)] if place else []
        return at.set(self._move.to(0), *cooling)
