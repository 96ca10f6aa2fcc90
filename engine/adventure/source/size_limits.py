"""Sizes up TOML before it is parsed, since a small file can ask the parser for gigabytes.

The parser's memory goes on keys, tables and list entries, and each of those needs one of the marks
`= , { [ .`, so counting the marks bounds it. The first count takes in the marks inside strings too,
which is quick and can only be too high. If that is over the limit, a second count leaves them out.
"""

import re
from collections import Counter

from engine.core import limits
from engine.core.faults import Fault, FileFault

_QUOTED = r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = rf"""(?:\.[ \t]*+(?:[^\s."'=,\[\]{{}}]++|{_QUOTED})[ \t]*+){{{limits.NESTING}}}[=\]]"""
# The closing quotes are optional, so that an unclosed string is passed over only once.
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]|"{1,2}(?!"))*+"{0,5}'
    r"|'''(?:[^']++|'{1,2}(?!'))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_HEADER = r"\n\[\[?[\w.-]++\]"
# Below this, no text can do any harm.
_SHORT = 5_000
TOO_MANY_MARKS = f"over the limit of {limits.MARKS:,} keys, tables and list entries"


def check_size(text: str, file: str) -> None:
    """Raises FileFault if the text has too many marks, or a key with too many dots."""
    if len(text) < _SHORT:
        return
    if has_too_many_marks(text):
        raise FileFault(Fault(f"this file is {TOO_MANY_MARKS}", file, code="limit"))
    # Starting with a plain dot lets the search skip from one dot to the next.
    if deep := re.search(rf"\.(?<=(?={_DEEP_KEY}).)", text):
        message = f"this key is nested past the limit of {limits.NESTING}"
        raise FileFault(Fault(message, file, text.count("\n", 0, deep.start()) + 1, 1, "limit"))


def has_too_many_marks(text: str) -> bool:
    return marks_in(text) > limits.MARKS


def marks_in(text: str) -> int:
    """An upper bound, which is over the limit only if the exact count is."""
    if (marks := _marks(text) + _surcharge(text)) <= limits.MARKS:
        return marks
    bare, strings = re.subn(_STRING_OR_COMMENT, "'", text, count=limits.MARKS + 1)
    if (marks := max(_marks(bare), strings)) > limits.MARKS:
        return marks
    # A header that comes again, as [[turn]] does, costs the parser no more than a list's entry.
    headers = Counter(header[0] for header in re.finditer(_HEADER, bare))
    repeats = sum((times - 1) * _surcharge(header) for header, times in headers.items())
    return marks + _surcharge(bare) - repeats


def _marks(text: str) -> int:
    return sum(map(text.count, "=,{[."))


def _surcharge(text: str) -> int:
    """A named table or list costs the parser several times what a plain key does."""
    return 2 * text.count("[") + 4 * text.count(".")
