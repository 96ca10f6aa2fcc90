"""`horrorcraft roll`, `table` and `premise`. Only the last two wait for the readers of tables."""

from argparse import Namespace

from engine.cli.streams import warn
from engine.core.dice.chance import Stream
from engine.core.dice.notation import parse_dice


def roll(arguments: Namespace) -> None:
    dice, stream = parse_dice(" ".join(arguments.dice)), Stream.of(arguments.seed, "roll")
    for _ in range(arguments.times):
        total, faces = dice.roll(stream.faces)
        print(f"{dice.notation}: {faces} = {total}")


def table(arguments: Namespace) -> None:
    from engine.solo.tables import Overrides, load_tables

    tables = load_tables(arguments.file, Overrides(tuple(arguments.overrules or ())))
    warn(tables.warnings)
    if arguments.list:
        print("\n".join(tables.ids))
        return
    id, stream = tables.find(arguments.id), Stream.of(arguments.seed, "roll")
    for _ in range(arguments.times):
        print(tables.roll(id, stream))


def premise(arguments: Namespace) -> None:
    from engine.solo.freeplay import decks, horrors

    roll = decks.loose_roller(arguments.seed)
    for _ in range(arguments.times):
        print(horrors.told(horrors.premise(roll)))
