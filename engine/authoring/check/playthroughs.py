"""Plays an author's `[tests]`, as a player would."""

from collections.abc import Iterator

from engine.adventure.claims import Playthrough
from engine.adventure.model import Adventure
from engine.core.faults import Fault, FileFault, HorrorcraftError, KeyPath, Problem, StoryFault
from engine.session.opening import start_game


def failed_tests(adventure: Adventure) -> Iterator[Fault]:
    for name, test in adventure.book.tests.items():
        if failure := _failure(adventure, test):
            key, why = failure
            problem = Problem(
                (*test.path, *key), f"the test '{name}' fails: {why}", "test", not key
            )
            yield adventure.sources.locate(problem)


def _failure(adventure: Adventure, test: Playthrough) -> tuple[KeyPath, str] | None:
    """The key at fault, and why."""
    try:
        game = start_game(adventure, seed=test.seed, character=test.character, dice=test.dice)
    except HorrorcraftError as error:
        return (), f"the game does not start: {_cause(error)}"
    for at, answer in enumerate(test.route):
        scene = game.play.state.scene
        try:
            game.answer(answer)
        except HorrorcraftError as error:
            where = f" in scene '{scene}'" * bool(scene)
            return ("route", at), f"at answer {at + 1}, '{answer}'{where}: {_cause(error)}"
    if test.ending and game.ending != test.ending:
        still = f"the game is still in scene '{game.play.state.scene}'"
        instead = f"it ends as '{game.ending}'" if game.ending else still
        return ("ending",), f"it should end as '{test.ending}', but {instead}"
    try:
        if test.expect and not test.expect.run(game.play):
            return ("expect",), f"`{test.expect.source}` is false after the last answer"
    except StoryFault as fault:
        return ("expect",), str(fault)
    return None


def _cause(error: HorrorcraftError) -> str:
    return (error.faults[0].message if isinstance(error, FileFault) else str(error)).rstrip(".")
