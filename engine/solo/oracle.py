"""The oracle: yes or no on a d20, "and" or "but" on a d6, and a twist on a d12.

It also tells a question that has a yes or a no from an open one.
"""

import re
from typing import NamedTuple

from engine.core.dice.chance import Stream
from engine.core.events import Told, event
from engine.core.state import State

# The highest face of the d20 that says yes.
LIKELIHOODS = {"certain": 18, "likely": 14, "even": 10, "unlikely": 6, "remote": 2}
EVEN = "even"
# In place of a likelihood, for a question that has no yes or no.
OPEN = "open"
_SHADES = {1: ", but…", 6: ", and…"}
TWIST_DIE = 12

_VERB = (
    "(?:am|is|are|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|may|might"
    "|must)(?:n?'t)?|won't|cannot"
)
_LEAD_IN = "(?:(?:and|but|so|then|now|well|just|at|by|for|from|in|of|on|to|with) )*"
# How an open question starts, and the meaning table that answers it. The first to fit wins.
_OPENINGS = {
    r"why|how come|what\b.*\b(?:wants?|after|for|motive|hop(?:e|ing))$|what\b.*\bwants?": "motives",
    r"describe|what\b.*\b(?:like|wearing)$|how\b.*\b(?:look|seem|sound|smell)s?$": "looks",
    r"who|whom|whose": "someones",
    r"where|(?:what|which) (?:way|place|room)": "whereabouts",
    r"when|what time|how soon|how long ago": "times",
    r"how (?:many|much|long|far|old|big|deep|bad|badly|often)": "measures",
    r"what\b.*\b(?:in|inside|under|behind|find|found|holding|carrying|left)": "things",
    r"what\b.*\b(?:say|says|said|tell|know|knows|hiding)": "admissions",
    r"how": "means",
    r"what|which|tell me": "events",
}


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
    return (likelihood, rest) if likelihood in (*LIKELIHOODS, OPEN) else ("", line)


def asks_for(question: str) -> str:
    """The meaning table for an open question, or nothing for one with a yes or a no."""
    clauses = re.findall(r"[^,.;:!?—]+", question.lower().replace("’", "'"))
    clauses = [re.sub(f"^{_LEAD_IN}", "", clause.strip(' "“')) for clause in clauses]
    for at, clause in enumerate(clauses, 1):
        if re.match(rf"(?:{_VERB})\b", clause):
            break
        # In "When I knock, does she answer?" the question is still to come.
        if at < len(clauses) and re.match(rf"(?:when|where) (?!(?:{_VERB})\b)", clause):
            continue
        for opening, table in _OPENINGS.items():
            if re.match(rf"(?:{opening})\b", clause):
                return table
    return ""
