"""Putting anybody's words into Markdown or HTML so that they stay words."""

import re
import string
from html import escape

from engine.core.events import Record
from engine.core.text import one_line
from engine.session.records import runs

# CommonMark's and GitHub's marks, and Obsidian's: $maths$, ==highlights==, %%comments%%, ^ids.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>#|~$^]|&(?=[\w#])|=(?==)|(?<==)=|%(?=%)|(?<=%)%")
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")
_LINE_BREAKS = re.compile("[\t\n\u2028\u2029]")
_BOUNDARY = " " + string.punctuation.replace("*", "")


def flat(text: str) -> str:
    """One line, by any reader's idea of a line."""
    return one_line(_LINE_BREAKS.sub(" ", text)).strip()


def safe(text: str) -> str:
    """For HTML, in an element or an attribute."""
    return escape(flat(text))


def escaped(text: str) -> str:
    return _STARTS_A_BLOCK.sub(r"\1\\\2", _inline(flat(text)))


def _inline(text: str) -> str:
    return _ANYWHERE.sub(r"\\\g<0>", _LINE_BREAKS.sub(" ", text))


def paragraph(narration: Record) -> str:
    pieces = runs(narration)
    written = ""
    for at, (text, styles) in enumerate(pieces):
        stars = "*" * (("emphasis" in styles) + 2 * ("strong" in styles))
        words = text.strip()
        before, _, after = text.partition(words) if words else (text, "", "")
        written += _inline(before)
        following = (after or (pieces[at + 1][0] if at + 1 < len(pieces) else " "))[:1]
        # Where Markdown would show the stars themselves, the words go unmarked.
        if not (words and _can_mark(written[-1:], words[0]) and _can_mark(following, words[-1])):
            stars = ""
        written += f"{stars}{_inline(words)}{stars}{_inline(after)}"
        # An entity must not be put together from the ends of two pieces.
        if written.endswith("&"):
            written = f"{written[:-1]}\\&"
    return _STARTS_A_BLOCK.sub(r"\1\\\2", written.strip())


def _can_mark(outside: str, inside: str) -> bool:
    return outside != "*" and (inside.isalnum() or outside in _BOUNDARY)
