"""Files as they stand: in the editor if they are open there, and otherwise on disk."""

import re
from bisect import bisect_right
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.adventure.source.positions import Positions
from engine.adventure.source.toml import parse_toml
from engine.adventure.source.watching import stamp_of
from engine.authoring.editor.names import Mentions
from engine.authoring.editor.scanning import Scan
from engine.core.faults import Fault, FileFault
from engine.core.files import as_saved, plain, read_bytes
from engine.core.text import composed

# Python's splitlines() knows more of them than editors do.
_LINE_BREAK = re.compile(r"\r\n?|\n")


class Buffer:
    """One version of one file. Every offset counts the characters of `text`."""

    def __init__(self, path: Path, text: str, warnings: tuple[Fault, ...] = ()) -> None:
        self.path, self.text, self.warnings = path, text, warnings
        # What it names under each set of rules, once an index has found that.
        self.mentions: dict[object, Mentions] = {}

    @cached_property
    def plain(self) -> str:
        """As the loader reads it. It has the same lines."""
        return plain(_LINE_BREAK.sub("\n", self.text) if "\r" in self.text else self.text)

    @cached_property
    def _parsed(self) -> dict[str, Any] | FileFault:
        try:
            return parse_toml(self.plain, str(self.path))
        except FileFault as error:
            return error

    @property
    def syntax_faults(self) -> tuple[Fault, ...]:
        return self._parsed.faults if isinstance(self._parsed, FileFault) else ()

    @cached_property
    def document(self) -> dict[str, Any]:
        return self.scan.document() if isinstance(self._parsed, FileFault) else self._parsed

    @cached_property
    def scan(self) -> Scan:
        is_too_much = any(fault.code == "limit" for fault in self.syntax_faults)
        return Scan("" if is_too_much else self.text, bool(self.syntax_faults))

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.plain)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_BREAK.finditer(self.text))]

    def line_of(self, offset: int) -> int:
        """Counted from 0."""
        return bisect_right(self._starts, offset) - 1

    def line(self, number: int) -> tuple[int, str]:
        """Where it starts, and its text. After the last line there are only empty ones."""
        start, end, *_ = [*self._starts[number : number + 2], len(self.text), len(self.text)]
        return start, self.text[start:end].rstrip("\r\n")

    def offset_of(self, fault: Fault) -> int:
        start, line = self.line(max(fault.line - 1, 0))

        def column(length: int) -> int:
            return len(composed(line[:length].lstrip("\ufeff")))

        before = max(fault.column - 1, 0)
        return start + bisect_right(range(len(line) + 1), before, key=column) - 1

    @property
    def newline(self) -> str:
        first = _LINE_BREAK.search(self.text)
        return first[0] if first else "\n"


class Buffers:
    def __init__(self) -> None:
        self.opened: dict[Path, Buffer] = {}
        self._on_disk: dict[Path, tuple[object, Buffer]] = {}

    def get(self, path: Path) -> Buffer:
        """Raises FileFault. It is the same object for as long as the file has not changed."""
        if path in self.opened:
            return self.opened[path]
        stamp, warnings = stamp_of(path), list[Fault]()
        if path not in self._on_disk or self._on_disk[path][0] != stamp:
            text = as_saved(read_bytes(path), str(path), warnings)
            self._on_disk[path] = stamp, Buffer(path, text, tuple(warnings))
        return self._on_disk[path][1]

    def supposing(self, changed: dict[Path, Buffer]) -> "Buffers":
        other = copy(self)
        other.opened = self.opened | changed
        return other
