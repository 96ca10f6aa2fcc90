"""What every command that plays a game does: choose its save and its front end."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from engine.adventure.model import Adventure
from engine.cli.flags import chosen_seed
from engine.cli.output import ask_to_replace
from engine.cli.streams import complain, for_shell
from engine.core.dice.chance import fresh_seed
from engine.core.events import Record
from engine.core.text import harmless, listed
from engine.session import recap
from engine.session.game import Game
from engine.session.guests import invite
from engine.session.matching import match_skills
from engine.session.opening import new_game
from engine.session.profile.characters import find_guests
from engine.session.profile.home import saves_folder
from engine.session.profile.settings import read_settings
from engine.session.saves.keeper import Keeper
from engine.session.saves.placement import autosave_for
from engine.session.views import notice
from engine.session.writing import FileInTheWay
from engine.story.setup import Setup
from engine.ui.front import Front, at_terminal, open_front
from engine.ui.lines import play_lines
from engine.ui.matching import settle_matches
from engine.ui.person import play_in_person
from engine.ui.sitting import Sitting

_SCENES_RECALLED = 5


def setup_from(arguments: Namespace) -> Setup:
    asks = arguments.dice == "ask"
    return Setup(
        seed=chosen_seed(arguments),
        characters=list(arguments.character),
        difficulty=arguments.difficulty,
        faces=[] if asks else arguments.dice,
        asks_dice=asks,
        ironman=arguments.ironman,
    )


def bring_guests(setup: Setup, adventure: Adventure, arguments: Namespace) -> list[Record]:
    """Put the characters from files in place of the files' names. Gives what the player is told."""
    names, setup.characters, notices = setup.characters, [], []
    for name in names:
        if name in adventure.book.characters:
            setup.characters.append(name)
            continue
        guests = find_guests(name, adventure)
        # A name that is nobody's is left for the setup to refuse, with a suggestion.
        setup.characters += [] if guests else [name]
        room = adventure.party_size
        for guest in guests[:room]:
            notices += invite(setup, guest, adventure)
        if staying := listed(guest.table["name"] for guest in guests[room:]):
            text = f"This adventure is for a party of {room}, so it goes without {staying}."
            notices.append(notice(text))
    if setup.guests or arguments.match:
        notices += _match_skills(setup, adventure, arguments)
    return notices


def _match_skills(setup: Setup, adventure: Adventure, arguments: Namespace) -> list[Record]:
    matchings = match_skills(setup, adventure, arguments.match)
    asks = at_terminal() and not (arguments.json or arguments.match)
    front = open_front(read_settings(), arguments.plain) if asks else None
    try:
        return settle_matches(matchings, front)
    except EOFError:
        raise SystemExit(0) from None


def keeper_for(game: Game, arguments: Namespace, resumed_from: Path | None = None) -> Keeper | None:
    if arguments.no_save:
        return None
    chosen = Path(arguments.save) if arguments.save else None
    try:
        return autosave_for(game.history, chosen, resumed_from, arguments.overwrite)
    except FileInTheWay as error:
        ask_to_replace(error, asks=not arguments.json)
        return autosave_for(game.history, chosen, resumed_from, overwrite=True)


def sit_down(
    sitting: Sitting,
    opening: list[Record],
    arguments: Namespace,
    save_first: bool = True,
    front: Front | None = None,
) -> int:
    """Play until the player stops. `opening` is shown first, and ends with the question."""
    in_person = at_terminal() and not arguments.json
    put_off = False
    try:
        if not arguments.json:
            sitting.settings = front.settings if front else read_settings()
        # The first save is the slow one, as it encodes the adventure. A person need not wait for
        # it before the first question: it is made with the first answer, or on leaving.
        put_off = save_first and in_person and not arguments.save and len(sitting.game.turns) == 1
        opening = _saved_first(sitting, opening) if save_first and not put_off else opening
        if not in_person:
            play_lines(sitting, opening, arguments.json)
            return 0
        front = front or open_front(sitting.settings, arguments.plain)
        sitting.by_words = True
        while play_in_person(front, sitting, opening):
            opening = _play_again(front, sitting)
    except EOFError:
        pass
    finally:
        if sitting.keeper and (sitting.unsaved or (put_off and len(sitting.game.turns) == 1)):
            sitting.autosave()
            if sitting.unsaved:
                complain(f"{sitting.keeper.path}: the game could not be saved")
        if in_person and (path := sitting.saved_at) and os.path.exists(path):
            _say_where(path, ended=bool(sitting.game.ending))
        sitting.keep_with(None)
    return 0


def _saved_first(sitting: Sitting, opening: list[Record]) -> list[Record]:
    return [*opening[:-1], *sitting.autosave(), *opening[-1:]]


def _play_again(front: Front, sitting: Sitting) -> list[Record]:
    """A new game has new dice, and a save of its own. Gives its opening."""
    from engine.ui.menu import pick_setup

    adventure, old = sitting.game.adventure.bare, sitting.game.history.setup
    setup = Setup(
        seed=fresh_seed(), difficulty=old.difficulty, asks_dice=old.asks_dice, ironman=old.ironman
    )
    if adventure.about.party:
        setup.characters, setup.guests = old.characters, old.guests
        setup.gear, setup.left_behind, setup.matches = old.gear, old.left_behind, old.matches
    if not pick_setup(front, adventure, setup):
        return []
    sitting.game = game = new_game(adventure, setup)
    sitting.keep_with(sitting.keeper and autosave_for(game.history))
    return _saved_first(sitting, game.events)


def resumed(game: Game, arguments: Namespace) -> list[Record]:
    """A person is reminded of the story. A program gets only any news, and the question."""
    reminder = [] if arguments.json else recap.recap(game, _SCENES_RECALLED)
    return [*reminder, *game.news, *game.standing()]


def _say_where(path: Path, ended: bool) -> None:
    name = path.stem if path.parent == saves_folder() else str(path)
    then = "To read it again: horrorcraft replay" if ended else "To go on: horrorcraft resume"
    # The terminal may have been closed, which leaves nobody to tell.
    with suppress(OSError):
        print(harmless(f"\nSaved in {path}\n{then} {for_shell(name)}"), flush=True)
