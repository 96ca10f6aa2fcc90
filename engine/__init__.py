"""Horrorcraft: a terminal engine for solo tabletop one-shots.

The names in `__all__` are the public API for playing; `engine.kit` is the one for writing rules.
Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.adventure.model import Adventure
    from engine.core.faults import Fault, FileFault, HorrorcraftError, Refused, WrongCall
    from engine.session.game import Game
    from engine.session.opening import resume_game, start_game
    from engine.session.shelf import load_adventure

__version__ = "0.2.0"
__all__ = [
    "Adventure",
    "Fault",
    "FileFault",
    "Game",
    "HorrorcraftError",
    "Refused",
    "WrongCall",
    "load_adventure",
    "resume_game",
    "start_game",
]

_HOMES = {
    "Adventure": "adventure.model",
    "Game": "session.game",
    "load_adventure": "session.shelf",
    "resume_game": "session.opening",
    "start_game": "session.opening",
}

if not TYPE_CHECKING:
    # Imported on first use, so that `horrorcraft --help` loads none of the engine.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'engine' has no attribute '{name}'")
        return getattr(import_module(f"engine.{_HOMES.get(name, 'core.faults')}"), name)
