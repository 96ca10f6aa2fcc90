"""What is worth typing at an author's `input`, for the tools that play by themselves."""

import ast
from functools import lru_cache

from engine.adventure.inputs import Input, gist
from engine.adventure.model import Adventure
from engine.core import limits


@lru_cache(maxsize=4)
def _tested_for(adventure: Adventure) -> dict[str, list[object]]:
    """For each var that keeps an answer, the literals and secrets that it is read beside."""
    tested: dict[str, dict[object, None]] = {each.into: {} for each in adventure.every(Input)}
    for code in adventure.codes:
        for var in {name for role, name, _ in code.mentions if role == "var" and name in tested}:
            nodes = (node for node in ast.walk(code.tree) if isinstance(node, ast.Constant))
            tested[var] |= dict.fromkeys(node.value for node in nodes)
            for secret in (name for role, name, _ in code.mentions if role == "secret"):
                tested[var] |= dict.fromkeys(adventure.book.secrets[secret].values)
    return {var: list(literals) for var, literals in tested.items()}


@lru_cache(maxsize=256)
def answers_to_try(adventure: Adventure, asked: Input) -> tuple[list[str], list[str]]:
    """The right answers and some wrong ones, with whatever the story tests the kept answer for."""
    stat, tested = adventure.book.vars.get(asked.into), _tested_for(adventure).get(asked.into, [])
    if stat and type(stat.start) is int:
        numbers = [0, *map(int, asked.answers), *(x for x in tested if isinstance(x, int))]
        near = (number + by for number in numbers for by in (0, 1, -1))
        others = [str(number) for number in near if abs(number) <= limits.INTEGER]
    elif stat and stat.values:
        others = list(stat.values)
    else:
        others = ["At sea", "Nothing", *(x for x in tested if isinstance(x, str) and x.strip())]
        # It is right, and yet is not the string that a test of the var would spell.
        others += [f"{answer}!" for answer in asked.answers[:1] if stat]
    every, gists = dict.fromkeys([*asked.answers, *others]), set(map(gist, asked.answers))
    passes = {x: not gists or gist(x) in gists for x in every}
    return [x for x in every if passes[x]], [x for x in every if not passes[x]]
