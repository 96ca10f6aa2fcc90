"""`horrorcraft play`, and how the flags set up any new game."""

from argparse import Namespace

from engine.adventure.model import Adventure
from engine.cli.launch import keeper_for, launch, open_console
from engine.cli.streams import at_terminal, warn
from engine.controller.dealing import new_seed
from engine.controller.skills import match_skills
from engine.core.events import Record
from engine.core.text import listed
from engine.session.folder_store import FolderStore
from engine.session.guests import invite
from engine.session.notices import notice
from engine.session.opening import new_game
from engine.session.profile.characters import find_guests
from engine.session.profile.settings import read_settings
from engine.session.shelf import load_adventure
from engine.story.marks import vet_loans
from engine.story.setup import Setup


def run(arguments: Namespace) -> None:
    adventure = load_adventure(arguments.adventure)
    warn(adventure.warnings)
    vet_loans(adventure, arguments.mark)
    setup, notices = set_up(adventure, arguments)
    setup.marks, setup.secrets = arguments.mark, dict(arguments.secret)
    if arguments.is_any_seed:
        setup.seed = new_seed(FolderStore(), adventure, setup.secrets)
    begin(adventure, setup, notices, arguments)


def begin(adventure: Adventure, setup: Setup, notices: list[Record], arguments: Namespace) -> None:
    game = new_game(adventure, setup)
    title, *events = game.events
    launch(game, keeper_for(game, arguments), [title, *notices, *events], arguments)


def set_up(adventure: Adventure, arguments: Namespace) -> tuple[Setup, list[Record]]:
    """The setup, and what the player is told about their own characters."""
    asks, notices = arguments.dice == "ask", []
    setup = Setup(
        seed=arguments.seed,
        difficulty=arguments.difficulty,
        faces=[] if asks else arguments.dice or [],
        asks_dice=asks,
        ironman=arguments.ironman,
        start=arguments.scene,
    )
    for name in arguments.character:
        guests = [] if name in adventure.book.characters else find_guests(name, adventure)
        # A name that is nobody's is left for the setup to refuse, with a suggestion.
        setup.characters += [] if guests else [name]
        room = adventure.party_size
        for guest in guests[:room]:
            notices += invite(setup, guest, adventure)
        if staying := listed(guest.table["name"] for guest in guests[room:]):
            text = f"This adventure is for a party of {room}, so it goes without {staying}."
            notices.append(notice(text))
    can_ask = at_terminal() and not (arguments.json or arguments.match)
    for matching in match_skills(setup, adventure, arguments.match):
        if can_ask and matching.doubts():
            open_console(read_settings(), arguments.plain).converse(matching.ask())
        notices += matching.notices(advise=not can_ask)
    return setup, notices
