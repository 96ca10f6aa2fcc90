"""`horrorcraft freeplay`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import front_end_flags, game_flags, rules_flag
from engine.cli.streams import warn
from engine.cli.table import overruling_flags


def arguments(parser: ArgumentParser) -> None:
    rules_flag(parser)
    for flag, text in (
        ("--monsters", "a TOML file of your own monsters and items; repeat it for several"),
        ("--tables", "a file of random tables; repeat it for several"),
    ):
        parser.add_argument(flag, nargs="+", action="extend", default=[], metavar="FILE", help=text)
    overruling_flags(parser)
    game_flags(parser)
    front_end_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.cli.launch import bring_guests, keeper_for, setup_from, sit_down
    from engine.cli.rulebooks import chosen_rules
    from engine.core import limits
    from engine.core.faults import Fault
    from engine.session.opening import new_game
    from engine.solo.freeplay.adventure import free_adventure, read_own
    from engine.solo.freeplay.asides import keep_tables
    from engine.solo.tables import Overrides
    from engine.ui.sitting import Sitting

    rules, warnings = chosen_rules(arguments.rules), list[Fault]()
    own = read_own(arguments.monsters, warnings)
    own |= keep_tables(arguments.tables, warnings, Overrides(tuple(arguments.overrules or ())))
    warn(warnings)
    setup, notices = setup_from(arguments), []
    # The party is everyone named, and one file may hold several characters.
    if setup.characters or arguments.match:
        notices = bring_guests(setup, free_adventure(rules, own, limits.PARTY), arguments)
    party_size = min(len(setup.characters) or 1, limits.PARTY)
    game = new_game(free_adventure(rules, own, party_size), setup)
    title, *events = game.events
    sitting = Sitting(game, keeper_for(game, arguments))
    return sit_down(sitting, [title, *notices, *events], arguments)
