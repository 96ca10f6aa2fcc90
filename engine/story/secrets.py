"""Secrets in play: dealing them, and what the known clues leave possible."""

import re
from collections.abc import Collection, Iterable
from math import prod

from engine.adventure.model import Adventure
from engine.adventure.secrets import Case, case_name
from engine.core.dice.chance import Stream, fresh_seed

# Enough to find the last unseen case of a few hundred, nearly always.
_MOST_SEEDS = 2_000
_QUOTED = re.compile(r"(?<!\w)'([\w-]+)'")


def deal(adventure: Adventure, seed: int) -> Case:
    """Each has a stream of its own, so it shifts no dice, and an edit to one changes no other."""
    return {
        name: Stream.of(seed, f"secret {name}").pick(list(secret.values))
        for name, secret in adventure.book.secrets.items()
    }


def case_key(case: Case) -> str:
    """It stays the same if the secrets are written in another order."""
    return case_name(dict(sorted(case.items())))


def unseen_seed(adventure: Adventure, seen: Collection[str], fixed: Case) -> int | None:
    """A fresh seed whose case is none of these. Picking the seed keeps one seed to one game."""
    for _ in range(_MOST_SEEDS):
        if case_key(deal(adventure, seed := fresh_seed()) | fixed) not in seen:
            return seed
    return None


def masked(adventure: Adventure, message: str) -> str:
    """Without any quoted id that spells a value. Hiding only the true one would point to it."""
    values = [f"-{x}-" for secret in adventure.book.secrets.values() for x in secret.values]

    def mask(quoted: re.Match[str]) -> str:
        return "(a secret)" if any(x in f"-{quoted[1]}-" for x in values) else quoted[0]

    return _QUOTED.sub(mask, message) if values else message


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
