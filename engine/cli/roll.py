"""`horrorcraft roll`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from engine.cli.flags import seed_flag

if TYPE_CHECKING:
    from engine.core.chance import Stream

_MOST_TIMES = 1_000_000


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dice", nargs="+", metavar="DICE", help="such as 2d6+1, d66, 4d6kh3, 'd6!' or '6d6>=5'"
    )
    rolling_flags(parser)


def rolling_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--times", type=_times, default=1, metavar="N", help="roll N times")
    seed_flag(parser)


def _times(text: str) -> int:
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST_TIMES:
        return int(text)
    raise ArgumentTypeError(f"'{text}' is not a whole number from 1 to {_MOST_TIMES:,}")


def chance(arguments: Namespace) -> "Stream":
    from engine.core.chance import Stream, fresh_seed

    return Stream.of(fresh_seed() if arguments.seed is None else arguments.seed, "roll")


def run(arguments: Namespace) -> int:
    from engine.core.notation import parse_dice

    dice, stream = parse_dice(" ".join(arguments.dice)), chance(arguments)
    for _ in range(arguments.times):
        total, faces = dice.roll(stream.faces)
        print(f"{dice.notation}: {faces} = {total}")
    return 0
