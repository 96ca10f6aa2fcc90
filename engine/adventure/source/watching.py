"""Noticing that one of an adventure's files has been saved.

The files are polled by name, so an editor may write one in place or rename another over it. The
patterns of `include` are matched afresh each time, so a file that is added or removed counts too.
"""

import time
from contextlib import suppress
from pathlib import Path

from engine.adventure.source.files import Sources, files_matching, include_patterns
from engine.core.faults import FileFault
from engine.core.files import read_text

# An editor saves in several moves, so the files must first be still for this long.
_STILL_SECONDS = 0.05
_MOST_WAITS = 20
_Stamp = tuple[int, ...]


class Watch:
    def __init__(self, sources: Sources) -> None:
        assert sources.folder is not None
        self._main = sources.folder / sources.main
        self._patterns: list[str] = []
        self._patterns_from: _Stamp = ()
        self._seen = self._stamps()

    def edited(self) -> bool:
        """Whether anything has been saved since this was last asked."""
        before = self._seen
        for _ in range(_MOST_WAITS):
            if (now := self._stamps()) == self._seen:
                break
            self._seen = now
            time.sleep(_STILL_SECONDS)
        return self._seen != before

    def _stamps(self) -> dict[Path, _Stamp]:
        main = self._main
        if (stamp := stamp_of(main)) != self._patterns_from:
            self._patterns_from = stamp
            # While the main file is faulty, the patterns that it last had will do.
            with suppress(FileFault):
                self._patterns = include_patterns(Sources({main.name: read_text(main, [])}))
        included = (path for each in self._patterns for path in files_matching(main.parent, each))
        return {main: stamp} | {path: stamp_of(path) for path in included}


def stamp_of(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
