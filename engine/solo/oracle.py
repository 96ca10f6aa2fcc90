"""The oracle: yes or no on a d20, "and" or "but" on a d6, and a twist on a d12."""

from typing import NamedTuple

from engine.core.dice.chance import Stream
from engine.core.events import Told, event
from engine.core.state import State

# The highest face of the d20 that says yes.
LIKELIHOODS = {"certain": 18, "likely": 14, "even": 10, "unlikely": 6, "remote": 2}
EVEN = "even"
_SHADES = {1: ", but…", 6: ", and…"}
TWIST_DIE = 12


@event
class Oracle(Told):
    tone = "story"
    question: str
    likelihood: str
    answer: str

    def describe(self, state: State) -> str:
        return f"{self.question} ({self.likelihood}) {self.answer}"


class Reading(NamedTuple):
    told: Oracle
    twist: bool


def chance_of_yes(likelihood: str) -> float:
    return LIKELIHOODS[likelihood] / 20


def consult(stream: Stream, question: str, likelihood: str, tension: int) -> Reading:
    """The three dice are independent, so tension never leans on the answer."""
    truth, shade, twist = (1 + stream.below(sides) for sides in (20, 6, TWIST_DIE))
    answer = ("Yes" if truth <= LIKELIHOODS[likelihood] else "No") + _SHADES.get(shade, ".")
    return Reading(Oracle(question, likelihood, answer), twist <= tension)


def split_likelihood(line: str) -> tuple[str, str]:
    """The likelihood that starts the line, if one does, and the question."""
    word, _, rest = line.partition(" ")
    # "Certain people know, don't they?" is all question.
    likelihood = word.rstrip(":,") if rest[:1].islower() else word.rstrip(":,").lower()
    return (likelihood, rest) if likelihood in LIKELIHOODS else ("", line)
