"""Keeps one game in one file, so that at every moment the file is a whole save."""

import errno
import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from engine.adventure.source.size_limits import TOO_MANY_MARKS
from engine.core import limits
from engine.core.faults import Fault, FileFault, FileInTheWay
from engine.core.files import reason
from engine.session.profile.home import is_autosave
from engine.session.saves import reader
from engine.session.saves.history import History
from engine.session.saves.writer import save_pieces, turn_pieces
from engine.session.writing import Kind, hidden_beside, kind_of, real_path, staged, vet_place


class SaveInUse(FileFault):
    """Another process is playing this save."""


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
        return reader.TOO_MANY_VALUES
    if size > max(history.safe_size, reader.BYTES_A_MARK * limits.MARKS):
        text = path.read_text("utf-8")
        history.safe_size = reader.safe_size(text)
        if history.safe_size < len(text):
            return TOO_MANY_MARKS
    return ""


def _plainly_continues(history: History, path: Path) -> bool:
    """Comparing the text spares a program that saves after each answer from parsing the file."""
    turns, found, _ = path.read_bytes().partition(b"\n[state]\n")
    _, header, rest = turns.partition(b"[[turn]]\n")
    return bool(found and header) and b"".join(turn_pieces(history)).startswith(header + rest)


class Keeper:
    def __init__(
        self, path: Path, history: History, overwrite: bool = False, autosave: bool = False
    ) -> None:
        """The file is a checkpoint unless it is to be an `autosave`, which play goes on in."""
        self.path = path
        self.history = history
        self._overwrite = overwrite
        self._autosave = autosave
        # Replacing a link would leave the file that it points to behind.
        self._real = real_path(path)
        self._lock: FileLock | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def claim(self) -> None:
        """Take the file for this process until `release`, so that no other game writes to it."""
        if self._lock:
            return
        vet_place(self.path)
        try:
            self._real.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(hidden_beside(self._real, "lock"), blocking=False, thread_local=False)
            lock.acquire()
        except Timeout:
            raise SaveInUse(self._fault("this save is open in another game")) from None
        except OSError as error:
            raise CannotSave(self._fault(f"cannot save: {reason(error)}")) from None
        self._lock = lock
        try:
            if not self._overwrite and (loss := self._at_stake()):
                raise FileInTheWay(self._fault(f"this file already holds {loss}"))
        except FileFault:
            self.release()
            raise

    def release(self) -> None:
        if self._lock:
            # Saves lie among people's own files. filelock allows for a holder removing its file.
            with suppress(OSError):
                os.unlink(self._lock.lock_file)
            self._lock.release()
            self._lock = None

    def write(self) -> None:
        self.claim()
        pieces = save_pieces(self.history, datetime.now().astimezone(), self._autosave)
        try:
            with staged(self._real, pieces, "tmp") as temporary:
                if excess := _past_a_limit(temporary, self.history):
                    raise OSError(errno.EFBIG, f"the game is {excess}")
                # The save matters more than its backup.
                with suppress(OSError, FileFault):
                    self._keep_previous()
                os.replace(temporary, self._real)
        except OSError as error:
            raise CannotSave(self._fault(f"cannot save: {reason(error)}")) from None

    def _at_stake(self) -> str:
        """What writing would destroy. Nothing, if this game only goes on from what is there."""
        held = kind_of(self.path)
        if held is not Kind.SAVE:
            return held.value if held else ""
        summary = reader.read_summary(self.path)
        if summary and summary.id != self.history.id:
            return f"another game ({summary.title})"
        if summary and self._autosave and not is_autosave(self.path, summary):
            return "a checkpoint, which play would change"
        try:
            if summary and _plainly_continues(self.history, self.path):
                return ""
            lacking = self.history.lacks(reader.read_save(self.path))
        except (OSError, FileFault):
            return "a saved game that cannot be read"
        return f"another branch of this game, and {lacking} would be lost" if lacking else ""

    def _keep_previous(self) -> None:
        """The save itself never goes away, so the copy is a second name for it."""
        copy, spare = previous_copy(self._real), hidden_beside(self._real, "old")
        if kind_of(self._real) is not Kind.SAVE or kind_of(copy) not in (None, Kind.SAVE):
            return
        spare.unlink(missing_ok=True)
        try:
            try:
                os.link(self._real, spare)
            except OSError:
                shutil.copyfile(self._real, spare)
            os.replace(spare, copy)
        finally:
            # Renaming a file onto another of its own names does nothing, and leaves both.
            spare.unlink(missing_ok=True)

    def _fault(self, message: str) -> Fault:
        return Fault(message, str(self.path), code="save")
