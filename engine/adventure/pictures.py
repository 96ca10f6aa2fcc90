"""The pictures in an adventure's folder. Whatever shows one gets it from `read_picture`."""

from base64 import b64encode
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple
from unicodedata import normalize

from engine.adventure.model import Adventure
from engine.adventure.passages import Passage
from engine.adventure.source.files import LINKED_OUT, is_inside
from engine.adventure.svg import svg_problem
from engine.core import limits
from engine.core.faults import FileFault, did_you_mean
from engine.core.files import read_bytes
from engine.core.text import one_line


class Picture(NamedTuple):
    media_type: str
    data: bytes

    @property
    def address(self) -> str:
        """The whole picture, for the `src` of an <img>."""
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"


class BadPicture(Exception):
    """Says what is wrong, in words that follow the picture's name."""


def read_picture(folder: Path, name: str) -> Picture:
    """The name may be a stranger's. Raises BadPicture."""
    try:
        data = read_bytes(_found(folder, name), limits.PICTURE_BYTES)
    except FileFault as error:
        raise BadPicture(f"cannot be used: {error.faults[0].message}") from None
    except (OSError, ValueError):
        raise BadPicture("is not a usable file name") from None
    return Picture(_media_type(data), data)


def _found(folder: Path, name: str) -> Path:
    inner = PurePosixPath(name.replace("\\", "/"))
    if inner.is_absolute() or PureWindowsPath(name).drive or ".." in inner.parts:
        raise BadPicture("is outside the adventure's folder")
    if not is_inside(folder / inner, folder):
        raise BadPicture(f"is {LINKED_OUT}")
    # Some file systems store accents apart from their letters.
    for path in (folder / inner, folder / normalize("NFD", str(inner))):
        if path.exists() and is_inside(path, folder):
            return path
    nearby = (str(inner.with_name(path.name)) for path in (folder / inner).parent.glob("*.*"))
    raise BadPicture(f"is not in the adventure's folder{did_you_mean(str(inner), nearby)}")


def _media_type(data: bytes) -> str:
    """By what the file holds, since a name's ending is often wrong."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        kind, is_whole = "png", data[12:16] == b"IHDR" and b"IEND\xaeB`\x82" in data
    elif data.startswith(b"\xff\xd8\xff"):
        # A scan, and then the mark of the end. Phones put more after that.
        kind, is_whole = "jpeg", b"\xff\xd9" in data.partition(b"\xff\xda")[2]
    elif data.startswith(b"RIFF") and data[8:15] == b"WEBPVP8":
        kind, is_whole = "webp", int.from_bytes(data[4:8], "little") + 8 <= len(data)
    elif data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        if problem := svg_problem(data):
            raise BadPicture(one_line(problem))
        return "image/svg+xml"
    elif data:
        raise BadPicture("is not a PNG, JPEG, WebP or SVG picture; save it as one of those")
    else:
        raise BadPicture("is an empty file")
    if not is_whole:
        raise BadPicture("is cut short or damaged")
    return f"image/{kind}"


def picture_names(adventure: Adventure) -> list[str]:
    return sorted({passage.image for passage in adventure.every(Passage) if passage.image})


def vet_pictures(adventure: Adventure) -> None:
    """Only an adventure on disk has any. One from a save plays with their text instead."""
    folder, total = adventure.sources.folder, 0
    problems: dict[str, str] = {}
    for passage in adventure.every(Passage):
        if not folder or not (name := passage.image):
            continue
        if name not in problems:
            try:
                total += len(read_picture(folder, name).data)
                problems[name] = ""
            except BadPicture as error:
                problems[name] = f"the picture '{name}' {error}"
        where = (*passage.path, "image")
        if total > limits.ALL_PICTURES_BYTES:
            most = limits.ALL_PICTURES_BYTES // 2**20
            message = f"together, an adventure's pictures are limited in size to {most} MB"
            adventure.reader.fault(where, message, "limit")
            return
        if problems[name]:
            adventure.reader.fault(where, problems[name], "picture")
