"""`horrorcraft roll`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import chance, rolling_flags


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dice",
        nargs="+",
        metavar="DICE",
        help="such as 2d6+1, 2d6x10, d66, 4d6kh3 or '6d6>=5'",
    )
    rolling_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.core.dice.notation import parse_dice

    dice, stream = parse_dice(" ".join(arguments.dice)), chance(arguments)
    for _ in range(arguments.times):
        total, faces = dice.roll(stream.faces)
        print(f"{dice.notation}: {faces} = {total}")
    return 0
