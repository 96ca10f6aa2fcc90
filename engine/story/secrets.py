"""Secrets in play: dealing them, and what the known clues leave possible."""

from collections.abc import Iterable
from math import prod

from engine.adventure.model import Adventure
from engine.adventure.secrets import Case
from engine.core.dice.chance import Stream


def deal(adventure: Adventure, seed: int) -> Case:
    """Each has a stream of its own, so it shifts no dice, and an edit to one changes no other."""
    return {
        name: Stream.of(seed, f"secret {name}").pick(list(secret.values))
        for name, secret in adventure.book.secrets.items()
    }


def every_value(adventure: Adventure) -> list[tuple[str, list[str]]]:
    return [(name, list(secret.values)) for name, secret in adventure.book.secrets.items()]


def count_cases(adventure: Adventure) -> int:
    return prod(len(secret.values) for secret in adventure.book.secrets.values())


def denied(adventure: Adventure, clue: str, case: Case) -> Case:
    """The parts of the case that the clue rules out."""
    rules_out = adventure.book.clues[clue].rules_out
    return {name: value for name, value in case.items() if value in rules_out.get(name, ())}


def still_possible(adventure: Adventure, clues: Iterable[str], secret: str) -> list[str]:
    """The values that none of the clues rules out."""
    book = adventure.book
    gone = {value for clue in clues for value in book.clues[clue].rules_out.get(secret, ())}
    values = book.secrets[secret].values if secret in book.secrets else {}
    return [value for value in values if value not in gone]
