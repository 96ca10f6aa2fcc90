"""Where a game is saved. Play goes on in an autosave, and never changes a checkpoint."""

import os
from contextlib import suppress
from pathlib import Path

from engine.core.faults import FileInTheWay
from engine.session.keeping.keeper import CannotSave, Keeper, SaveInUse
from engine.session.profile.home import is_autosave, numbered_paths, saves_folder
from engine.session.saves.history import History, game_name
from engine.session.saves.reader import read_summary
from engine.session.writing import real_path


def autosave_for(
    history: History,
    chosen: Path | None = None,
    resumed_from: Path | None = None,
    overwrite: bool = False,
) -> Keeper:
    """The file that the player chose, or else the autosave that was resumed, or else a new one."""
    if (
        resumed_from
        and real_path(chosen or resumed_from) == real_path(resumed_from)
        and is_autosave(resumed_from, read_summary(resumed_from))
    ):
        return _claimed(resumed_from, history, overwrite=True)
    return _claimed(chosen, history, overwrite) if chosen else new_autosave(history, saves_folder())


def new_autosave(history: History, folder: Path) -> Keeper:
    paths = numbered_paths(folder, game_name(history.title, history.id))
    while True:
        if not os.path.lexists(path := next(paths)):
            # Another process may be starting from the same checkpoint.
            with suppress(SaveInUse, FileInTheWay):
                return _claimed(path, history, overwrite=False)


def _claimed(path: Path, history: History, overwrite: bool) -> Keeper:
    keeper = Keeper(path, history, overwrite, autosave=True)
    # A disk that cannot be written to is reported in the game, which goes on.
    with suppress(CannotSave):
        keeper.claim()
    return keeper


def keep_checkpoint(history: History, path: Path, overwrite: bool = False) -> None:
    with Keeper(path, history, overwrite) as keeper:
        keeper.write()


def keep_numbered(history: History, folder: Path, name: str) -> Path:
    """A checkpoint under this name, or a numbered one if that would replace something."""
    paths = numbered_paths(folder, name)
    while True:
        with suppress(FileInTheWay):
            keep_checkpoint(history, path := next(paths))
            return path


def save_for_program(history: History, path: Path, overwrite: bool) -> None:
    """A program that carries a player's autosave on leaves it an autosave."""
    autosave = not overwrite and is_autosave(path, read_summary(path))
    with Keeper(path, history, overwrite, autosave) as keeper:
        keeper.write()
