"""`horrorcraft resume`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import front_end_flags, save_argument


def arguments(parser: ArgumentParser) -> None:
    save_argument(parser)
    parser.add_argument(
        "--adventure", metavar="EDITED", help="carry the game over to an edited adventure"
    )
    parser.add_argument(
        "--rewind",
        action="store_true",
        help="with --adventure, go back to the last point that fits",
    )
    front_end_flags(parser)


def no_flags() -> Namespace:
    """For a game that is begun from the menu, or from a replay."""
    parser = ArgumentParser()
    arguments(parser)
    return parser.parse_args([])


def run(arguments: Namespace) -> int:
    from engine.cli.launch import resumed, sit_down
    from engine.cli.reopening import reopen

    sitting, is_new = reopen(arguments)
    return sit_down(sitting, resumed(sitting.game, arguments), arguments, save_first=is_new)
