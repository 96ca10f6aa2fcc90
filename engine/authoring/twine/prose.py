"""A passage's words as an adventure's paragraphs."""

import re

from engine.authoring.twine.archive import decoded
from engine.core import limits
from engine.core.text import harmless, one_line

# Control characters cannot be in the text by now, so some are borrowed to mark a link's words and
# to hide the characters that must not be taken for markup.
LINKED = "\x02{}\x03"
_HIDDEN = str.maketrans("*/'_&#", "\x04\x05\x06\x0e\x0f\x10")
_SHOWN = str.maketrans(
    {"\x04": "\\*", "\x05": "/", "\x06": "'", "\x0e": "_", "\x0f": "&", "\x10": "#"}
    | {"{": "{{", "}": "}}", "\x02": "", "\x03": ""}
)
_LINKS = re.compile("\x02[^\x03]*+\x03")
_BULLET = re.compile(r"^[-*+] +")
_NUMBER = re.compile(r"^[0-9]{1,3}[.)] +")
_HEADING = re.compile(r"#{1,6} +(.+)")
_RULE = re.compile(r"[-*_= ]{3,}|[=<>]{3,}")
_ENTITY = re.compile(r"&#?\w{1,30};")
_WIKI = [
    (re.compile(r"(?<![\w'])''(?=\S)((?:[^']|'(?!'))++)''"), r"**\1**"),
    (re.compile(r"(?<![\w:/])//(?=\S)((?:[^/]|/(?!/))++)//"), r"*\1*"),
]
_MARKDOWN = [
    (re.compile(r"(?<!\w)__(?=\S)([^_]++)__(?!\w)"), r"**\1**"),
    (re.compile(r"(?<!\w)_(?=\S)([^_]++)_(?!\w)"), r"*\1*"),
]


def literal(text: str) -> str:
    return text.translate(_HIDDEN)


def paragraphs(text: str, format: str) -> list[str]:
    """Twine shows a line break, and here only a paragraph can, unless a sentence runs on."""
    blocks: list[list[str]] = [[]]
    for raw in text.split("\n"):
        line = " ".join(raw.split()).removesuffix(" \\")
        # The choices say the same.
        if "\x02" in line and not re.search(r"[^\W_]", _LINKS.sub("", _NUMBER.sub("", line))):
            line = ""
        if _RULE.fullmatch(line):
            line = ""
        if not (line[:1].islower() and blocks[-1]):
            blocks.append([])
        if line:
            blocks[-1].append(line)
    found = [_styled(" ".join(lines), format) for lines in blocks if lines]
    return [part for paragraph in found for part in _within_limit(paragraph)]


def label(text: str, format: str) -> str:
    """A choice's label has no styles, so their marks are taken off."""
    bare = re.sub(r"(?<!\S)(\*{1,3})(?=\S)([^*]++)(?<=\S)\1", r"\2", _stars(text[:1000], format))
    return _source(re.sub("</?(?:i|b|em|strong)>", "", bare).replace("*", literal("*")))


def _styled(line: str, format: str) -> str:
    if heading := _HEADING.fullmatch(line):
        line = heading[1] if "*" in heading[1] else f"**{heading[1]}**"
    return _source(_stars(_BULLET.sub("• ", line), format))


def _stars(line: str, format: str) -> str:
    for pattern, stars in _MARKDOWN if format in ("chapbook", "snowman") else _WIKI:
        line = pattern.sub(stars, line)
    return line


def _source(line: str) -> str:
    line = _ENTITY.sub(lambda entity: literal(harmless(decoded(entity[0]))), line)
    return one_line(line.translate(_SHOWN)).strip()


def _within_limit(paragraph: str) -> list[str]:
    """Cut at spaces, so that no doubled brace is parted."""
    most = limits.STRING_LENGTH
    if len(paragraph) <= most:
        return [paragraph] if paragraph else []
    return [part.strip() for part in re.findall(rf".{{1,{most}}}(?: |$)|\S+", paragraph)]
