"""Starting a game, and going on with a saved one."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from attrs import evolve

from engine.adventure.model import Adventure
from engine.core.dice.chance import fresh_seed
from engine.core.faults import Fault, FileFault, WrongCall
from engine.session.game import Game
from engine.session.rerun import Misfit
from engine.session.saves.history import History, last_checkpoint
from engine.session.saves.reader import DamagedSave, read_save
from engine.session.shelf import load_texts
from engine.story.marks import vet_loans
from engine.story.setup import Setup

_MOST_TRIES = 20


def start_game(
    adventure: Adventure,
    *,
    seed: int | None = None,
    character: str | Sequence[str] = (),
    difficulty: str | None = None,
    dice: Iterable[int] | Literal["ask"] = (),
    ironman: bool = False,
    marks: Sequence[str] = (),
    secrets: Mapping[str, str] | None = None,
) -> Game:
    """`character` is the id of a ready-made one, or several. `dice` are the first faces rolled."""
    if isinstance(dice, str) and dice != "ask":
        raise WrongCall("dice are a list of faces, or 'ask'")
    setup = Setup(
        seed=fresh_seed() if seed is None else seed,
        characters=[character] if isinstance(character, str) else list(character),
        difficulty=difficulty or "",
        faces=[] if isinstance(dice, str) else list(dice),
        asks_dice=dice == "ask",
        ironman=ironman,
        marks=[marks] if isinstance(marks, str) else list(marks),
        secrets=dict(secrets or {}),
    )
    vet_loans(adventure, setup.marks)
    return new_game(adventure, setup)


def new_game(adventure: Adventure, setup: Setup) -> Game:
    history = History(title=adventure.title, setup=setup, files=adventure.sources.texts)
    return Game(adventure, history)


def resume_game(path: str | os.PathLike[str]) -> Game:
    """Open a save. It is not written to until the game is saved again."""
    return go_on(read_save(Path(path)), str(path))


def saved_adventure(history: History, file: str) -> Adventure:
    try:
        return load_texts(history.files)
    except FileFault as error:
        message = f"the adventure in this save does not load: {error.faults[0]}"
        raise DamagedSave(Fault(message, file, code="damaged")) from None


def go_on(history: History, file: str) -> Game:
    adventure = saved_adventure(history, file)
    # If a rule has been corrected since, a half-finished step may have to be taken again.
    whole = last_checkpoint(history.turns, len(history.turns)) + 1
    for length in [*range(len(history.turns), whole, -1)[:_MOST_TRIES], whole]:
        try:
            return Game(adventure, _shortened(history, length))
        except Misfit as error:
            cause = str(error)
    raise DamagedSave(Fault(f"this save is damaged: {cause}", file, code="damaged"))


def _shortened(history: History, length: int) -> History:
    if length == len(history.turns):
        return history
    shorter = evolve(history.branch(len(history.turns)), id=history.id)
    shorter.cut(length)
    return shorter
