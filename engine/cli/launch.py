"""What every command that plays a game does: join a controller to its store and its front end."""

import os
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from engine.cli.output import ask_to_replace
from engine.cli.streams import at_terminal, complain, for_shell
from engine.controller.commands import COMMANDS
from engine.controller.controller import Controller
from engine.controller.in_person import play_in_person
from engine.core.events import Record
from engine.core.faults import FileInTheWay
from engine.core.text import harmless
from engine.session.folder_store import FolderStore
from engine.session.game import Game
from engine.session.keeping.keeper import Keeper
from engine.session.keeping.placement import autosave_for
from engine.session.profile.home import saves_folder
from engine.session.profile.settings import Settings, read_settings
from engine.session.shelf import load_adventure
from engine.ui.console import Console
from engine.ui.lines import json_line, play_lines
from engine.ui.plain import PlainText
from engine.ui.signals import uninterrupted


def is_plain(settings: Settings) -> bool:
    return settings.plain or not at_terminal() or os.environ.get("TERM") in ("dumb", "unknown")


def open_console(settings: Settings, plain: bool) -> Console:
    if plain or is_plain(settings):
        return Console(settings)
    # prompt_toolkit is slow to import.
    from engine.ui.terminal.screen import Screen

    return Screen(settings)


def keeper_for(game: Game, arguments: Namespace, resumed_from: Path | None = None) -> Keeper | None:
    if arguments.no_save:
        return None
    chosen = Path(arguments.save) if arguments.save else None
    try:
        return autosave_for(game.history, chosen, resumed_from, arguments.overwrite)
    except FileInTheWay as error:
        ask_to_replace(error, asks=not arguments.json)
        return autosave_for(game.history, chosen, resumed_from, overwrite=True)


def launch(
    game: Game,
    keeper: Keeper | None,
    opening: list[Record],
    arguments: Namespace,
    console: Console | None = None,
    is_saved: bool = False,
) -> None:
    """Play until the player stops. `opening` is shown first, and ends with the question."""
    in_person = at_terminal() and not arguments.json
    with closing(FolderStore(keeper)) as store:
        settings = console.settings if console else None if arguments.json else read_settings()
        controller = Controller(game, store, COMMANDS, settings)
        if arguments.debug or arguments.scene or arguments.watch:
            # Only authors wait for these.
            from engine.adventure.source.watching import Watch
            from engine.controller.debugger import Debugger

            load = partial(load_adventure, arguments.adventure)
            edited = Watch(game.adventure.sources).edited if arguments.watch else None
            controller = Debugger(game, store, load, settings, edited)
        # The first save is the slow one, as it encodes the adventure. A person need not wait for
        # it before the first question: it is made with the first answer, or on leaving.
        put_off = not is_saved and in_person and not arguments.save and len(game.turns) == 1
        try:
            if not (is_saved or put_off):
                opening = [*opening[:-1], *controller.autosave(), *opening[-1:]]
            if arguments.route:
                with uninterrupted():
                    opening += controller.follow(arguments.route.split(" > "))
            if in_person:
                console = console or open_console(controller.settings, arguments.plain)
                console.converse(play_in_person(controller, opening))
            else:
                play_lines(controller, opening, json_line if arguments.json else PlainText())
        finally:
            if controller.unsaved or (put_off and len(controller.game.turns) == 1):
                controller.autosave()
            if controller.unsaved:
                complain(f"{store.autosave_place}: the game could not be saved")
            elif in_person and os.path.exists(store.autosave_place):
                _say_where(Path(store.autosave_place), ended=bool(controller.game.ending))


def _say_where(path: Path, ended: bool) -> None:
    name = path.stem if path.parent == saves_folder() else str(path)
    then = "To read it again: horrorcraft replay" if ended else "To go on: horrorcraft resume"
    # The terminal may have been closed, which leaves nobody to tell.
    with suppress(OSError):
        print(harmless(f"\nSaved in {path}\n{then} {for_shell(name)}"), flush=True)
