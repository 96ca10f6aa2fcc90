"""Writing the journal of the game in play."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.core.text import listed
from engine.session.home import autosave_path
from engine.session.journals import SUFFIXES, journal
from engine.session.savereader import read_summary
from engine.session.stored import write_whole
from engine.ui.commands.command import Command, file_named

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def _export(sitting: "Sitting", rest: str) -> list[Record]:
    format = rest.removesuffix("!").partition(" ")[0].lower()
    name, overwrite = file_named(rest[len(format) :])
    if format not in SUFFIXES:
        raise Refused(f"Type 'export', one of {listed(SUFFIXES, 'or')}, and a file if you like.")
    history = sitting.game.history
    name = name or autosave_path(history).stem + SUFFIXES[format]
    path = Path(os.path.expanduser(name))
    if os.path.isfile(path) and read_summary(path):
        raise Refused(f"{path} is a saved game. Export to another file.")
    if os.path.isfile(path) and not overwrite:
        raise Refused(f"{path} is already there. Type 'export {format} {name}!' to replace it.")
    try:
        write_whole(path, journal(history, format))
    except FileFault as error:
        raise Refused(f"{error}.") from None
    return [{"event": "exported", "file": str(path), "text": f"The journal is in {path}"}]


COMMANDS = [
    Command("export", "FORMAT [FILE]", f"Write the journal as {listed(SUFFIXES, 'or')}", _export)
]
