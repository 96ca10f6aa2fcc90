"""`horrorcraft character`"""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import tomli_w

from engine.adventure.model import Adventure
from engine.adventure.rulebook import Rulebook
from engine.cli.launch import open_console
from engine.cli.output import may_overwrite
from engine.cli.rulebooks import chosen_rules
from engine.cli.streams import complain
from engine.controller.builder import build_party
from engine.controller.characters import ending_date, keep, survivors
from engine.controller.dialog import choose
from engine.controller.menu import adventure_options
from engine.core import limits
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, PlayerLeft, WrongCall
from engine.session.folder_store import FolderStore
from engine.session.opening import resume_game
from engine.session.profile.characters import Table, write_characters
from engine.session.profile.home import find_save
from engine.session.profile.settings import read_settings
from engine.session.saves.reader import read_summary
from engine.session.shelf import load_adventure, load_texts


def run(arguments: Namespace) -> int:
    # To the store, a name with no folder in it would be one in the data folder.
    if name := os.path.join(os.curdir, arguments.output) if arguments.output else "":
        may_overwrite(Path(name), None, arguments.overwrite)
    if arguments.improve and not arguments.saved:
        raise WrongCall("--improve spends the XP of a party in a save, so it needs --from SAVE")
    console, tables = open_console(read_settings(), arguments.plain), dict[str, Table]()
    if arguments.saved:
        console.tell(_keep_saved(find_save(arguments.saved), arguments.improve, name))
        return 0
    with suppress(PlayerLeft):
        if arguments.rules:
            adventure = _bare_adventure(chosen_rules(arguments.rules))
        else:
            which = choose("Which adventure is it for, to begin with?", adventure_options())
            adventure = load_adventure(arguments.adventure or console.converse(which))
        try:
            console.converse(build_party(adventure, arguments.seed, tables))
        finally:
            console.tell([_keep_built(adventure, tables, name)] if tables else [])
    if not tables:
        complain("horrorcraft: the character was not finished, so nothing was written")
    return 0 if tables else 1


def _keep_saved(save: Path, orders: list[str], name: str) -> list[Record]:
    game, store, about = resume_game(save), FolderStore(), read_summary(save)
    party = survivors(game)
    told = [party.order(order) for each in orders for order in each.split(",")]
    tables = party.tables(ending_date(game, store, about.saved.date() if about else None))
    # The save does not know what was bought here, so its game must not replace the file.
    ended = game.history.id if game.ending and not orders else ""
    return [*told, keep(store, game.adventure, tables, name, overwrite=True, game=ended)]


def _keep_built(adventure: Adventure, tables: dict[str, Table], name: str) -> Record:
    """Ten minutes' work is not lost to a folder that cannot be written to."""
    try:
        return keep(FolderStore(), adventure, tables, name, overwrite=True)
    except FileFault as error:
        if not name:
            raise
        spare = write_characters(adventure, tables)
        raise FileFault(*error.faults, Fault("kept here", str(spare), severity="note")) from None


def _bare_adventure(rules: Rulebook) -> Adventure:
    """An adventure with nothing in it but these rules and their library."""
    about = {"title": "Any", "rules": rules.names, "start": "end", "party_size": limits.PARTY}
    book = {"adventure": {**about, "library": True}, "scenes": {"end": {"ending": "survival"}}}
    return load_texts({"rules.toml": tomli_w.dumps({"format": 1, **book})})
