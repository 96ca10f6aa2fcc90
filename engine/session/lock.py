"""A lock between processes, which the system frees if its holder is killed.

The filelock package does this too, but importing it doubles the time to the first question.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path


class Held(Exception):
    """Another process has the lock."""


if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise Held from None

else:
    import fcntl

    def _take(descriptor: int) -> None:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Held from None


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        while True:
            self._descriptor = os.open(
                path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666
            )
            try:
                _take(self._descriptor)
                # The last holder may have removed the file between our opening and locking it.
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(self._descriptor), path.stat()):
                        return
            except BaseException:
                os.close(self._descriptor)
                raise
            os.close(self._descriptor)

    def release(self) -> None:
        # Windows will not remove an open file; there the empty file stays, and does no harm.
        with suppress(OSError):
            self._path.unlink()
        os.close(self._descriptor)
