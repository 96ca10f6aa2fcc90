"""Keeps one game in one file, so that at every moment the file is a whole save."""

import errno
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from engine.adventure.bulk import TOO_MANY_MARKS
from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.files import reason
from engine.session.history import History
from engine.session.lock import Held, Lock
from engine.session.savereader import BYTES_A_MARK, TOO_MANY_VALUES, read_summary, safe_size
from engine.session.savewriter import save_pieces
from engine.session.writing import real_path


class SaveInUse(FileFault):
    """Another process is playing this save."""


class SaveExists(FileFault):
    """The file holds something other than this game."""


class CannotSave(FileFault):
    """The disk is full or read-only, or the like."""


def previous_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def _past_a_limit(path: Path, history: History) -> str:
    """A save that could not be read again must not replace one that can."""
    size = path.stat().st_size
    if size > limits.SAVE_BYTES:
        return f"over the size limit of {limits.SAVE_BYTES // 2**20} megabytes"
    if sum(turn.size for turn in history.turns) > limits.SAVE_VALUES:
        return TOO_MANY_VALUES
    if size > max(history.safe_size, BYTES_A_MARK * limits.MARKS):
        text = path.read_text("utf-8")
        history.safe_size = safe_size(text)
        if history.safe_size < len(text):
            return TOO_MANY_MARKS
    return ""


class Keeper:
    def __init__(self, path: Path, history: History, overwrite: bool = False) -> None:
        self.path = path
        self.history = history
        self._overwrite = overwrite
        # Replacing a link would leave the file that it points to behind.
        self._real = real_path(path)
        self._lock: Lock | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def claim(self) -> None:
        """Take the file for this process until `release`, so that no other game writes to it."""
        if self._lock:
            return
        if os.path.exists(self._real) and not os.path.isfile(self._real):
            raise SaveExists(self._fault("a game cannot be saved here: it is not a plain file"))
        try:
            self._real.parent.mkdir(parents=True, exist_ok=True)
            self._lock = Lock(self._beside("lock"))
            self._vet_contents()
        except Held:
            raise SaveInUse(self._fault("this save is open in another game")) from None
        except OSError as error:
            self.release()
            raise CannotSave(self._fault(f"cannot save: {reason(error)}")) from None

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self) -> None:
        self.claim()
        temporary = self._beside("tmp")
        try:
            temporary.unlink(missing_ok=True)
            with temporary.open("xb", buffering=2**20) as file:
                file.writelines(save_pieces(self.history, datetime.now().astimezone()))
                file.flush()
                os.fsync(file.fileno())
            if excess := _past_a_limit(temporary, self.history):
                raise OSError(errno.EFBIG, f"the game is {excess}")
            self._keep_previous()
            os.replace(temporary, self._real)
        except OSError as error:
            with suppress(OSError):
                temporary.unlink()
            raise CannotSave(self._fault(f"cannot save: {reason(error)}")) from None

    def _vet_contents(self) -> None:
        if self._overwrite or not self._real.exists() or not self._real.stat().st_size:
            return
        summary = read_summary(self._real)
        if summary is None or summary.id != self.history.id:
            self.release()
            what = f"another game ({summary.title})" if summary else "something else"
            raise SaveExists(self._fault(f"this file already holds {what}"))

    def _keep_previous(self) -> None:
        """The save itself never goes away, so the copy is a second name for it."""
        if self._real.exists() and self._real.stat().st_size:
            spare = self._beside("old")
            spare.unlink(missing_ok=True)
            try:
                os.link(self._real, spare)
            except OSError:
                shutil.copyfile(self._real, spare)
            os.replace(spare, previous_copy(self._real))
            # Renaming a file onto another of its own names does nothing, and leaves both.
            spare.unlink(missing_ok=True)

    def _beside(self, suffix: str) -> Path:
        return self._real.parent / f".{self._real.name}.{suffix}"

    def _fault(self, message: str) -> Fault:
        return Fault(message, str(self.path), code="save")
