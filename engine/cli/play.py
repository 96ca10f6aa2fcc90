"""`horrorcraft play`"""

import gc
from argparse import ArgumentParser, Namespace

from engine.cli.flags import adventure_argument, front_end_flags, game_flags
from engine.cli.streams import warn


def arguments(parser: ArgumentParser) -> None:
    adventure_argument(parser)
    game_flags(parser)
    front_end_flags(parser)
    parser.add_argument("--debug", action="store_true", help="add an author's commands to the game")
    parser.add_argument("--scene", default="", metavar="ID", help="debug, starting at this scene")


def run(arguments: Namespace) -> int:
    # Start-up makes many objects and frees few, so frequent collecting would only delay it.
    gc.set_threshold(200_000)
    from engine.cli.launch import bring_guests, keeper_for, setup_from, sit_down
    from engine.session.opening import new_game
    from engine.session.shelf import load_adventure
    from engine.ui.sitting import Sitting

    adventure = load_adventure(arguments.adventure)
    warn(adventure.warnings)
    setup = setup_from(arguments)
    setup.start = arguments.scene
    notices = bring_guests(setup, adventure, arguments)
    game = new_game(adventure, setup)
    title, *events = game.events
    opening = [title, *notices, *events]
    keeper = keeper_for(game, arguments)
    if arguments.debug or arguments.scene:
        from engine.ui.debugger import Debugger

        return sit_down(Debugger(game, keeper, arguments.adventure), opening, arguments)
    return sit_down(Sitting(game, keeper), opening, arguments)
