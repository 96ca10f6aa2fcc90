"""Twine's links."""

import re
from typing import NamedTuple

from engine.core.text import one_line

# A hook's own bracket may come just before a link's, and SugarCube may put code after the target.
LINK = (
    r"\[\[(?!\[)(?P<link>(?:[^\[\]\n]|\[(?!\[)[^\[\]\n]*+\])++)(?:\]\[(?P<setter>[^\[\]\n]*+))?\]\]"
)


class Link(NamedTuple):
    text: str
    target: str
    line: int


def read_link(inside: str, line: int, names: set[str]) -> Link:
    """The arrow nearest the target counts, so that the text may hold arrows too."""
    if "->" in inside:
        text, _, target = inside.rpartition("->")
    elif "<-" in inside:
        target, _, text = inside.partition("<-")
    elif "|" in inside and inside.strip() not in names:
        text, _, target = inside.rpartition("|")
    else:
        text = target = inside
    target = one_line(target).strip()
    return Link(one_line(text).strip() or target, target, line)


def leads_outside(target: str) -> bool:
    """Whether it is a web address, or code that works out where to go."""
    address = re.match(r"[a-z][a-z0-9+.-]{0,20}://|mailto:|www\.", target, re.IGNORECASE)
    return bool(address or re.match(r"\$[a-zA-Z_]|\w++\(.*\)$", target))
