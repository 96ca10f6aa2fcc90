"""What is worth typing at an author's `input`, for the tools that play by themselves."""

import ast
from functools import lru_cache

from engine.adventure.inputs import Input
from engine.adventure.model import Adventure


@lru_cache(maxsize=256)
def answers_to_try(adventure: Adventure, asked: Input) -> tuple[list[str], list[str]]:
    """The right answers and some wrong ones, with whatever the story tests the kept answer for."""
    stat = adventure.book.vars.get(asked.into)
    codes = (code for code in adventure.codes if ("var", asked.into, "") in code.mentions)
    nodes = (node for code in codes for node in ast.walk(code.tree))
    tested = [node.value for node in nodes if isinstance(node, ast.Constant)]
    if stat and type(stat.start) is int:
        numbers = [0, *map(int, asked.answers), *(x for x in tested if isinstance(x, int))]
        others = [str(number + by) for number in numbers for by in (0, 1, -1)]
    elif stat and stat.values:
        others = list(stat.values)
    else:
        others = ["At sea", "Nothing", *(x for x in tested if isinstance(x, str) and x.strip())]
    every = dict.fromkeys([*asked.answers, *others])
    return [x for x in every if asked.accepts(x)], [x for x in every if not asked.accepts(x)]
