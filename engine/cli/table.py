"""`horrorcraft table`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import chance, rolling_flags
from engine.cli.streams import warn


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="Datasworn JSON, Markdown, CSV, TSV, a list or an adventure"
    )
    parser.add_argument("id", nargs="?", metavar="ID", help="which table, if there are several")
    rolling_flags(parser)
    parser.add_argument("--list", action="store_true", help="list the ids of the tables")


def run(arguments: Namespace) -> int:
    from engine.solo.tables import load_tables

    tables = load_tables(arguments.file)
    warn(tables.warnings)
    if arguments.list:
        print("\n".join(tables.ids))
        return 0
    id, stream = tables.find(arguments.id), chance(arguments)
    for _ in range(arguments.times):
        print(tables.roll(id, stream))
    return 0
