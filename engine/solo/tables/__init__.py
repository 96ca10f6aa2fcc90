"""Random tables from other people's files, read as they are.

tables = load_tables("omens.csv")   # or parse_tables(text, name); raises FileFault
tables.ids, tables.warnings
tables.roll("omens", stream)        # raises WrongCall for an id that it lacks
"""

from engine.solo.tables.loading import load_tables, parse_tables, read_tables_text
from engine.solo.tables.model import Tables
from engine.solo.tables.overrides import Overrides

__all__ = ["Overrides", "Tables", "load_tables", "parse_tables", "read_tables_text"]
