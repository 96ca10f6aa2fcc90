"""Tables dealt like cards, so that a game repeats no row while others remain.

Each table is shuffled from the seed. Moves deal from the top, and count in the state. Asides change
no state, so they deal from the bottom, and count in the journal. The two meet when it is used up.
"""

import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from engine.adventure.model import Adventure
from engine.core.dice.chance import Stream
from engine.core.text import one_line
from engine.kit import Play
from engine.solo.freeplay.board import board_of
from engine.story.tables import pick_row

T = TypeVar("T")
HORRORS = Path(__file__).with_name("horrors.toml")
MEANINGS = Path(__file__).with_name("meanings.toml")
# Given a table's id, gives one of its rows.
Roller = Callable[[str], str]


@cache
def bundled_tables() -> dict[str, list[str]]:
    files = (tomllib.loads(path.read_text("utf-8"))["tables"] for path in (HORRORS, MEANINGS))
    return {name: table["rows"] for tables in files for name, table in tables.items()}


def rows_of(adventure: Adventure, name: str) -> list[str]:
    """The game's own copy if it has one. None, if that has dice, weights or braces to obey."""
    if (table := adventure.book.tables.get(name)) is None:
        return bundled_tables()[name]
    rows = [one_line(row.text.source) for row in table.rows]
    is_even = not table.dice and all(row.weight == 1 and not row.covers for row in table.rows)
    return rows if is_even and not {"{", "}"} & set("".join(rows)) else []


def shuffled(stream: Stream, things: Sequence[T]) -> list[T]:
    return sorted(things, key=lambda _: stream.below(2**32))


def dealt(key: int, name: str, rows: Sequence[str], number: int, bottom: bool = False) -> str:
    """The row that comes after `number` others."""
    times_through, at = divmod(number, len(rows))
    return shuffled(Stream.of(key, name, times_through), rows)[-1 - at if bottom else at]


def roller(play: Play) -> Roller:
    board = board_of(play)

    def roll(name: str) -> str:
        if not (rows := rows_of(play.adventure, name)):
            table = play.adventure.book.tables[name]
            return one_line(pick_row(table, board.chance.below).text.render(play))
        board.dealt[name] = board.dealt.get(name, 0) + 1
        return dealt(board.chance.key, name, rows, board.dealt[name] - 1)

    return roll


def loose_roller(seed: int) -> Roller:
    """For the bundled tables, outside any game."""
    counts = Counter[str]()

    def roll(name: str) -> str:
        counts[name] += 1
        return dealt(seed, name, bundled_tables()[name], counts[name] - 1)

    return roll
