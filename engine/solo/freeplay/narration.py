"""The moves that tell the story: writing it, scenes, the oracle, a premise, and the end."""

from engine.core.events import Narration
from engine.core.text import capital, listed, percent
from engine.kit import Option, Play, Refused
from engine.solo.freeplay import board, horrors, lists, moves
from engine.solo.oracle import EVEN, LIKELIHOODS, TWIST_DIE, chance_of_yes, consult
from engine.solo.oracle import split_likelihood as split
from engine.story.contract.events import ChoiceMade
from engine.story.steps.interpreter import travel

# The title of each kind of ending.
ENDINGS = {"victory": "It is beaten", "survival": "You live through it", "defeat": "It has its way"}


def tell(play: Play, text: str) -> None:
    text = text or moves.write(play, "What happens? (You can type it at the menu too.)")
    play.emit(Narration(text))


def time_passes(play: Play) -> None:
    """A try or a new scene is what the rules call a choice: poison works on it, for one."""
    play.emit(ChoiceMade())


def set_scene(play: Play, title: str) -> None:
    if not title:
        rolled = Option("roll", "Roll a place")
        title = moves.choose_or_type(play, "Where or when is the scene? Type its title.", [rolled])
        title = capital(horrors.roller(play)("places")) if title == rolled.id else title
    play.state.vars[board.TITLE] = moves.short(title)
    travel(play, board.STORY)
    board.shift_tension(play, +1)
    time_passes(play)


def ask_oracle(play: Play, line: str) -> None:
    likelihood, question = split(line)
    question = question or moves.write(play, "What do you ask? It must have a yes or a no.")
    if not line:
        options = [
            Option(name, capital(name), detail=f"{percent(chance_of_yes(name))} yes")
            for name in LIKELIHOODS
        ]
        likelihood = moves.choose(play, "How likely is a yes?", options).id
    sheet = board.board_of(play)
    reading = consult(sheet.chance, question, likelihood or EVEN, sheet.tension)
    play.emit(reading.told)
    if reading.twist:
        told, clock = horrors.twist(sheet, sheet.chance, horrors.roller(play))
        play.emit(told)
        board.shift_tension(play, -1)
        if clock:
            board.move_clock(play, clock, +1)


def tension(play: Play, level: str) -> None:
    if not level:
        options = [
            Option(f"level {n}", f"Tension {n}", detail=f"{percent(n / TWIST_DIE)} twists")
            for n in range(board.CALMEST, board.TENSEST + 1)
        ]
        level = moves.choose(play, "How tense are things?", options).id.removeprefix("level ")
    steps = {"up": +1, "down": -1, "+1": +1, "-1": -1}
    if level in steps:
        board.shift_tension(play, steps[level])
    else:
        board.set_tension(play, moves.number(level, board.CALMEST, board.TENSEST))


def roll_premise(play: Play, rest: str) -> None:
    if rest:
        raise Refused("'premise' takes nothing after it.")
    while True:
        rolled = horrors.premise(horrors.roller(play))
        options = [Option("keep", "Play this"), Option("another", "Roll another")]
        if moves.choose(play, f"Will this do?\n{rolled}", options) is options[0]:
            break
    play.emit(Narration(str(rolled)))
    lists.add_entry(play, "person", rolled.person)
    lists.add_entry(play, "thread", f"Explain {rolled.clue}")


def end(play: Play, kind: str) -> None:
    options = [Option(name, capital(name), detail=title) for name, title in ENDINGS.items()]
    kind = kind.lower() or moves.choose(play, "How does it end?", options).id
    if kind not in ENDINGS:
        raise Refused(f"A story ends in {listed(ENDINGS, 'or')}.")
    travel(play, f"free-{kind}")
