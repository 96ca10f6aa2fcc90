"""Small services for words: making them safe to show, and putting them in sentences."""

import re
import unicodedata
from collections.abc import Collection, Iterable

# Control characters, lone surrogates, and the overrides that reorder a line.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SPACES = re.compile(r"[ \t\r\n]+")


def harmless(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", harmless(text)).strip(" ")


def unaccented(text: str) -> str:
    """Only these marks are accents. In many scripts a mark is a vowel, and changes the word."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def composed(text: str) -> str:
    """The text with each accent joined to its letter, however it was typed."""
    if len(text) < 200 or text.isascii():
        return unicodedata.normalize("NFC", text)
    # Sorting a heap of accents on one letter takes quadratic time, so a heap is taken in pieces.
    pieces = re.split(r"([^\x00-\u02ff\w]{40})", text)
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def is_id_character(character: str) -> bool:
    # Many scripts write vowels as combining marks, which isalnum() leaves out.
    return character.isalnum() or character in "-_" or unicodedata.category(character)[0] == "M"


def is_id(text: str) -> bool:
    return text.isalnum() or (bool(text) and all(map(is_id_character, text)))


def slug(text: str) -> str:
    """An id made from a label. It is empty if the label has no letters or digits."""
    words = text.lower().split()
    if not "".join(words).isalnum():
        bare = text.lower().replace("'", "").replace("’", "")
        words = "".join(c if c != "-" and is_id_character(c) else " " for c in bare).split()
    return "-".join(words)


def as_known(name: str, known: Collection[str]) -> str:
    """The known name with the same words, joined by '-', '_' or spaces, or else this name."""
    if name in known:
        return name
    words = slug(name.replace("_", " "))
    return next((other for other in known if slug(other.replace("_", " ")) == words), name)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(name: str) -> str:
    """A name as it reads in the middle of a sentence."""
    article, space, rest = name.partition(" ")
    return article.lower() + space + rest if rest and article in ("The", "A", "An") else name


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty unless it is one."""
    if 0 < chance <= 0.005:
        return "under 1%"
    if 0.995 <= chance < 1:
        return "over 99%"
    return f"{chance:.0%}"
