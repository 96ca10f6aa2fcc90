"""The one way to write a file: whole, never over a save, and over another kind only when told."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from pathvalidate import sanitize_filename

from engine.core.faults import Fault, FileFault, FileInTheWay
from engine.core.files import reason


class Kind(Enum):
    """What a file holds, in the words of a message."""

    SAVE = "a saved game"
    ADVENTURE = "an adventure"
    CHARACTER = "a character"
    JOURNAL = "a journal"
    MAP = "a map"
    REPORT = "a playtest report"
    TEXT = "an adventure's text, which may have been edited"
    PAGE = "a published page"
    SCHEMA = "a schema"
    OTHER = "something else"


# A file is known by how it starts, since its name may be anything. The first that fits wins.
_SIGNS = {
    Kind.SAVE: (
        rb"\A# A saved game of Horrorcraft",
        rb"\A(#.*\n|\n)*format = .*\n+\[game\]\nid = ",
    ),
    Kind.PAGE: (
        rb'<meta name="generator" content="Horrorcraft publish">',
        rb"(?s)\APK.{,30}index\.html.{,4}Horrorcraft publish",
    ),
    Kind.JOURNAL: (
        rb"\A.*\n(=+\n|\n- )Seed: ",
        rb"\A---\ntitle: .*\nseed: ",
        rb'\A\{"event": "game_started"',
        rb'<p class="kicker">A Horrorcraft journal</p>',
    ),
    Kind.TEXT: (rb"\A# The text of .*\n\nAll that a player can read",),
    Kind.MAP: (
        rb"\Aflowchart TD\n  n1_",
        rb'\Adigraph ".*" \{\n  node \[shape=box, style=filled, fontname="Helvetica"\];',
        rb'\A<\?xml .*\n<svg xmlns="[^"]*" class="map"',
        rb": map</title><style>",
    ),
    Kind.REPORT: (rb": playtest</title><style>",),
    Kind.SCHEMA: (rb'\A\{\s*"\$schema": "[^"]*",\s*"title": "A Horrorcraft adventure"',),
    Kind.ADVENTURE: (rb"(?m)^\[adventure\]",),
    Kind.CHARACTER: (rb"(?m)^\[characters\.",),
}
HEAD_BYTES = 100_000


def write_file(
    path: Path, text: str | bytes, replaces: Kind | None = None, overwrite: bool = False
) -> None:
    """Unasked it replaces only the kind of file named; with `overwrite`, anything but a save."""
    vet_target(path, replaces, overwrite)
    real = real_path(path)
    data = text.encode("utf-8", "replace") if isinstance(text, str) else text
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with staged(real, [data], f"{os.getpid()}.tmp") as temporary:
            os.replace(temporary, real)
    except OSError as error:
        raise FileFault(Fault(f"cannot be written: {reason(error)}", str(path))) from None


def vet_target(path: Path, replaces: Kind | None = None, overwrite: bool = False) -> None:
    """Raises what `write_file` would, so that a command can refuse before it does its work."""
    vet_place(path)
    held = kind_of(path)
    if held is Kind.SAVE:
        message = "this file is a saved game, and is left as it is; name another"
        raise FileFault(Fault(message, str(path), code="save"))
    if held and held is not replaces and not overwrite:
        message = f"this file is already there, and holds {held.value}"
        raise FileInTheWay(Fault(message, str(path), code="exists"))


def vet_place(path: Path) -> None:
    """Refuse the places where nothing is ever written, not even a save."""
    real = real_path(path)
    if os.path.exists(real) and not os.path.isfile(real):
        raise FileFault(Fault("cannot be written: it is not a plain file", str(path)))
    if real.suffix.lower() == ".bak" and Kind.SAVE in map(kind_of, (real, real.with_suffix(""))):
        message = "this is where a saved game's previous copy is kept; name another file"
        raise FileFault(Fault(message, str(path), code="save"))


def kind_of(path: Path) -> Kind | None:
    """None if there is nothing to lose. An unreadable file might be a save, so it raises."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise FileFault(Fault(f"cannot be read: {reason(error)}", str(path))) from None
    # The signs are ASCII, so without these bytes they read the same in any encoding.
    head = head.translate(None, b"\0\r").lstrip(b"\xef\xbb\xbf\xff\xfe")
    fitting = (kind for kind, signs in _SIGNS.items() if any(re.search(s, head) for s in signs))
    return next(fitting, Kind.OTHER)


@contextmanager
def staged(path: Path, pieces: Iterable[bytes], suffix: str) -> Iterator[Path]:
    """The pieces, safely on disk beside the path, in a file to be renamed over it."""
    temporary = hidden_beside(path, suffix)
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb", buffering=2**20) as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def hidden_beside(path: Path, suffix: str) -> Path:
    return path.parent / f".{path.name}.{suffix}"


def real_path(path: str | Path) -> Path:
    """With links followed. Path.resolve() would raise on a link that leads to itself."""
    return Path(os.path.realpath(path))


def portable_name(name: str) -> str:
    """The file name, changed if any platform forbids it, as Windows does `con.toml`."""
    return sanitize_filename(name)
