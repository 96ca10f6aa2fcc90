"""`horrorcraft character`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.cli.flags import PLAIN_HELP, chosen_seed, overwrite_flag, seed_flag
from engine.cli.streams import complain


def arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("adventure", nargs="?", help="offer the skills that this adventure tests")
    source.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        help="build for a rule system, and any wound module, instead",
    )
    source.add_argument(
        "--from", dest="saved", metavar="SAVE", help="take the party, with its XP, from a save"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not in the data folder")
    overwrite_flag(parser, "-o")
    seed_flag(parser)
    parser.add_argument("--plain", action="store_true", help=PLAIN_HELP)


def run(arguments: Namespace) -> int:
    from engine.cli.output import may_overwrite
    from engine.cli.rulebooks import chosen_rules
    from engine.session.opening import resume_game
    from engine.session.profile.home import find_save
    from engine.session.profile.settings import read_settings
    from engine.session.shelf import load_adventure
    from engine.ui.building import bare_adventure, build_party
    from engine.ui.commands.own import keep_party
    from engine.ui.front import open_front
    from engine.ui.menu import pick_adventure

    path = Path(arguments.output) if arguments.output else None
    if path:
        may_overwrite(path, None, arguments.overwrite)
    front = open_front(read_settings(), arguments.plain)
    if arguments.saved:
        front.tell([keep_party(resume_game(find_save(arguments.saved)), path)])
        return 0
    try:
        if arguments.rules:
            adventure = bare_adventure(chosen_rules(arguments.rules))
        else:
            adventure = load_adventure(arguments.adventure or pick_adventure(front))
        build_party(front, adventure, chosen_seed(arguments), path)
    except EOFError:
        complain("horrorcraft: the character was not finished, so nothing was written")
        return 1
    return 0
