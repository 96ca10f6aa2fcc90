"""Markdown within a line, shown as a reader would see it."""

import html
import re
from collections.abc import Sequence

from engine.solo.tables.model import Cell, Piece

_LINK = re.compile(
    r"!?\[\[(?P<note>[^\[\]]++)\]\]|!?\[(?P<text>[^\[\]]*+)\]\((?:[^()\[]|\([^()\[]*+\))*+\)"
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[biusp]|em|strong|span|su[bp]|mark|small|font|div)(?: [^<>]*+)?>")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(
    r"(?<![^\W_])(\*{1,3}+|_{1,3}+|~~|==|`)(?=\S)((?:(?!\1).){1,500}+)(?<=\S)\1(?![^\W_])"
)
# Without its semicolon, only a number is surely an entity: "salt&not" is not.
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}+;?|#x[0-9a-f]{1,6}+;?|[a-z0-9]{2,30};)", re.IGNORECASE)
_UNSEEN = str.maketrans({"\u200b": "", "\u00ad": "", "\ufeff": "", "\u00a0": " "})


def unlinked(text: str) -> str:
    def shown(link: re.Match[str]) -> str:
        return link["note"].rpartition("|")[2] if link["note"] else link["text"]

    return _LINK.sub(shown, text)


def plain_text(text: str) -> str:
    # As an entity, an escaped mark is safe from being taken for markup.
    text = _ESCAPE.sub(lambda escape: f"&#{ord(escape[1])};", text)
    text = _TAG.sub("", unlinked(_BREAK.sub(" ", text)))
    # Bold may have italics inside it.
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).translate(_UNSEEN)


def plain_cell(text: str) -> Cell:
    """A cell with no markup and no rolls in it."""
    return (text,) if text else ()


def cell_of(words: list[str], rolls: Sequence[Piece]) -> Cell:
    """Marked-up words with a roll between each two. Emphasis may have a roll inside it."""
    plain = plain_text("\0".join(words)).split("\0")
    return tuple(p for pair in zip(plain, [*rolls, ""], strict=False) for p in pair if p)
