"""An adventure as it stands, however broken, and finding the one that a file is part of."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from engine.adventure.loader import load_in_part
from engine.adventure.model import Adventure
from engine.adventure.pictures import picture_names
from engine.adventure.rulebook import BadRules, Rulebook
from engine.adventure.source.files import MAIN_FILE, Sources, files_matching, gather, patterns_in
from engine.adventure.source.watching import stamp_of
from engine.authoring.check.playthroughs import failed_tests
from engine.authoring.editor.buffers import Buffer, Buffers
from engine.authoring.editor.routes import Routes
from engine.authoring.verdict import warnings
from engine.core.faults import Fault, FileFault
from engine.rules.catalogue import CATALOGUE, DEFAULT_RULES


def is_main(buffer: Buffer) -> bool:
    if buffer.path.name == MAIN_FILE:
        return True
    return "adventure" in buffer.text and isinstance(buffer.document.get("adventure"), dict)


def includers(path: Path, buffers: Buffers) -> Iterator[Path]:
    """The main files that include it, nearest first. They are in its folder, or one above."""
    for folder in path.parents:
        nearby = {
            *files_matching(folder, "*.toml"),
            *(x for x in buffers.opened if x.parent == folder),
        }
        for main in sorted(nearby - {path}, key=lambda x: (x.name != MAIN_FILE, x)):
            with suppress(FileFault):
                buffer = buffers.get(main)
                patterns = patterns_in(buffer.document) if "include" in buffer.text else ()
                if any(path in files_matching(folder, pattern) for pattern in patterns):
                    yield main


class Draft:
    """Making one only gathers the files. The rest is worked out when it is first asked for."""

    def __init__(self, main: Path, buffers: Buffers) -> None:
        self.main, self.buffers = main, buffers
        self._read: dict[str, Buffer] = {}
        self._pictures: dict[Path, object] = {}
        self.routes = Routes()

        def read(path: Path, warnings: list[Fault]) -> str:
            buffer = self._read[str(path)] = buffers.get(path)
            warnings += buffer.warnings
            return buffer.plain

        try:
            self.sources, self._unread = gather(main, read, self._document)
        except FileFault as error:
            self.sources, self._unread = Sources({main.name: ""}, main.parent), list(error.faults)
        # The author's files, in reading order.
        self.files = list(self._read.values())
        self.sources.positions = cache(self._positions)

    def _buffer(self, text: str, file: str) -> Buffer:
        return self._read.get(file) or _bundled(text, file)

    def _document(self, text: str, file: str) -> dict[str, Any]:
        return self._buffer(text, file).document

    def _positions(self, name: str) -> Any:
        return self._buffer(self.sources.texts[name], self.sources.shown(name)).positions

    def file(self, shown: str) -> Buffer | None:
        """By the name that a fault gives."""
        return self._read.get(shown)

    def is_as(self, fresh: "Draft") -> bool:
        """Whether nothing that it was made from has changed since."""
        is_shown = all(stamp_of(path) == stamp for path, stamp in self._pictures.items())
        return is_shown and (self.files, self._unread) == (fresh.files, fresh._unread)

    @cached_property
    def about(self) -> dict[str, Any]:
        about = self.files[0].document.get("adventure") if self.files else None
        return about if isinstance(about, dict) else {}

    @cached_property
    def rules(self) -> Rulebook:
        """While the adventure's own cannot be told, the usual ones are better than none."""
        written = self.about.get("rules")
        try:
            return CATALOGUE.rulebook(
                [*map(str, written if isinstance(written, list) else [written])]
            )
        except BadRules:
            return CATALOGUE.rulebook([DEFAULT_RULES])

    @cached_property
    def stock(self) -> list[Buffer]:
        """The files that the rules bring."""
        wanted = self.about.get("library") is True
        paths = (x for m in self.rules.modules for x in (m.built_in, m.library if wanted else None))
        return [self.buffers.get(path) for path in paths if path]

    @cached_property
    def _loaded(self) -> tuple[Adventure | None, list[Fault]]:
        adventure, faults = load_in_part(self.sources, CATALOGUE)
        for name in picture_names(adventure) if adventure else ():
            with suppress(ValueError):
                self._pictures[self.main.parent / name] = stamp_of(self.main.parent / name)
        return adventure, faults

    @property
    def model(self) -> Adventure | None:
        """As much as could be read. It can be played only if there are no errors."""
        return self._loaded[0]

    @property
    def unreadable(self) -> list[Fault]:
        """The faults that keep a whole file from being read."""
        return [*self._unread, *(fault for file in self.files for fault in file.syntax_faults)]

    @property
    def errors(self) -> list[Fault]:
        """As `check` gives them. What a broken file only seems to say is not held against it."""
        return self.unreadable or self._loaded[1]

    @cached_property
    def warnings(self) -> list[Fault]:
        return self.sources.warnings if self.errors or not self.model else warnings(self.model)

    @cached_property
    def failed_tests(self) -> list[Fault]:
        """Playing the tests fills in `routes` too."""
        if self.errors or not self.model:
            return []
        return list(failed_tests(self.model, self.routes.note))


@cache
def _bundled(text: str, file: str) -> Buffer:
    return Buffer(Path(file), text)
