"""Answers to any question: the oracle's yes or no, or a prompt from the meaning tables."""

from collections.abc import Sequence

from engine.core.dice.chance import Stream
from engine.core.text import capital
from engine.solo.freeplay.board import short_name
from engine.solo.freeplay.decks import Roller
from engine.solo.oracle import EVEN, OPEN, Oracle, Reading, asks_for, consult

# How often "who?" is answered with someone on the board: one time in so many.
_KNOWN_FACE = 3


def answer(
    stream: Stream,
    roll: Roller,
    question: str,
    likelihood: str,
    tension: int = 0,
    people: Sequence[str] = (),
) -> Reading:
    table = asks_for(question) or ("events" if likelihood == OPEN else "")
    if not table:
        return consult(stream, question, likelihood or EVEN, tension)
    # A question about someone is not answered with their own name.
    others = [name for name in map(short_name, people) if not _is_named(name, question)]
    is_known = table == "someones" and others and not stream.below(_KNOWN_FACE)
    prompt = stream.pick(others) if is_known else roll(table)
    words = f"{capital(prompt)}. Think of: {roll('actions')}, {roll('themes')}."
    return Reading(Oracle(question, OPEN, words), consult(stream, question, EVEN, tension).twist)


def _is_named(name: str, question: str) -> bool:
    return any(len(word) > 2 and word in question.casefold() for word in name.casefold().split())
