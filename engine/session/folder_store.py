"""The controller's store on a computer: the data folder, and any file that the player names."""

import os
from pathlib import Path

from engine.adventure.model import Adventure
from engine.session.endings import read_endings, record_ending
from engine.session.keeping.keeper import Keeper
from engine.session.keeping.placement import keep_checkpoint, new_autosave
from engine.session.origins import find_pictures, keep_origin
from engine.session.profile import characters, home
from engine.session.profile.settings import read_settings, settings_path, write_veil, write_verbose
from engine.session.saves.history import History
from engine.session.saves.reader import Summary
from engine.session.writing import real_path, vet_target, write_file


class FolderStore:
    guests = staticmethod(characters.kept_guests)
    kept = staticmethod(characters.kept_characters)
    settings = staticmethod(read_settings)
    keep_veil = staticmethod(write_veil)
    keep_verbose = staticmethod(write_verbose)
    endings = staticmethod(read_endings)
    keep_ending = staticmethod(record_ending)
    keep_origin = staticmethod(keep_origin)
    pictures = staticmethod(find_pictures)

    def __init__(self, keeper: Keeper | None = None) -> None:
        """The keeper holds the autosave's file, if the game is being saved."""
        self._keeper = keeper
        self.autosave_place = str(keeper.path) if keeper else ""
        self.settings_place = str(settings_path())

    def close(self) -> None:
        if self._keeper:
            self._keeper.release()

    def save(self, history: History, name: str = "", overwrite: bool = False) -> str:
        path = home.named_save_path(name) if name else Path(self.autosave_place)
        if self._keeper and real_path(path) == real_path(self._keeper.path):
            self._keeper.history = history
            self._keeper.write()
            return self.autosave_place
        keep_checkpoint(history, path, overwrite)
        return str(path)

    def new_autosave(self, history: History, beside: str = "") -> None:
        keeper = new_autosave(history, Path(beside).parent if beside else home.saves_folder())
        self.close()
        self._keeper, self.autosave_place = keeper, str(keeper.path)

    def saves(self) -> list[tuple[str, Summary | None, bool]]:
        return [(p.stem, about, home.is_autosave(p, about)) for p, about in home.list_saves()]

    def keep_characters(
        self,
        adventure: Adventure,
        tables: dict[str, characters.Table],
        name: str,
        overwrite: bool,
        game: str = "",
    ) -> tuple[str, str]:
        if chosen := characters.named_character_path(name) if name else None:
            vet_target(chosen, overwrite=overwrite)
        path = characters.write_characters(adventure, tables, chosen, game)
        is_at_home = path.parent == characters.characters_folder()
        return str(path), path.stem if is_at_home else f'"{path}"'

    def export(self, journal: str, name: str, overwrite: bool) -> str:
        path = Path(os.path.expanduser(name))
        write_file(path, journal, overwrite=overwrite)
        return str(path)
