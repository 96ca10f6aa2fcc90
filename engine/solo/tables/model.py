"""What every kind of table file is read into."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from engine.core.dice.chance import Stream
from engine.core.dice.notation import Dice
from engine.core.faults import Fault, WrongCall, did_you_mean
from engine.core.text import composed, slug

_IDS_NAMED = 12


@frozen
class Reference:
    """A roll on a table, asked for by a row."""

    table: str
    # What stands in its place if it leads nowhere.
    text: str = ""
    times: Dice | int = 1
    column: str = ""
    # Rolled instead of the table's own dice.
    dice: Dice | None = None
    # Whether a row that has already come up is rolled again.
    distinct: bool = False


@frozen
class Unrollable:
    """Dice that a row asks for, and that we cannot roll."""

    text: str


Piece = str | Dice | Reference | Unrollable
Cell = tuple[Piece, ...]


@define(eq=False)
class Row:
    covers: range
    cells: list[Cell]
    # Its line in the file, or failing that its number in the table.
    line: int = 0
    number: int = 0
    # Rolls whose results follow the row's own text.
    then: list[Reference] = Factory(list)
    # What the row gives instead of its cells if any reference in them is broken.
    otherwise: list[Cell] | None = None

    def references(self) -> list[Reference]:
        inside = (piece for cell in self.cells for piece in cell if isinstance(piece, Reference))
        return [*inside, *self.then]


@define(eq=False)
class Table:
    id: str
    rows: list[Row]
    # With no dice, every number that a row covers is as likely as any other.
    dice: Dice | None = None
    columns: list[str] = Factory(list)
    line: int = 0
    # The columns' headings as written, to go before cells that are only a number.
    headings: list[str] = Factory(list)
    # What its dice can roll, or None if it has none.
    totals: Sequence[int] | None = None
    # Why it cannot be rolled, if it cannot.
    refusal: Fault | None = None
    # The other note that it is in, if any. Only rows can roll on such a table.
    borrowed_from: str = ""


class Tables(ABC):
    """The tables of one file."""

    def __init__(self, file: str, ids: Iterable[str], warnings: list[Fault]) -> None:
        self.file = file
        self.ids = list(ids)
        self.warnings = warnings

    def roll(self, name: str | None, stream: Stream) -> str:
        """One result, on one line. A file with one table needs no name."""
        return self._roll(self.find(name), stream)

    @abstractmethod
    def _roll(self, id: str, stream: Stream) -> str: ...

    def find(self, name: str | None) -> str:
        """The id that a name means: itself, or the only one that ends with it."""
        if not self.ids:
            raise WrongCall(f"{self.file} has no table that a player may roll")
        if name in self.ids:
            return str(name)
        wanted = f"-{slug(composed(name or '').replace('_', ' '))}"
        loose = {id: f"-{slug(id.replace('_', ' '))}" for id in self.ids}
        matches = [id for id in self.ids if loose[id] == wanted or not name]
        matches = matches or [id for id in self.ids if loose[id].endswith(wanted)]
        if len(matches) == 1:
            return matches[0]
        if name and not matches:
            hint = did_you_mean(name, self.ids) or f"; it has {_some(self.ids)}"
            raise WrongCall(f"{self.file} has no table '{name}'{hint}")
        which = f"'{name}' could be" if name else f"{self.file} has"
        raise WrongCall(f"{which} {len(matches)} tables, so name one: {_some(matches)}")


def _some(ids: list[str]) -> str:
    more = f" and {len(ids) - _IDS_NAMED} more" if len(ids) > _IDS_NAMED else ""
    return ", ".join(ids[:_IDS_NAMED]) + more
