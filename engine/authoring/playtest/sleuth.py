"""What a careful player makes of a mystery. It knows the clues found, and never the truth."""

from collections.abc import Container, Sequence

from engine.adventure.model import Adventure
from engine.authoring.playtest.labels import Label
from engine.core.questions import Option
from engine.story.secrets import still_possible

# Something seen and not tried may be out of reach, so it is given up after so many idle choices.
PATIENCE = 30


class Sleuth:
    def __init__(self, adventure: Adventure, clues: Sequence[str]) -> None:
        """`clues` is the game's own list, which grows."""
        self._adventure, self._clues = adventure, clues
        self._possible: dict[tuple[str, int], list[str]] = {}
        # The options that have been on offer and have yet to be tried.
        self._leads: set[str] = set()
        self._idle = 0

    def _left(self, secret: str) -> list[str]:
        if (key := (secret, len(self._clues))) not in self._possible:
            self._possible[key] = still_possible(self._adventure, self._clues, secret)
        return self._possible[key]

    def _is_ruled_out(self, label: Label) -> bool:
        return any(value not in self._left(secret) for secret, value in label.guess.items())

    def is_sure(self, label: Label) -> bool:
        """Whether it commits the player to a theory, and the clues leave only one."""
        return bool(label.commits) and all(len(self._left(secret)) < 2 for secret in label.commits)

    def shortlist(
        self,
        offered: Sequence[tuple[Option, Label | None]],
        tried: Container[str],
        can_roam: bool,
    ) -> list[Option]:
        """Without the guesses that are ruled out or can wait, unless there is nothing else."""
        offered = [x for x in offered if not (x[1] and self._is_ruled_out(x[1]))] or offered
        labels = (label for _, label in offered if label and not label.commits)
        new = {label.name for label in labels if label.name not in tried and not label.is_item}
        self._idle = 0 if new else self._idle + 1
        self._leads = {name for name in self._leads | new if name not in tried}
        if new or (can_roam and self._leads and self._idle < PATIENCE):
            # Even a sure guess may close the way to the clues for a later one.
            is_solved = all(len(self._left(secret)) < 2 for secret in self._adventure.guessed)
            safe = [(x, y) for x, y in offered if is_solved or not (y and y.commits)]
            # An item is no way on to anything new.
            if any(not (label and label.is_item) for _, label in safe):
                offered = safe
        return [option for option, _ in offered]
