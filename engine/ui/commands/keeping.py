"""Commands that keep a game, take it back, or leave it."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.session.home import list_saves, named_save_path
from engine.session.keeper import Keeper, SaveExists
from engine.session.views import info
from engine.session.writing import real_path
from engine.ui.commands.command import Command, file_named

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def saved(path: Path) -> Record:
    return {"event": "saved", "file": str(path), "text": f"Saved in {path}"}


def _save(sitting: "Sitting", rest: str) -> list[Record]:
    """A named save is a copy of this moment, unless it is the only place that works."""
    name, overwrite = file_named(rest)
    current = sitting.keeper
    if not name and current is None:
        raise Refused("This game is not being saved. Type 'save' and a name for it.")
    path = named_save_path(name) if name or current is None else current.path
    same = current is not None and real_path(path) == real_path(current.path)
    keeper = current if current and same else Keeper(path, sitting.game.history, overwrite)
    try:
        keeper.write()
    except FileFault as error:
        cure = f" Type 'save {name}!' to replace it." if isinstance(error, SaveExists) else ""
        if not same:
            keeper.release()
        raise Refused(f"{error}.{cure}") from None
    if same:
        sitting.unsaved = False
    elif sitting.unsaved:
        sitting.keep_with(keeper)
    else:
        keeper.release()
    return [saved(path)]


def save_rows() -> list[tuple[str, str]]:
    rows = []
    for path, summary in list_saves():
        if summary is None:
            rows.append((path.stem, "cannot be read"))
            continue
        place = f"{summary.place} (ended)" if summary.ending else summary.place
        facts = [
            summary.title,
            ", ".join(summary.characters),
            place,
            f"{summary.saved:%Y-%m-%d %H:%M}",
        ]
        rows.append((path.stem, "; ".join(filter(None, facts))))
    return rows


def _saves(sitting: "Sitting", _: str) -> list[Record]:
    return [info("saves", "Saved games", save_rows() or [("", "None yet.")])]


def _note(sitting: "Sitting", text: str) -> list[Record]:
    if not text:
        raise Refused("Type 'note' and then what you want in the journal.")
    return sitting.game.aside({"event": "note", "text": text})


def _refund(sitting: "Sitting", _: str) -> list[Record]:
    """A question that has something to take back offers its own `refund`, which wins over this."""
    raise Refused("There is no such purchase to take back.")


def _quit(sitting: "Sitting", rest: str) -> list[Record]:
    if rest not in ("", "!", "anyway"):
        raise Refused("Type 'quit' alone to stop playing.")
    if sitting.unsaved and not rest:
        sitting.autosave()
        if sitting.unsaved:
            raise Refused("The game is not saved. Type 'save FILE' to keep it, or 'quit anyway'.")
    sitting.over = True
    return []


COMMANDS = [
    Command("undo", "", "Take back the last answer", lambda sitting, _: sitting.game.undo()),
    Command("refund", "[WHAT]", "", _refund),
    Command("note", "TEXT", "Write in the journal", _note),
    Command("save", "[NAME]", "Keep a copy of this moment, by name or as a file", _save),
    Command("saves", "", "List the saved games", _saves),
    Command("quit", "[anyway]", "Stop playing", _quit),
]
