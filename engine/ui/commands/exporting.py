"""Writing the journal of the game in play."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.core.text import listed
from engine.session.journals import SUFFIXES, journal
from engine.session.profile.home import game_name
from engine.session.writing import FileInTheWay, write_file
from engine.ui.commands.command import Command, file_named

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def _export(sitting: "Sitting", rest: str) -> list[Record]:
    format = rest.removesuffix("!").partition(" ")[0].lower()
    name, overwrite = file_named(rest[len(format) :])
    if format not in SUFFIXES:
        raise Refused(f"Type 'export', one of {listed(SUFFIXES, 'or')}, and a file if you like.")
    history = sitting.game.history
    name = name or game_name(history) + SUFFIXES[format]
    path = Path(os.path.expanduser(name))
    try:
        write_file(path, journal(history, format), overwrite=overwrite)
    except FileInTheWay as error:
        raise Refused(f"{error}. Type 'export {format} {name}!' to replace it.") from None
    except FileFault as error:
        raise Refused(f"{error}.") from None
    return [{"event": "exported", "file": str(path), "text": f"The journal is in {path}"}]


COMMANDS = [
    Command("export", "FORMAT [FILE]", f"Write the journal as {listed(SUFFIXES, 'or')}", _export)
]
