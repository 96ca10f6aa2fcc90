"""All that a controller keeps beyond the game in play, wherever that may be."""

from collections.abc import Sequence
from typing import Protocol

from engine.adventure.model import Adventure
from engine.adventure.pictures import Picture
from engine.session.endings import Finds
from engine.session.game import Game
from engine.session.profile.characters import Guest, Kept, Table
from engine.session.profile.settings import Settings
from engine.session.saves.history import History
from engine.session.saves.reader import Summary


class Store(Protocol):
    """A name is what the player typed, or empty. A place is only ever shown to the player.

    A method that fails raises FileFault, or FileInTheWay where `overwrite` would help.
    """

    # Empty if the game is not being saved.
    autosave_place: str
    settings_place: str

    def save(self, history: History, name: str = "", overwrite: bool = False) -> str:
        """Write a checkpoint, or with no name the autosave. Gives its place."""

    def new_autosave(self, history: History, beside: str = "") -> None:
        """Autosave in a new place from now on: the usual kind, or beside this checkpoint."""

    def saves(self) -> list[tuple[str, Summary | None, bool]]:
        """The latest first: its name, its summary if it reads, and whether it is an autosave."""

    def guests(self, adventure: Adventure) -> list[Guest]: ...

    def kept(self) -> list[Kept]:
        """All of the player's characters, for any rules. It never fails."""

    def keep_characters(
        self,
        adventure: Adventure,
        tables: dict[str, Table],
        name: str,
        overwrite: bool,
        game: str = "",
    ) -> tuple[str, str]:
        """Gives their place, and the name to ask for them by.

        With no name they replace nobody, except themselves as kept from the `game` with this id.
        """

    def settings(self) -> Settings: ...

    def keep_veil(self, tags: Sequence[str]) -> None: ...

    def keep_verbose(self, verbose: bool) -> None: ...

    def endings(self) -> dict[str, Finds]: ...

    def keep_ending(self, game: Game) -> None: ...

    def keep_origin(self, adventure: Adventure) -> None:
        """A game of it has been saved, so its pictures may be wanted later. It never fails."""

    def pictures(self, history: History, adventure: Adventure) -> dict[str, Picture]:
        """Those that the game has shown and that can be found, by name."""

    def export(self, journal: str, name: str, overwrite: bool) -> str:
        """Gives its place."""
