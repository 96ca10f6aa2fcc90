"""`horrorcraft premise`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import chance, rolling_flags


def arguments(parser: ArgumentParser) -> None:
    rolling_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.solo.freeplay.asides import horror_tables
    from engine.solo.freeplay.horrors import premise

    tables, stream = horror_tables(), chance(arguments)
    for _ in range(arguments.times):
        print(premise(lambda table: tables.roll(table, stream)))
    return 0
