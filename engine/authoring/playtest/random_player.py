"""A driver that answers at once, so that a game runs from start to end without a pause."""

from collections.abc import Callable
from random import Random

from engine.adventure.model import Adventure
from engine.authoring.check.answers import answers_to_try
from engine.authoring.playtest.tally import ACCEPTED, PUSHED, RIGHT, WRONG, Reply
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
        self.answers: list[str] = []
        # Each push and input that has been met in this game, with how it was answered.
        self.replies: set[Reply] = set()
        # Is told of each option that is picked.
        self.watcher: Callable[[Question, Option], None] | None = None
        # Apart from the game's own chance, so that a save replays with the same dice.
        self._generator = Random(0)
        self.chance = self._generator.random

    def sit_down(self, seed: int, state: State) -> None:
        """Start a game. Nothing is remembered from the last, so their order cannot matter."""
        self.answers, self.replies = [], set()
        self._generator.seed(seed)

    def checkpoint(self, state: State) -> None:
        pass

    def choose(self, question: Question) -> Option:
        if len(self.answers) == self.most:
            raise Endless
        option = self._pick(question)
        self.answers.append(option.id)
        if self.watcher:
            self.watcher(question, option)
        if question.kind == "push" and question.source:
            self.replies.add((question.source.path, PUSHED if option.id == "push" else ACCEPTED))
        return option

    def _pick(self, question: Question) -> Option:
        return question.options[int(self.chance() * len(question.options))]

    def write(self, question: Question) -> str:
        if len(self.answers) == self.most:
            raise Endless
        answer = STOCK_ANSWER
        if question.source:
            # A right answer is as likely as a wrong one, so that both outcomes are played.
            right, wrong = answers_to_try(self.adventure, question.source)
            errs = bool(wrong) and self.chance() < 0.5
            answer = self._generator.choice(wrong if errs else right)
            self.replies.add((question.source.path, WRONG if errs else RIGHT))
        self.answers.append(answer)
        return answer
