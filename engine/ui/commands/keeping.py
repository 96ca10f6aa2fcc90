"""Commands that keep a game, take it back, or leave it."""

from pathlib import Path
from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import FileFault, Refused
from engine.session.profile.home import is_autosave, list_saves, named_save_path
from engine.session.saves.placement import keep_checkpoint, new_autosave
from engine.session.views import info, notice
from engine.session.writing import FileInTheWay, real_path
from engine.ui.commands.command import Command, file_named

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def saved(path: Path) -> Record:
    return {"event": "saved", "file": str(path), "text": f"Saved in {path}"}


def _save(sitting: "Sitting", rest: str) -> list[Record]:
    name, overwrite = file_named(rest)
    current, history = sitting.keeper, sitting.game.history
    if not name and current is None:
        raise Refused("This game is not being saved. Type 'save' and a name for it.")
    path = named_save_path(name) if name or current is None else current.path
    try:
        if current and real_path(path) == real_path(current.path):
            current.write()
            sitting.unsaved = False
            return [saved(path)]
        keep_checkpoint(history, path, overwrite)
    except FileFault as error:
        cure = f" Type 'save {name}!' to replace it." if isinstance(error, FileInTheWay) else ""
        raise Refused(f"{error}.{cure}") from None
    if not sitting.unsaved:
        return [saved(path)]
    # The autosave is failing, and this folder has just been shown to work.
    keeper = new_autosave(history, path.parent)
    sitting.keep_with(keeper)
    moved = notice(f"The game goes on in {keeper.path}")
    return [saved(path), *(sitting.autosave() or [moved])]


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
            "" if is_autosave(path, summary) else "checkpoint",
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
    Command("save", "[NAME]", "Keep a checkpoint of this moment, by name or as a file", _save),
    Command("saves", "", "List the saved games", _saves),
    Command("quit", "[anyway]", "Stop playing", _quit),
]
