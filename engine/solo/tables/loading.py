"""Telling what kind of file holds the tables."""

import os
import re
from pathlib import Path

from engine.adventure.toml import parse_toml
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.core.text import slug
from engine.solo.tables.datasworn import datasworn_tables
from engine.solo.tables.lists import list_table
from engine.solo.tables.markdown import has_table, markdown_tables
from engine.solo.tables.model import Table, Tables
from engine.solo.tables.rolling import FileTables
from engine.solo.tables.sheets import is_sheet, sheet_tables
from engine.solo.tables.vetting import Report, vetted

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def load_tables(name: str | os.PathLike[str]) -> Tables:
    """A file of tables, or an adventure: its file, its folder or its bundled name."""
    path = Path(name)
    if not os.path.isdir(path) and (path.suffix or os.path.exists(path)):
        text = read_tables_text(path)
        # A whole adventure may include other files, so it is read from the disk.
        if path.suffix.lower() != ".toml" or "adventure" not in parse_toml(text, str(path)):
            return parse_tables(text, str(path))
    from engine.session.shelf import load_adventure
    from engine.solo.tables.adventures import adventure_tables

    return adventure_tables(load_adventure(name), str(name))


def read_tables_text(path: Path) -> str:
    if path.suffix.lower() in _WORKBOOKS:
        raise FileFault(Fault("a workbook cannot be read; save the sheet as CSV", str(path)))
    # Windows-1252 is what a spreadsheet saves, so it is nothing to warn of.
    return read_text(path, [], limits.TABLE_BYTES)


def parse_tables(text: str, file: str) -> Tables:
    """`file` is for messages, and its ending says what kind of text this is."""
    if file.lower().endswith(".toml"):
        from engine.solo.tables.adventures import toml_tables

        return toml_tables(text, file)
    report = Report(file)
    tables = vetted(_read(text, Path(file), report), report)
    warnings = sorted(report.warnings, key=lambda warning: warning.line)
    if not tables:
        raise FileFault(Fault("there is no table here with a row to roll", file), *warnings)
    return FileTables(file, tables, warnings)


def _read(text: str, path: Path, report: Report) -> list[Table]:
    suffix, stem = path.suffix.lower(), slug(path.stem) or "table"
    if not text.strip():
        return []
    if suffix in (".csv", ".tsv", ".tab"):
        return sheet_tables(stem, text, report)
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        return datasworn_tables(text, report)
    if suffix in (".md", ".markdown") or has_table(text):
        return markdown_tables(stem, text, report) or [list_table(stem, text, report)]
    return sheet_tables(stem, text, report) if is_sheet(text) else [list_table(stem, text, report)]
