"""`horrorcraft table`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import chance, rolling_flags
from engine.cli.streams import warn

_SWITCHES = {
    "--header": "the first row is a header",
    "--no-header": "the first row is an entry",
    "--no-weights": "weights and percentages are text, not chances",
    "--lines": "each line of a text file is an entry, numbers and all",
}


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="Datasworn, Markdown, CSV, TSV, Roll20, text or an adventure"
    )
    parser.add_argument("id", nargs="?", metavar="ID", help="which table, if there are several")
    rolling_flags(parser)
    parser.add_argument("--list", action="store_true", help="list the ids of the tables")
    overruling_flags(parser)


def overruling_flags(parser: ArgumentParser) -> None:
    """They are gathered, as written, in `overrules`."""
    group = parser.add_argument_group("where a file of tables could be read in two ways")
    for flag, text in _SWITCHES.items():
        group.add_argument(flag, dest="overrules", action="append_const", const=flag, help=text)
    group.add_argument(
        "--roll",
        dest="overrules",
        action="append",
        type="--roll={}".format,
        metavar="DICE",
        help="the dice to roll for a row, whatever the file says",
    )


def run(arguments: Namespace) -> int:
    from engine.solo.tables import Overrides, load_tables

    tables = load_tables(arguments.file, Overrides(tuple(arguments.overrules or ())))
    warn(tables.warnings)
    if arguments.list:
        print("\n".join(tables.ids))
        return 0
    id, stream = tables.find(arguments.id), chance(arguments)
    for _ in range(arguments.times):
        print(tables.roll(id, stream))
    return 0
