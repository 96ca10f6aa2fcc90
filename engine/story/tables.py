"""Rolling on an adventure's own tables."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from engine.adventure.tables import Row, Table
from engine.core.bus import Handlers
from engine.core.events import Request, Told, event
from engine.story.play import Play

handlers = Handlers()


# A request, so that the bus stops and names tables that roll on each other for ever.
@event
class RollOnTable(Request[str]):
    table: str


@event
class TableRolled(Told):
    """Has no words of its own: the author decides whether the player sees the result."""

    table: str
    result: str
    # A journal shows the roll only if the player may know of the table.
    public: bool | None = None


@handlers.resolves(RollOnTable)
def roll_on_table(play: Play, request: RollOnTable) -> str:
    table = play.adventure.book.tables[request.table]

    def below(limit: int) -> int:
        play.steps += 1
        return play.pick(range(limit))

    text = pick_row(table, below).text
    play.steps += len(table.rows) // 100 + len(text.source) // 200
    result = text.render(play)
    play.emit(TableRolled(request.table, result, table.public or None))
    return result


def pick_row(table: Table, below: Callable[[int], int]) -> Row:
    """`below(n)` gives a random number from 0 to n - 1."""
    if table.dice:
        total, _ = table.dice.roll(lambda count, sides: [1 + below(sides) for _ in range(count)])
        return next(row for row in table.rows if row.covers and total in row.covers)
    tops = list(accumulate(len(row.covers) if row.covers else row.weight for row in table.rows))
    return table.rows[bisect_right(tops, below(tops[-1]))]
