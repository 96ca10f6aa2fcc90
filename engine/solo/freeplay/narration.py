"""The moves that tell the story: writing it, the oracle, a premise, and the end."""

from engine.core.events import Narration
from engine.core.text import capital, listed, percent
from engine.kit import Option, Play, Refused
from engine.session.answers import PARAGRAPH_BREAK
from engine.solo.freeplay import (
    board,
    decks,
    finale,
    horrors,
    lists,
    meanings,
    moves,
    people,
    scenes,
    secret,
)
from engine.solo.oracle import LIKELIHOODS, OPEN, TWIST_DIE, asks_for, chance_of_yes
from engine.solo.oracle import split_likelihood as split
from engine.story.steps.interpreter import travel

# The title of each kind of ending.
ENDINGS = {"victory": "It is beaten", "survival": "You live through it", "defeat": "It has its way"}


def tell(play: Play, text: str) -> None:
    prompt = "What happens? (You can type it at the menu too.)"
    for paragraph in (text or moves.write(play, prompt, paragraphs=True)).split(PARAGRAPH_BREAK):
        play.emit(Narration(paragraph))


def ask_oracle(play: Play, line: str) -> None:
    likelihood, question = split(line)
    question = question or moves.write(play, "What do you ask?")
    if not line and not asks_for(question):
        options = [
            Option(name, capital(name), detail=f"{percent(chance_of_yes(name))} yes")
            for name in LIKELIHOODS
        ]
        options.append(Option(OPEN, "It has no yes or no"))
        likelihood = moves.choose(play, "How likely is a yes?", options).id
    sheet, roll = board.board_of(play), decks.roller(play)
    reading = meanings.answer(sheet.chance, roll, question, likelihood, sheet.tension, sheet.people)
    play.emit(reading.told)
    if reading.twist:
        scenes.twist(play)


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
    roll = decks.roller(play)
    options = [Option("keep", "Play this"), Option("another", "Roll another")]
    options += [Option(part, f"Change the {part}") for part in horrors.PARTS]
    parts = horrors.premise(roll)
    while True:
        pick = moves.choose(play, f"Will this do?\n{horrors.told(parts)}", options).id
        if pick == "keep":
            break
        parts |= horrors.premise(roll) if pick == "another" else {pick: roll(horrors.PARTS[pick])}
    play.emit(Narration(horrors.told(parts)))
    people.meet(play, parts["person"], "friendly")
    lists.add_entry(play, "thread", f"Explain {parts['lead']}")
    if secret.secret_of(play) is None:
        secret.deal(play)
        play.remark("Something is behind it all. Type 'investigate' in each scene to earn a clue.")


def end(play: Play, kind: str) -> None:
    options = [Option(name, capital(name), detail=title) for name, title in ENDINGS.items()]
    kind = kind.lower() or finale.outcome(play)
    kind = kind or moves.choose(play, "How does it end?", options).id
    if kind not in ENDINGS:
        raise Refused(f"A story ends in {listed(ENDINGS, 'or')}.")
    travel(play, f"free-{kind}")
