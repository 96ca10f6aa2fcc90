"""Reading text files as people really save them."""

import math
import stat
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.text import composed

# Likeliest first. The library's own ranking would read a short UTF-8 "£5" as Windows-1252.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def read_text(path: Path, warnings: list[Fault], limit: int = limits.FILE_BYTES) -> str:
    """The file's text with plain newlines and composed accents. Adds to `warnings`."""
    return decode(read_bytes(path, limit), str(path), warnings)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    def refusal(message: str, code: str = "unreadable") -> FileFault:
        return FileFault(Fault(message, str(path), code=code))

    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal("this is a folder, not a file" if path.is_dir() else "not a plain file")
        if path.stat().st_size > limit:
            raise refusal(f"the file is over the size limit of {limit // 2**20} MB", "limit")
        return path.read_bytes()
    except OSError as error:
        raise refusal(f"cannot be read: {reason(error)}") from None
    except ValueError:
        raise refusal("not a possible file name") from None


def decode(data: bytes, file: str, warnings: list[Fault]) -> str:
    return plain(as_saved(data, file, warnings))


def as_saved(data: bytes, file: str, warnings: list[Fault]) -> str:
    """The characters that an editor would show."""
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    texts = filter(_is_text, readings)
    reading = min(texts, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if reading is None:
        message = "this is not a text file, or its encoding is unknown; save it as UTF-8"
        raise FileFault(Fault(message, file, 1, 1, "encoding"))
    text = str(reading)
    if reading.encoding == "cp1252":
        line = next((n for n, words in enumerate(text.split("\n"), 1) if not words.isascii()), 1)
        message = "this is not UTF-8, so it was read as Windows-1252; save it as UTF-8"
        warnings.append(Fault(message, file, line, 1, "encoding", "warning"))
    return text.lstrip("\ufeff")


def plain(text: str) -> str:
    # Old DOS editors end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return composed(text)


def _is_text(reading: CharsetMatch) -> bool:
    """Nearly any bytes are valid UTF-16, so without a byte order mark they must make lines."""
    text, is_unmarked = str(reading), reading.encoding.startswith("utf_16_")
    return "\0" not in text and ("\n" in text or not is_unmarked)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
