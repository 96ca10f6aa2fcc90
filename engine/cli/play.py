"""`horrorcraft play`"""

from argparse import ArgumentParser, Namespace

from engine.cli.flags import front_end_flags, game_flags


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("adventure", help="a file, a folder, or the name of a bundled one")
    game_flags(parser)
    front_end_flags(parser)


def run(arguments: Namespace) -> int:
    from engine.cli.main import complain
    from engine.cli.seating import bring_guests, keeper_for, setup_from, sit_down
    from engine.session.opening import new_game
    from engine.session.shelf import load_adventure
    from engine.ui.sitting import Sitting

    adventure = load_adventure(arguments.adventure)
    for warning in adventure.warnings:
        complain(str(warning))
    setup = setup_from(arguments)
    notices = bring_guests(setup, adventure)
    game = new_game(adventure, setup)
    title, *events = game.events
    opening = [title, *notices, *events]
    return sit_down(Sitting(game, keeper_for(game, arguments)), opening, arguments)
