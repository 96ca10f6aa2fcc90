"""All that free play knows of each wound module."""

from typing import NamedTuple

from engine.story.play import Play


class Wounds(NamedTuple):
    # What its injure() takes besides the amount, the least that can be, and what a light, a bad
    # and a terrible wound give it.
    keyword: str = ""
    least: int = 0
    grades: tuple[int, int, int] = (0, 0, 0)
    # Its own rest, with {} for the hours.
    rest: str = ""


MODULES = {
    "blood-loss": Wounds("bleed", 0, (0, 1, 2), rest="rest({})"),
    "injury-deck": Wounds("draw", -10, (1, 0, -1)),
}


def wounds_of(play: Play) -> Wounds:
    return next((MODULES[n] for n in play.adventure.rules.names if n in MODULES), Wounds())
