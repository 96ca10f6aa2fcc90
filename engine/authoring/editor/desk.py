"""The open files, and the adventures that they are part of."""

from pathlib import Path

from engine.adventure.source.files import MAIN_FILE
from engine.authoring.editor.buffers import Buffer, Buffers
from engine.authoring.editor.drafts import Draft, includers, is_main
from engine.authoring.editor.index import Index


class Desk:
    def __init__(self) -> None:
        self.buffers = Buffers()
        # One stays an adventure while it is open, even if its [adventure] is being typed again.
        self._mains: set[Path] = set()
        self._indexes: dict[Path, Index] = {}

    def put(self, path: Path, text: str) -> None:
        if path not in self.buffers.opened or self.buffers.opened[path].text != text:
            self.buffers.opened[path] = Buffer(path, text)

    def close(self, path: Path) -> None:
        self.buffers.opened.pop(path, None)
        self._mains.discard(path)

    def index_for(self, path: Path) -> Index | None:
        """Of the adventure that an open file is part of, as it is now, if there is one."""
        main = self._main_of(path)
        return self._index(main) if main else None

    def indexes(self) -> list[Index]:
        """Of all the adventures that have a file open. Any others are forgotten."""
        mains = dict.fromkeys(filter(None, map(self._main_of, self.buffers.opened)))
        self._indexes = {main: self._index(main) for main in mains}
        return list(self._indexes.values())

    def _main_of(self, path: Path) -> Path | None:
        if path not in self.buffers.opened:
            return None
        if path.name != MAIN_FILE and (main := next(includers(path, self.buffers), None)):
            return main
        if is_main(self.buffers.opened[path]):
            self._mains.add(path)
        return path if path in self._mains else None

    def _index(self, main: Path) -> Index:
        fresh = Draft(main, self.buffers)
        if main not in self._indexes or not self._indexes[main].draft.is_as(fresh):
            self._indexes[main] = Index(fresh)
        return self._indexes[main]
