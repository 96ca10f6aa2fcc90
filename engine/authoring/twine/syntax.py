"""How links are written, and how each story format writes its code, to tell them from prose."""

import re
from functools import cache
from typing import NamedTuple

from engine.authoring.twine.story import Story
from engine.core.text import one_line

# A hook's own bracket may come just before a link's, and SugarCube may put code after the target.
LINK = (
    r"\[\[(?!\[)(?P<link>(?:[^\[\]\n]|\[(?!\[)[^\[\]\n]*+\])++)(?:\]\[(?P<setter>[^\[\]\n]*+))?\]\]"
)
# Chapbook's vars section: assignments at the top of a passage, down to a line of two hyphens.
VARS = re.compile(r"\s*+(?:[\w$.]++(?: *+\(.*\))? *+:.*+\n\s*+)++--[ \t]*+(?:\n|$)")

_ANY_FORMAT = [
    r"(?P<comment><!--|/\*(?=\s)|/%(?=\s))",
    r"(?P<enclosed><<(?:script|widget)\b|<(?i:script|style)\b|<<(?=[/=-]?[a-zA-Z]|[=-] )|<%)",
    r"(?P<image>\[[<>]?img\[[^\[\]\n]*+\](?:\[[^\[\]\n]*+\])*+\]|!\[[^\[\]\n]*+\]\([^()\n]*+\))",
    rf"(?P<linked>{LINK})",
    r'(?P<verbatim>`[^`\n]++`|"""(?:[^"\n]|"(?!""))++""")',
    r"(?P<variable>(?<![\w$])\$[a-zA-Z_]\w*+)",
    r"(?P<tag></?(?i:a|audio|b|big|blockquote|br|button|center|code|div|em|font|h[1-6]|hr|i|iframe"
    r"|img|input|li|mark|ol|p|pre|s|small|source|span|strong|su[bp]|table|t[dhr]|u|ul|video)"
    r"(?:\s[^<>]*+)?/?>)",
    r"(?P<bracket>[\[\]])",
]
_HARLOWE = r"(?P<macro>\([a-zA-Z][\w-]*+:)"
# Outside Harlowe, "(note: he lies)" is prose, so a macro must look more like one.
_LIKE_HARLOWE = (
    r"(?P<macro>\((?:(?:set|put|if|else|else-?if|unless|print|display|go-?to|either|live|stop|for"
    r"""|(?:link|click|text)[\w-]*+):|[a-z][\w-]*+:(?= ?[$)])))"""
)
_HOOK = r"(?P<hook>\|\w++[>)](?=\[))"
_CHAPBOOK = [
    r"(?P<modifier>^\[[^\[\]\n]++\][ \t]*+$)",
    r"""(?P<insert>\{(?:(?:back|restart) link(?:,[^{}\n]*+)?|[a-z ]++: *+['"\[][^{}\n]*+"""
    r"|(?:embed passage|link to|reveal link)[a-z ]*+:[^{}\n]*+|cycling link[^{}\n]*+"
    r"|text input|no ambient sound)\})",
    r"(?P<named>\{[a-zA-Z_$][\w$.]*+\})",
]
_CLOSERS = {
    "<!--": "-->",
    "/*": "*/",
    "/%": "%/",
    "<<script": "<</script>>",
    "<<widget": "<</widget>>",
    "<script": "</script>",
    "<style": "</style>",
    "<<": ">>",
    "<%": "%>",
}
_IN_MACRO = re.compile(r"""\\.|[()]|"(?:\\.|[^"\\\n])*+"|(?<!\w)'(?:\\.|[^'\\\n])*+'""")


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


def format_of(story: Story) -> str:
    """What the story says it is written for, or else what it looks like."""
    for known in ("harlowe", "sugarcube", "chapbook", "snowman"):
        if known in story.format:
            return known
    return "chapbook" if any(VARS.match(p.text[:5000]) for p in story.passages) else ""


@cache
def marks(format: str) -> re.Pattern[str]:
    """Everything in a passage that is not plain words."""
    own = {"harlowe": [_HARLOWE, _HOOK], "chapbook": _CHAPBOOK, "": [_LIKE_HARLOWE, _HOOK]}
    *first, bracket = _ANY_FORMAT
    return re.compile("|".join([*first, *own.get(format, [_LIKE_HARLOWE]), bracket]), re.MULTILINE)


def end_of(mark: re.Match[str]) -> int | None:
    """Where a comment or a macro stops, or None if it is never closed."""
    if mark.lastgroup != "macro":
        closer = re.compile(re.escape(_CLOSERS[mark[0].lower()]), re.IGNORECASE)
        closing = closer.search(mark.string, mark.end())
        return closing.end() if closing else None
    depth = 1
    for token in _IN_MACRO.finditer(mark.string, mark.end()):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return None
