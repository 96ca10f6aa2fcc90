"""Random tables from other people's files, read as they are.

    tables = load_tables("omens.csv")  # raises FileFault
    tables.roll("omens", stream)       # raises WrongCall for an id that it lacks

`loading` picks a reader for the kind of file. The readers of sheets, plain text, Markdown and
Roll20 only cut it into a `Grid` of cells, and `grid` works out what the columns mean. Datasworn
says that itself. Then `validate` warns of gaps, overlaps and cycles, and `rolling` rolls in spite
of them. An adventure's own tables are read and rolled by the engine, through `adventures`.
"""

from engine.solo.tables.loading import load_tables, parse_tables, read_tables_text
from engine.solo.tables.model import Tables
from engine.solo.tables.overrides import Overrides

__all__ = ["Overrides", "Tables", "load_tables", "parse_tables", "read_tables_text"]
