"""What every command that plays a game does: choose its save and its front end."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from engine.cli.main import complain
from engine.core.chance import fresh_seed
from engine.core.events import Record
from engine.core.faults import Fault, FileFault
from engine.session.game import Game
from engine.session.home import autosave_path
from engine.session.keeper import CannotSave, Keeper, SaveExists
from engine.session.settings import read_settings
from engine.story.setup import Setup
from engine.ui.front import at_terminal, open_front
from engine.ui.lines import json_line, play_lines
from engine.ui.person import play_in_person
from engine.ui.plain import PlainText
from engine.ui.sitting import Sitting


def confirm(question: str) -> bool:
    """Only someone at a terminal can say yes."""
    try:
        return at_terminal() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def setup_from(arguments: Namespace) -> Setup:
    asks = arguments.dice == "ask"
    return Setup(
        seed=fresh_seed() if arguments.seed is None else arguments.seed,
        characters=arguments.character,
        difficulty=arguments.difficulty,
        faces=[] if asks else arguments.dice,
        asks_dice=asks,
        ironman=arguments.ironman,
    )


def keeper_for(game: Game, arguments: Namespace, usual: Path | None = None) -> Keeper | None:
    """`usual` is where the game is kept unless the flags say otherwise."""
    if arguments.no_save:
        return None
    path = Path(arguments.save) if arguments.save else usual or autosave_path(game.history)
    keeper = Keeper(path, game.history, overwrite=path == usual)
    try:
        # A disk that cannot be written to is reported in the game, which goes on.
        with suppress(CannotSave):
            keeper.claim()
    except SaveExists as error:
        if not path.is_file():
            raise
        if not arguments.overwrite and (arguments.json or not confirm(f"{error}. Replace it?")):
            message = f"{error.faults[0].message}; save elsewhere, or add --overwrite"
            raise FileFault(Fault(message, str(path), code="save")) from None
        keeper = Keeper(path, game.history, overwrite=True)
    return keeper


def sit_down(
    sitting: Sitting, opening: list[Record], arguments: Namespace, save_first: bool = True
) -> int:
    """Play until the player stops. `opening` is shown first, and ends with the question."""
    try:
        trouble = sitting.autosave() if save_first else []
        opening = [*opening[:-1], *trouble, *opening[-1:]]
        sitting.by_words = at_terminal() and not arguments.json
        if arguments.json:
            play_lines(sitting, opening, json_line)
        elif at_terminal():
            play_in_person(open_front(read_settings(), arguments.plain), sitting, opening)
        else:
            play_lines(sitting, opening, PlainText())
    finally:
        if sitting.unsaved and sitting.keeper:
            sitting.autosave()
            if sitting.unsaved:
                complain(f"{sitting.keeper.path}: the game could not be saved")
        sitting.keep_with(None)
    return 0
