"""What every kind of table file is read into, and the record of that reading."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from attrs import Factory, define, frozen

from engine.core import limits
from engine.core.dice.chance import Stream
from engine.core.dice.notation import Dice
from engine.core.faults import Fault, FileFault, WrongCall, did_you_mean
from engine.core.text import composed, one_line, slug
from engine.solo.tables.overrides import Overrides

OTHER_DICE = "give --roll to roll the table with others"
# Towards the limit on rows, a very wide row counts as several.
CELLS_IN_A_ROW = 5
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
# Finds the rolls in a cell, which each kind of file writes in its own way.
ReadCell = Callable[[str], Cell]


@define(eq=False)
class TableRow:
    cells: list[Cell]
    # Its line in the file, or failing that its number in the table.
    line: int = 0
    number: int = 0
    covers: range = range(0)
    # Rolls whose results follow the row's own text.
    then: list[Reference] = Factory(list)
    # What the row gives instead of its cells if any reference in them is broken.
    otherwise: list[Cell] | None = None

    def references(self) -> list[Reference]:
        inside = (piece for cell in self.cells for piece in cell if isinstance(piece, Reference))
        return [*inside, *self.then]


@define(eq=False)
class RandomTable:
    id: str
    line: int = 0
    rows: list[TableRow] = Factory(list)
    # With no dice, every number that a row covers is as likely as any other.
    dice: Dice | None = None
    # The names by which a reference picks one column.
    columns: list[str] = Factory(list)
    # The columns' headings as written, to go before cells that are only a number.
    headings: list[str] = Factory(list)
    # What its dice can roll, or None if it has none.
    totals: Sequence[int] | None = None
    # Why it cannot be rolled, if it cannot.
    refusal: Fault | None = None
    # The other note that it is in, if any. Only rows can roll on such a table.
    borrowed_from: str = ""


@define
class TableFile:
    """The file that is being read, and what its user will be told about it."""

    name: str
    # The id of a table that has no other.
    stem: str
    overrides: Overrides
    warnings: list[Fault] = Factory(list)
    rows: int = 0

    def warn(self, table: RandomTable, row: TableRow | None, message: str, code: str) -> None:
        self._keep(self._fault(table, row, message, code, "warning"))

    def note(self, line: int, message: str, other_note: str = "") -> None:
        """Says how something ambiguous was read, and which flag overrides that."""
        self._keep(Fault(message, other_note or self.name, line, 1, "reading", "note"))

    def disable(self, table: RandomTable, row: TableRow | None, message: str) -> None:
        """Makes rolling this table an error. The file's others can still be rolled."""
        table.refusal = self._fault(table, row, message, "dice", "error")
        self.warn(table, row, message, "dice")

    def _fault(
        self, table: RandomTable, row: TableRow | None, message: str, code: str, grade: str
    ) -> Fault:
        where = f"in '{table.id}'{f', row {row.number}' if row and row.number else ''}"
        file, line = table.borrowed_from or self.name, row.line if row else table.line
        return Fault(f"{where}: {message}", file, line, 1, code, grade)

    def _keep(self, fault: Fault) -> None:
        if len(self.warnings) < limits.REPORTED_FAULTS:
            self.warnings.append(fault)

    def refusal(self, message: str, line: int = 0, code: str = "invalid") -> FileFault:
        return FileFault(Fault(message, self.name, line, 1, code))

    def count(self, rows: int) -> None:
        self.rows += rows
        if self.rows > limits.TABLE_ROWS:
            raise self.refusal(f"over the limit of {limits.TABLE_ROWS:,} rows", code="limit")


def quoted(text: str) -> str:
    text = one_line(text[:200])
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"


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
