"""`horrorcraft resume`: a save as it is, from its previous copy, or in an edited adventure."""

from argparse import Namespace
from pathlib import Path

from engine.cli.launch import keeper_for, launch
from engine.cli.output import confirm
from engine.cli.streams import complain
from engine.controller.commands.recap import recap
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import counted
from engine.session.game import Game
from engine.session.keeping.keeper import Keeper, previous_copy
from engine.session.opening import go_on, saved_adventure
from engine.session.profile.home import find_save
from engine.session.revising.adapt import carry_over
from engine.session.saves.history import History
from engine.session.saves.reader import read_save
from engine.session.shelf import load_adventure
from engine.session.writing import real_path
from engine.ui.console import Console

_SCENES_RECALLED = 5


def run(arguments: Namespace) -> None:
    resume(*reopen(find_save(arguments.saved), arguments), arguments)


def resume(
    game: Game,
    keeper: Keeper | None,
    is_saved: bool,
    flags: Namespace,
    console: Console | None = None,
) -> None:
    """A person is reminded of the story. A program gets only any news, and the question."""
    reminder = [] if flags.json else recap(game, _SCENES_RECALLED)
    launch(game, keeper, [*reminder, *game.news, *game.standing()], flags, console, is_saved)


def reopen(path: Path, arguments: Namespace) -> tuple[Game, Keeper | None, bool]:
    """The game, its keeper, and whether that is the file that it came from."""
    stamp = path.stat().st_mtime_ns
    try:
        history = read_save(path)
        game = go_on(history, str(path))
    except FileFault as error:
        offer, question = with_previous_copy(path, error), "Go on from the previous good copy?"
        if offer is error or arguments.json or not confirm(f"{error}\n{question}"):
            raise offer from None
        path = previous_copy(real_path(path))
        history = read_save(path)
        game = go_on(history, str(path))
    if lost := len(history.turns) - len(game.turns):
        complain(
            f"{path}: a rule has changed, so the last {counted(lost, 'answer')} must be given again"
        )
    if arguments.adventure:
        game = _carried(game.history, path, arguments)
    keeper = keeper_for(game, arguments, None if arguments.adventure else path)
    if keeper and keeper.path == path and path.stat().st_mtime_ns != stamp:
        # Another process saved and left between the reading and the locking.
        keeper.release()
        return reopen(path, arguments)
    is_new = keeper is not None and keeper.path != path
    if is_new and not (arguments.json or arguments.save):
        complain(f"{path} stays as it is, and the game goes on in a new autosave.")
    return game, keeper, not is_new


def with_previous_copy(path: Path, error: FileFault) -> FileFault:
    """The error, with word of an earlier copy if there is one that opens."""
    copy = previous_copy(real_path(path))
    if error.faults[0].code == "format":
        return error
    try:
        answers = len(go_on(read_save(copy), str(copy)).turns) - 1
    except FileFault:
        return error
    offer = f'the previous good copy has {counted(answers, "answer")}: horrorcraft resume "{copy}"'
    return FileFault(*error.faults, Fault(offer, str(path), severity="note"))


def _carried(history: History, path: Path, arguments: Namespace) -> Game:
    if arguments.save and real_path(arguments.save) == real_path(path):
        raise WrongCall("the old save is kept as it was, so --save must name another file")
    edited = load_adventure(arguments.adventure)
    carried = carry_over(history, saved_adventure(history, str(path)), edited)
    if carried.missing:
        problem = f"the game's place is gone from the edited adventure: {carried.missing}"
        back = counted(carried.answers_back, "answer")
        offer = f"The last point that still fits is '{carried.game.history.place}', {back} back"
        if arguments.rewind:
            complain(f"{path}: {problem}. {offer}.")
        elif arguments.json or not confirm(f"{path}: {problem}.\n{offer}. Go on from there?"):
            message = f"{problem}. {offer}; add --rewind to go on from there"
            raise FileFault(Fault(message, str(path), code="misfit"))
    return carried.game
