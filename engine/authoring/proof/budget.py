"""The time and size that a deep check may take."""

import time
from collections.abc import Callable

from engine.core import limits


class OverBudget(Exception):
    """The search must stop. The message says which limit it reached."""


class Budget:
    def __init__(self, seconds: float, show: Callable[[str], None] | None = None) -> None:
        """`show` is told each second what the search is doing."""
        self._seconds, self._show, self._points = seconds, show, 0
        self._started = self._shown = time.monotonic()
        self.task = "reading the story"

    def spend(self) -> None:
        if (spent := (now := time.monotonic()) - self._started) > self._seconds:
            raise OverBudget(f"it reached its limit of {self._seconds:g} seconds")
        if self._show and now - self._shown > 1:
            self._shown = now
            self._show(f"{self.task} ({spent:.0f} of {self._seconds:g} seconds)")

    def spend_point(self) -> None:
        self.spend()
        self._points += 1
        if self._points > limits.DEEP_POINTS:
            raise OverBudget(f"it reached its limit of {limits.DEEP_POINTS:,} points in the story")
