"""Plays an author's `[tests]`, as a player would."""

from collections.abc import Callable, Iterator

from engine.adventure.claims import FATE, Playthrough
from engine.adventure.model import Adventure
from engine.core import faults
from engine.core.phases import START
from engine.core.text import listed
from engine.session.game import Game
from engine.session.opening import start_game
from engine.story.marks import vet_loans
from engine.story.setup import Setup

_MOST_SHOWN = 20
# Is shown the game before each answer of a test, with that answer's place in the route.
Watcher = Callable[[Playthrough, int, Game], None]


class _Failure(Exception):
    def __init__(self, why: str, *key: str | int) -> None:
        super().__init__(why)
        self.key: faults.KeyPath = key


def failed_tests(adventure: Adventure, watch: Watcher | None = None) -> Iterator[faults.Fault]:
    for name, test in adventure.book.tests.items():
        try:
            _vet(adventure, test)
            _judge(_played(adventure, test, watch), test)
        except _Failure as failure:
            path, message = (*test.path, *failure.key), f"the test '{name}' fails: {failure}"
            problem = faults.Problem(path, message, "test", at_key=not failure.key)
            yield adventure.sources.locate(problem)


def _vet(adventure: Adventure, test: Playthrough) -> None:
    """What would fail whatever the route."""
    endings = [name for name, scene in adventure.scenes.items() if scene.ending]
    endings += [FATE + fate for fate in adventure.rules.fates]
    if test.ending and test.ending not in endings:
        hint = faults.did_you_mean(test.ending, endings) or f"; choose {_some(endings)}"
        raise _Failure(f"'{test.ending}' is not an ending{hint}", "ending")
    setups = {
        "seed": Setup(seed=test.seed),
        "character": Setup(seed=0, characters=[*test.character]),
    }
    for key, setup in setups.items():
        try:
            setup.vet(adventure)
        except faults.WrongCall as error:
            raise _Failure(str(error), key) from None
    try:
        vet_loans(adventure, test.marks)
    except faults.WrongCall as error:
        raise _Failure(str(error), "marks") from None


def _played(adventure: Adventure, test: Playthrough, watch: Watcher | None) -> Game:
    try:
        game = start_game(
            adventure,
            seed=test.seed,
            character=test.character,
            dice=test.dice,
            marks=test.marks,
            secrets=test.secrets,
        )
    except faults.HorrorcraftError as error:
        raise _Failure(f"the game does not start: {_cause(error)}") from None
    for at, answer in enumerate(test.route):
        step = f"answer {at + 1}, '{answer}',"
        if game.ending:
            raise _Failure(f"{step} comes after the ending '{game.ending}'", "route", at)
        if watch:
            watch(test, at, game)
        try:
            game.answer(answer)
        except faults.Refused as error:
            why = f"{step} is refused {_where(game)}{_refusal(game, answer, error)}"
            raise _Failure(why, "route", at) from None
        except faults.HorrorcraftError as error:
            raise _Failure(f"{step} stops the game: {_cause(error)}", "route", at) from None
    return game


def _judge(game: Game, test: Playthrough) -> None:
    if test.ending and game.ending != test.ending:
        unfinished = f"the route stops {_where(game)}{_on_offer(game)}"
        instead = f"it ends as '{game.ending}'" if game.ending else unfinished
        raise _Failure(f"it should end as '{test.ending}', but {instead}", "ending")
    if not test.expect:
        return
    if game.play.state.phase == START:
        why = f"there is nothing to expect yet: the route stops {_where(game)}{_on_offer(game)}"
        raise _Failure(why, "expect")
    try:
        holds = test.expect.run(game.play)
    except faults.StoryFault as fault:
        raise _Failure(str(fault), "expect") from None
    if not holds:
        raise _Failure(f"`{test.expect.source}` is false after the last answer", "expect")


def _where(game: Game) -> str:
    state, asked = game.play.state, game.asked
    place = "before the first scene" if state.phase == START else f"in scene '{state.scene}'"
    return f'{place}, at "{asked.text}"' if asked and asked.kind != "choice" else place


def _refusal(game: Game, answer: str, error: faults.Refused) -> str:
    """The prompt's own refusal speaks to a player, so it serves only for free text."""
    asked = game.asked
    if not (asked and asked.options):
        return f": {_cause(error)}"
    state, steps = game.play.state, game.adventure.steps
    step = steps[state.asking] if state.asking else game.adventure.scenes.get(state.scene)
    choice = step and any(each.id == answer for each in step.choices)
    closed = ": that choice is not open now" if choice and asked.kind == "choice" else ""
    return closed + _on_offer(game)


def _on_offer(game: Game) -> str:
    ids = [option.id for option in game.asked.options] if game.asked else []
    return f"; it offers {_some(ids)}" if ids else ""


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_SHOWN} more"] if len(names) > _MOST_SHOWN else []
    return listed([*(f"'{name}'" for name in names[:_MOST_SHOWN]), *more], "or")


def _cause(error: faults.HorrorcraftError) -> str:
    if isinstance(error, faults.FileFault):
        fault = error.faults[0]
        return f"{fault.message} ({fault.file}:{fault.line})"
    return str(error).rstrip(".")
