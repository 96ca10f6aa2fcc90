"""Reading text files as people really save them."""

import codecs
import stat
from pathlib import Path

from engine.core import limits
from engine.core.faults import Fault, FileFault
from engine.core.text import composed

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        # A file that is UTF-8 elsewhere would be garbled by reading it as Windows-1252.
        if encoding != "utf-8" or not data.decode("utf-8", "ignore").isascii():
            message = f"the text is {encoding.upper()} but is damaged here; save it again as UTF-8"
            raise FileFault(Fault(message, file, line, 1, "encoding")) from None
        text = data.decode("cp1252", "replace")
        message = "this is not UTF-8, so it was read as Windows-1252; save it as UTF-8"
        warnings.append(Fault(message, file, line, 1, "encoding", "warning"))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileFault(Fault("this is not a text file: it has a zero byte", file, line, 1))
    # Old DOS editors end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return composed(text)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4 and not head[::2].count(0):
        return "utf-16-le"
    if head[::2].count(0) > len(head) // 4 and not head[1::2].count(0):
        return "utf-16-be"
    return "utf-8"
