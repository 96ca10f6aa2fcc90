"""`horrorcraft resume`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import front_end_flags


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "saved", nargs="?", metavar="SAVE", help="a file or a name; the latest by default"
    )
    parser.add_argument(
        "--adventure", metavar="EDITED", help="carry the game over to an edited adventure"
    )
    parser.add_argument(
        "--rewind",
        action="store_true",
        help="with --adventure, go back to the last point that fits",
    )
    front_end_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.cli.reopening import reopen
    from engine.cli.seating import resumed, sit_down

    sitting, is_new = reopen(arguments)
    return sit_down(sitting, resumed(sitting.game, arguments), arguments, save_first=is_new)
