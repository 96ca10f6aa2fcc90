"""Moving through a saved game, for any front end that replays one."""

from engine.core.events import Record
from engine.session.game import Game
from engine.session.journals.entries import opened_scene, stats_after
from engine.session.opening import go_on
from engine.session.saves.history import History

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_WORDS_A_SECOND = 5


class Playback:
    """A place in a saved game, and the ways to move it."""

    def __init__(self, history: History) -> None:
        self.history = history
        # The number of answers given so far.
        self.at = 0
        self.last = len(history.turns) - 1
        self.speed: float = 1
        self._scenes = [at for at, turn in enumerate(history.turns) if opened_scene(turn)]

    def go(self, answer: int) -> None:
        self.at = min(max(answer, 0), self.last)

    def next_scene(self) -> int:
        return next((at for at in self._scenes if at > self.at), self.last)

    def previous_scene(self) -> int:
        """The start of this scene, or from there the start of the one before."""
        return max((at for at in self._scenes if at < self.at), default=0)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def seconds_to_read(self, words: int) -> float:
        return (1 + words / _WORDS_A_SECOND) / self.speed

    def records(self) -> list[Record]:
        """The answer and what followed. Notes come before the question that they were made at."""
        turn = self.history.turns[self.at]
        # A question's detail says how to answer, which a watcher cannot.
        last = {field: value for field, value in turn.events[-1].items() if field != "detail"}
        return [*turn.events[:-1], *turn.asides, last]

    def stats(self) -> list[Record]:
        return stats_after(self.history, self.at)

    def place(self) -> str:
        """The latest title, or the scene's id in an adventure that has no titles."""
        untitled = ""
        for turn in reversed(self.history.turns[: self.at + 1]):
            for event in reversed(turn.events):
                if event["event"] == "scene_entered":
                    if event["text"]:
                        return str(event["text"])
                    if event["scene"] != self.history.state.get("ending"):
                        untitled = untitled or event["scene"]
        return untitled

    def take_over(self, file: str) -> Game:
        """A new game that goes on from here. Raises FileFault if the place no longer fits."""
        return go_on(self.history.branch(self.at + 1), file)
