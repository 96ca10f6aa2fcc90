"""Drivers that answer at once, so that a game runs from start to end without a pause."""

from collections.abc import Callable
from random import Random

from engine.adventure.model import Adventure
from engine.core.questions import Option, Question
from engine.core.state import State

STOCK_ANSWER = "At sea"


class Endless(Exception):
    """The game has had all the choices that it is allowed."""


class RandomPlayer:
    """Takes each offered option with equal chance."""

    wants_odds = False

    def __init__(self, adventure: Adventure, most: int) -> None:
        self.adventure = adventure
        self.most = most
        self.made = 0
        # Apart from the game's own chance, so that a save replays with the same dice.
        self._generator = Random(0)
        self.chance: Callable[[], float] = self._generator.random

    def sit_down(self, seed: int, state: State) -> None:
        """Start a game. Nothing is remembered from the last, so their order cannot matter."""
        self.made = 0
        self._generator.seed(seed)

    def checkpoint(self, state: State) -> None:
        pass

    def choose(self, question: Question) -> Option:
        if self.made == self.most:
            raise Endless
        self.made += 1
        options = question.options
        return options[int(self.chance() * len(options))]

    def write(self, question: Question) -> str:
        if self.made == self.most:
            raise Endless
        self.made += 1
        return STOCK_ANSWER


class Recorder:
    """Takes down another player's answers."""

    def __init__(self, player: RandomPlayer) -> None:
        self.player = player
        self.wants_odds = player.wants_odds
        self.answers: list[str] = []

    def checkpoint(self, state: State) -> None:
        self.player.checkpoint(state)

    def choose(self, question: Question) -> Option:
        option = self.player.choose(question)
        self.answers.append(option.id)
        return option

    def write(self, question: Question) -> str:
        self.answers.append(self.player.write(question))
        return self.answers[-1]
