"""Runs the rules from a checkpoint, with the answers given since, up to the next question."""

from collections import deque
from collections.abc import Callable, Iterable

from engine.adventure.model import Adventure
from engine.core import limits
from engine.core.events import Event, Record, Told
from engine.core.faults import StoryFault
from engine.core.plain_data import clone
from engine.core.questions import Option, Question
from engine.core.state import State
from engine.story.play import Play
from engine.story.status import shown_stats


class Misfit(Exception):
    """A stored state or answer does not fit the adventure or the rules as they are now."""


class _Unanswered(Exception):
    pass


def _characters_in(value: object) -> int:
    if isinstance(value, dict | list):
        return sum(map(_characters_in, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 1


class Rerun:
    """The driver for a player, who answers one question and then has to be waited for."""

    wants_odds = True

    def __init__(self, adventure: Adventure, start: State, answers: Iterable[str]) -> None:
        self._answers = deque(answers)
        self._answered = False
        self._characters = 0
        self.play = Play(adventure, clone(start), self, self._watch)
        # What has happened since the last answer: as records, and on the bus with each one's depth.
        self.events: list[Record] = []
        self.traffic: list[tuple[int, Event]] = []
        # The checkpoint passed since the last answer, if any.
        self.reached: State | None = None
        # None once the game is over.
        self.question: Question | None = None

    def attempt(self, act: Callable[[Play], None]) -> None:
        """Do something that may ask questions, as far as the answers go."""
        try:
            act(self.play)
        except _Unanswered:
            assert self.question is not None
            self.question.stats = shown_stats(self.play)[0]
            self._keep(self.question.record())
        self.play.watcher = None
        if self._answers:
            raise Misfit("the game now ends before this answer")

    def _watch(self, event: Event) -> None:
        # What came before the newest answer was shown the first time round.
        if self._answers:
            return
        if not self.reached:
            self.traffic.append((self.play.depth, event))
        if isinstance(event, Told):
            self._keep(event.record(self.play.state))

    def _keep(self, record: Record) -> None:
        self._characters += _characters_in(record)
        if self._characters > limits.TEXT_BETWEEN_QUESTIONS:
            limit = f"{limits.TEXT_BETWEEN_QUESTIONS:,} characters of text"
            raise StoryFault(f"over the limit of {limit} between two questions", "limit")
        self.events.append(record)

    def checkpoint(self, state: State) -> None:
        if not self._answers:
            self.reached = clone(state)
        elif self._answered:
            raise Misfit(f"the step no longer asks what '{self._answers[0]}' answered")

    def _next(self, question: Question) -> str:
        if not self._answers:
            self.question = question
            raise _Unanswered
        self._answered = True
        return self._answers.popleft()

    def choose(self, question: Question) -> Option:
        answer = self._next(question)
        for option in (*question.options, *question.commands):
            if option.id == answer:
                return option
        if question.reads:
            return question.reads(answer)
        raise Misfit(f"'{answer}' is no longer on offer")

    def write(self, question: Question) -> str:
        answer = self._next(question)
        if question.vet and question.vet(answer):
            raise Misfit(f"'{answer}' no longer answers the question")
        return answer
