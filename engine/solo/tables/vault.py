"""The notes that an Obsidian note may roll on. Nothing outside its vault is ever opened."""

import os
import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.core.text import composed, harmless


class Vault:
    """Notes that are already read, as in a save. Each goes by its path within the vault."""

    def __init__(self, home: str = "", texts: dict[str, str] | None = None) -> None:
        # The note that was asked for, and the others.
        self.home = home
        self.texts = texts or {}

    def _names(self) -> list[str]:
        return [self.home, *self.texts]

    @cached_property
    def _by_file(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in sorted(self._names(), key=lambda name: (name.count("/"), name)):
            found.setdefault(posixpath.basename(name).casefold(), []).append(name)
        return found

    def find(self, link: str, origin: str) -> str | None:
        """The note beside the one that links, or else the nearest the top with such a path."""
        wanted = f"{link.strip().casefold().removesuffix('.md')}.md"
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.casefold()), wanted))
        names = self._by_file.get(posixpath.basename(wanted), [])[: limits.INCLUDED_FILES]
        found = [name for name in names if name.casefold() == beside]
        found += [name for name in names if f"/{name.casefold()}".endswith(f"/{wanted}")]
        return found[0] if found else None

    def text(self, name: str) -> str:
        """Raises FileFault."""
        return self.texts[name]

    def shown(self, name: str) -> str:
        return name


class VaultOnDisk(Vault):
    """The nearest folder above a note that has `.obsidian`, or else the note's own folder."""

    def __init__(self, note: Path) -> None:
        note = Path(os.path.realpath(note.parent), note.name)
        marked = (folder for folder in note.parents if os.path.isdir(folder / ".obsidian"))
        self._root = next(marked, note.parent)
        super().__init__(self._name(note))

    def _name(self, path: Path) -> str:
        return composed(harmless(path.relative_to(self._root).as_posix()))

    def _walk(self) -> Iterator[Path]:
        for folder, folders, files in os.walk(self._root):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (Path(folder, name) for name in ("", *files))

    @cached_property
    def _paths(self) -> dict[str, Path]:
        # A link is only ever looked up among these, so its `..` cannot lead out.
        return {
            self._name(path): path
            for path in islice(self._walk(), limits.VAULT_FILES)
            if path.suffix.lower() == ".md"
            and Path(os.path.realpath(path)).is_relative_to(self._root)
        }

    def _names(self) -> list[str]:
        return list({self.home, *self._paths})

    def text(self, name: str) -> str:
        text = read_text(self._paths[name], [], limits.TABLE_BYTES)
        held = len(text) + sum(map(len, self.texts.values()))
        if held > limits.TABLE_BYTES or len(self.texts) >= limits.INCLUDED_FILES:
            message = "the notes that this one rolls on are over the limit on size or number"
            raise FileFault(Fault(message, self.shown(self.home), code="limit"))
        self.texts[name] = text
        return text

    def shown(self, name: str) -> str:
        return str(self._root / name)
