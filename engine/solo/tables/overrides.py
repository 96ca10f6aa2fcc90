"""What the user says of a file that could be read in two ways."""

import re

from attrs import frozen

from engine.core.dice.notation import Dice, parse_dice
from engine.core.faults import WrongCall

_FLAG = re.compile(r"\s(--header|--no-header|--no-weights|--lines|--roll[ =]\S+)(?!\S)")


@frozen
class Overrides:
    # As on the command line, which is also how a save holds them.
    flags: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        if {"--header", "--no-header"} <= set(self.flags):
            raise WrongCall("give --header or --no-header, not both")
        if self.dice and not self.dice.handfuls:
            raise WrongCall(f"--roll needs dice, such as 2d6, not '{self.dice.notation}'")

    @property
    def header(self) -> bool | None:
        return True if "--header" in self.flags else False if "--no-header" in self.flags else None

    @property
    def weights(self) -> bool:
        return "--no-weights" not in self.flags

    @property
    def lines(self) -> bool:
        return "--lines" in self.flags

    @property
    def dice(self) -> Dice | None:
        given = [flag[len("--roll=") :] for flag in self.flags if flag.startswith("--roll")]
        return parse_dice(given[-1]) if given else None


NO_OVERRIDES = Overrides()


def split_overrides(typed: str) -> tuple[str, Overrides]:
    """A line typed in a game without its flags, and the flags."""
    return _FLAG.sub("", typed).strip(), Overrides(tuple(_FLAG.findall(typed)))
