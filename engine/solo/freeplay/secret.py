"""The secret: what the thing is, what it wants and what stops it, and the clues to each.

The state holds only row numbers and a count of clues. So new rows go at the end of their tables.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from attrs import define

from engine.core.dice.chance import Stream
from engine.core.text import capital
from engine.kit import Handlers, Play, Sheet
from engine.solo.freeplay import decks
from engine.solo.freeplay.board import board_of, scene_number
from engine.story.contract.events import ClueDiscovered, FightEnded
from engine.story.contract.requests import DescribeClues

handlers = Handlers()
TRUTHS = Path(__file__).with_name("truths.toml")
QUESTIONS = {"nature": "What is it?", "want": "What does it want?", "bane": "What will stop it?"}
_ABOUT = {"nature": "what it is", "want": "what it wants", "bane": "what will stop it"}
# Each answer has a faint clue and a plain one. The faint ones come first, and open the finale.
ENOUGH, ALL = len(QUESTIONS), 2 * len(QUESTIONS)
CANDIDATES = 5


class Answer(NamedTuple):
    # As the finale offers it, and as the story tells it once it is out.
    label: str
    told: str
    clues: list[str]
    # What a thing of this nature is called in a fight.
    name: str = ""


class Clue(NamedTuple):
    question: str
    text: str


@define
class Secret(Sheet):
    key = "freeplay-secret"
    # The row that answers each question.
    rows: dict[str, int]
    found: int = 0
    # The number of the scene that gave the latest clue.
    scene: int = 0
    is_out: bool = False
    # The kind of ending that the finale has come to.
    outcome: str = ""

    def misfit(self) -> str:
        is_whole = self.rows.keys() == QUESTIONS.keys() and 0 <= self.found <= ALL
        is_whole &= self.outcome in ("", "victory", "survival", "defeat")
        return "" if is_whole else "free play's secret is not whole"


@cache
def truths() -> dict[str, Any]:
    return tomllib.loads(TRUTHS.read_text("utf-8"))


def answers(play: Play, question: str) -> list[Answer]:
    """Every answer that the question could have."""
    if question != "want":
        return [Answer(**row) for row in truths()[question]]
    wants = list(dict.fromkeys(decks.rows_of(play.adventure, "wants")))
    return [_want(want) for want in wants or decks.bundled_tables()["wants"]]


def _want(want: str) -> Answer:
    """Nobody has written clues for a row of the player's own, so it is overheard."""
    word = max(want.split() or [want], key=len).strip(",.")
    overheard = [
        f"A sleeper says one word, over and over, in a voice that is not theirs: “{word}”.",
        f"You dream its dream, and wake wanting {want}.",
    ]
    return Answer(capital(want), f"It wants {want}.", truths()["want"].get(want, overheard))


def chance(play: Play, purpose: str) -> Stream:
    """It comes from the seed alone, so that nothing a player does or undoes deals again."""
    return Stream.of(board_of(play).chance.key, f"secret {purpose}")


def secret_of(play: Play) -> Secret | None:
    return play.state.sheet(Secret) if Secret.key in play.state.sheets else None


def deal(play: Play) -> Secret:
    """A story has no secret until the player asks for a premise, or investigates."""
    if secret_of(play) is None:
        rows = {one: chance(play, one).below(len(answers(play, one))) for one in QUESTIONS}
        play.state.add(Secret(rows))
    return play.state.sheet(Secret)


def truth(play: Play, question: str) -> Answer:
    possible = answers(play, question)
    return possible[play.state.sheet(Secret).rows[question] % len(possible)]


def clues(play: Play) -> list[Clue]:
    """All of them, in the order that they are found."""
    order = chance(play, "order")
    rounds = [(one, at) for at in (0, 1) for one in decks.shuffled(order, list(QUESTIONS))]
    return [Clue(one, truth(play, one).clues[at]) for one, at in rounds]


def why_no_clue(play: Play) -> str:
    """Why none can be found here and now, or nothing if one can."""
    secret = secret_of(play)
    if secret is None:
        return "This story has no secret."
    if secret.is_out:
        return "The truth is out: there is nothing left to find."
    if secret.found == ALL:
        return "You have every clue. Type 'finale' when you are ready to face it."
    if secret.scene == scene_number(play):
        return "This scene has given up its clue. Set a new one with 'scene'."
    return ""


def earn_clue(play: Play) -> None:
    """A scene has only one to give."""
    if why_no_clue(play):
        return
    secret = play.state.sheet(Secret)
    clue = clues(play)[secret.found]
    secret.found, secret.scene = secret.found + 1, scene_number(play)
    name = f"A sign of {_ABOUT[clue.question]}"
    play.emit(ClueDiscovered(f"{clue.question}-{1 + (secret.found > ENOUGH)}", name, clue.text))
    if secret.found == ENOUGH:
        play.remark("You know enough to risk the 'finale', but plainer clues are still to come.")
    elif secret.found == ALL:
        play.remark("That is the last clue. Type 'finale' when you are ready to face it.")


def evidence(play: Play, question: str) -> list[str]:
    found = clues(play)[: play.state.sheet(Secret).found]
    return [clue.text for clue in found if clue.question == question]


@handlers.hears(FightEnded)
def search_the_fallen(play: Play, ended: FightEnded) -> None:
    if ended.outcome == "victory":
        earn_clue(play)


@handlers.hears(DescribeClues)
def list_clues(play: Play, page: DescribeClues) -> None:
    secret = secret_of(play)
    if secret is None:
        page.lines.append(("", "No clues yet. Type 'premise' or 'investigate' to start a mystery."))
        return
    for question, about in _ABOUT.items():
        lines = evidence(play, question)
        lines += [f"The truth: {truth(play, question).told}"] if secret.is_out else []
        page.lines.append((capital(about), "\n".join(lines) or "Nothing yet."))
    if not secret.is_out:
        advice = why_no_clue(play) or "Type 'investigate' to look for one here."
        page.lines.append(("", f"Found: {secret.found} of {ALL}. {advice}"))
