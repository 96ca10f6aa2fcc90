"""Random tables from other people's files, read as they are.

    tables = load_tables("omens.csv")  # raises FileFault
    tables.roll("omens", stream)       # raises WrongCall for an id that it lacks

`parse_tables` picks a reader for the file. The readers of sheets, plain text, Markdown and
Roll20 only cut it into a `Grid` of cells, and `grid` works out what the columns mean. Datasworn
says that itself. Then `validate` warns of gaps, overlaps and cycles, and `rolling` rolls in spite
of them. An adventure's own tables are read and rolled by the engine, through `adventures`.
"""

import os
import re
from pathlib import Path

from engine.adventure.source.toml import parse_toml
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.core.text import slug
from engine.session.shelf import load_adventure
from engine.solo.tables.adventures import adventure_tables, toml_tables
from engine.solo.tables.datasworn import datasworn_tables
from engine.solo.tables.lists import list_tables
from engine.solo.tables.markdown import has_table
from engine.solo.tables.markup import cell_of, plain_cell
from engine.solo.tables.model import RandomTable, TableFile, Tables
from engine.solo.tables.obsidian import NoteReader
from engine.solo.tables.overrides import NO_OVERRIDES, Overrides
from engine.solo.tables.roll20 import is_roll20, roll20_tables
from engine.solo.tables.rolling import FileTables
from engine.solo.tables.sheets import is_sheet, sheet_tables
from engine.solo.tables.validate import validated
from engine.solo.tables.vault import Vault, VaultOnDisk

__all__ = ["Overrides", "Tables", "load_tables", "parse_tables", "read_tables_text"]

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def load_tables(name: str | os.PathLike[str], overrides: Overrides = NO_OVERRIDES) -> Tables:
    """A file of tables, or an adventure: its file, its folder or its bundled name."""
    path = Path(name)
    if not os.path.isdir(path) and (path.suffix or os.path.exists(path)):
        text = read_tables_text(path)
        # A whole adventure may include other files, so it is read from the disk.
        if path.suffix.lower() != ".toml" or "adventure" not in parse_toml(text, str(path)):
            return parse_tables(text, str(path), overrides, VaultOnDisk(path))
    return adventure_tables(load_adventure(name), str(name))


def read_tables_text(path: Path) -> str:
    if path.suffix.lower() in _WORKBOOKS:
        raise FileFault(Fault("a workbook cannot be read; save the sheet as CSV", str(path)))
    # Windows-1252 is what a spreadsheet saves, so it is nothing to warn of.
    return read_text(path, [], limits.TABLE_BYTES)


def parse_tables(
    text: str, name: str, overrides: Overrides = NO_OVERRIDES, vault: Vault | None = None
) -> Tables:
    """The ending of the file's name says what kind of text this is.

    With no `vault`, a roll on another note leads nowhere.
    """
    if name.lower().endswith(".toml"):
        return toml_tables(text, name)
    path = Path(name)
    file = TableFile(name, slug(path.stem) or "table", overrides)
    tables = validated(_read(text, path.suffix.lower(), vault or Vault(path.name), file), file)
    warnings = sorted(file.warnings, key=lambda each: (each.file != name, each.file, each.line))
    if all(table.borrowed_from for table in tables):
        raise FileFault(Fault("there is no table here with a row to roll", name), *warnings)
    return FileTables(name, tables, warnings)


def _read(text: str, suffix: str, vault: Vault, file: TableFile) -> list[RandomTable]:
    if not text.strip():
        return []
    if is_roll20(text):
        return roll20_tables(text, file)
    if suffix in (".csv", ".tsv", ".tab"):
        return sheet_tables(text, file)
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return datasworn_tables(text, file)
    if suffix in (".md", ".markdown") or has_table(text):
        tables = NoteReader(vault, file).tables(text)
        return tables or list_tables(text, lambda cell: cell_of([cell], []), file)
    if is_sheet(text) and not file.overrides.lines:
        return sheet_tables(text, file)
    return list_tables(text, plain_cell, file)
