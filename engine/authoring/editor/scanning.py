"""Finds every key and value in TOML that may be half written.

Unlike `adventure/source/positions.py`, it keeps each time that a key is written, follows a string's
escapes, and goes on after a mistake: from the next line, or from wherever a string, a list or a
table that was left open most likely ends.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.files import plain
from engine.core.text import composed

Span = tuple[int, int]
_GAP = re.compile(r"(?:[\s\ufeff]++|#[^\r\n]*+)*+")
_SPACES = re.compile(r"[ \t]*+")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
_BARE_KEY = re.compile(r"""[^\s.=\[\]{}"',#]++""")
_BARE_VALUE = re.compile(r"[^\s,\]}#]++(?:[ \t]++[^\s,\]}#]++)*+")
_INSIDES = {
    '"""': re.compile(r'(?:[^"\\]++|\\[\s\S]|"(?!"")|"(?="""))*+'),
    "'''": re.compile(r"(?:[^']++|'(?!'')|'(?='''))*+"),
    '"': re.compile(r'(?:[^"\\\r\n]++|\\[^\r\n]?)*+'),
    "'": re.compile(r"[^'\r\n]*+"),
}
# A header or a key at the start of a line, which shows that what came before was left open.
_FRESH_START = re.compile(r"""(?<=[\r\n])(?:\[\[?\w[^\s,\]]*+\]|[ \t]*+\w[\w.-]*+[ \t]*+=)""")
_ESCAPE = re.compile(
    r"\\(?:[ \t]*+[\r\n]\s*+|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|.)"
)
_LETTERS = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "e": "\x1b"}
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


class Piece(NamedTuple):
    """Text with its escapes worked out, and where each character of it is in the file."""

    text: str
    # It has one more, for the end.
    offsets: Sequence[int]

    @property
    def span(self) -> Span:
        return self.offsets[0], self.offsets[-1]

    def cut(self, start: int, end: int) -> "Piece":
        return Piece(self.text[start:end], self.offsets[start : end + 1])

    def stripped(self) -> "Piece":
        start = len(self.text) - len(self.text.lstrip())
        return self.cut(start, start + len(self.text.strip()))

    def unescaped(self) -> "Piece":
        if "\\" not in self.text:
            return self
        parts, offsets, at = [], list[int](), 0
        for escape in _ESCAPE.finditer(self.text):
            meant = _meant(escape[0][1:])
            parts += [self.text[at : escape.start()], meant]
            offsets += self.offsets[at : escape.start() + len(meant)]
            at = escape.end()
        return Piece("".join(parts) + self.text[at:], [*offsets, *self.offsets[at:]])


def _meant(escape: str) -> str:
    if escape.isspace():
        return ""
    return chr(int(escape[1:], 16)) if escape[1:] else _LETTERS.get(escape, escape)


class Token(NamedTuple):
    """One part of a key, or a value that is neither a list nor a table."""

    path: KeyPath
    piece: Piece
    is_quoted: bool
    # Of a key: whether more parts follow, as they do `scenes` in [scenes.hall].
    leads_on: bool = False


class Scan:
    def __init__(self, text: str, is_broken: bool) -> None:
        self.text, self._is_broken = text, is_broken
        self.keys: list[Token] = []
        self.values: dict[KeyPath, Token] = {}
        # From the first to the last of all that is written under each path.
        self.extents: dict[KeyPath, Span] = {}
        # The tables that are written between braces.
        self.inline: set[KeyPath] = set()
        self._lengths: dict[KeyPath, int] = {}
        self._at = 0
        table: KeyPath = ()
        while self._skip(_GAP):
            start = self._at
            if text[start] == "[":
                table = path = self._header()
            else:
                path = self._pair(table)
            self._extend(path, start, 1)
            self._skip(_REST_OF_LINE)

    def string(self, *path: str | int) -> str:
        token = self.values.get(path)
        return composed(token.piece.text.strip()) if token else ""

    def document(self) -> dict[str, Any]:
        """What the file seems to say."""
        tables: dict[Any, Any] = {}
        for path in dict.fromkeys([*self.extents, *self.values]):
            # A path may lead through something that is a value too.
            with suppress(AttributeError, TypeError):
                table = tables
                for part in path[:-1]:
                    table = table.setdefault(part, {})
                table.setdefault(path[-1], _typed(self.values[path]) if path in self.values else {})
        return dict(_with_lists(tables))

    def _skip(self, pattern: re.Pattern[str]) -> str:
        """Gives the character after it."""
        if match := pattern.match(self.text, self._at):
            self._at = match.end()
        return self.text[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        self._skip(_SPACES)
        found = self.text.startswith(mark, self._at)
        self._at += len(mark) * found
        return found

    def _extend(self, path: KeyPath, start: int, shortest: int) -> None:
        for length in range(shortest, len(path) + 1):
            first = self.extents.get(path[:length])
            self.extents[path[:length]] = first[0] if first else start, self._at

    def _header(self) -> KeyPath:
        is_repeated = self._take("[[") or not self._take("[")
        path = self._dotted((), is_header=True)
        # A half-typed header must not make a list of a table.
        is_whole = bool(path) and not self.keys[-1].leads_on
        if is_repeated and is_whole and (path in self._lengths or path not in self.extents):
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        self._take("]]" if is_repeated else "]")
        return path

    def _dotted(self, path: KeyPath, is_header: bool = False) -> KeyPath:
        while len(path) < limits.NESTING and (found := self._word(_BARE_KEY)):
            if is_header and path in self._lengths:
                path = (*path, self._lengths[path] - 1)
            path = (*path, composed(found[0].text))
            self.keys.append(Token(path, *found, leads_on=self._take(".")))
            if not self.keys[-1].leads_on:
                break
        return path

    def _pair(self, table: KeyPath) -> KeyPath:
        path = self._dotted(table)
        if path != table and self._take("="):
            self._value(path)
        return path

    def _value(self, path: KeyPath) -> None:
        opener = self._skip(_SPACES)
        if opener in ("[", "{") and len(path) < limits.NESTING:
            self._at += 1
            (self._list if opener == "[" else self._table)(path)
        elif found := self._word(_BARE_VALUE):
            self.values.setdefault(path, Token(path, *found))

    def _list(self, path: KeyPath) -> None:
        count = 0
        while True:
            end = self._at
            following = self._skip(_GAP)
            start = self._at
            line = start - len(self.text[end:start]) + len(self.text[end:start].rstrip(" \t"))
            if following in ("", "}") or (self._is_broken and _FRESH_START.match(self.text, line)):
                self._at = end
                return
            if self._take("]"):
                return
            if not self._take(","):
                self._value((*path, count))
                self._extend((*path, count), start, len(path) + 1)
                count += 1

    def _table(self, path: KeyPath) -> None:
        self.inline.add(path)
        while True:
            end = self._at
            self._skip(_GAP)
            start = self._at
            if self._take("}"):
                return
            inner = self._pair(path)
            if self._at == start:
                self._at = end
                return
            self._extend(inner, start, len(path) + 1)
            end = self._at
            if self._skip(_GAP) != "}" and not self._take(","):
                self._at = end
                return

    def _word(self, bare: re.Pattern[str]) -> tuple[Piece, bool] | None:
        """A string, or else what the pattern matches, with whether it was quoted."""
        text, first = self.text, self._skip(_SPACES)
        if first not in ('"', "'"):
            if not (match := bare.match(text, self._at)):
                return None
            self._at = match.end()
            return Piece(match[0], range(match.start(), self._at + 1)), False
        quote = first * 3 if text.startswith(first * 3, self._at) else first
        start = self._at = self._at + len(quote)
        self._skip(_INSIDES[quote])
        if self._is_broken and quote[1:] and (fresh := _FRESH_START.search(text, start, self._at)):
            self._at = fresh.start() - 1
        piece = Piece(text[start : self._at], range(start, self._at + 1))
        self._take(quote)
        return piece.unescaped() if first == '"' else piece, True


def _typed(token: Token) -> Any:
    text = token.piece.text
    if not token.is_quoted and text in ("true", "false"):
        return text == "true"
    return int(text) if not token.is_quoted and _WHOLE_NUMBER.fullmatch(text) else plain(text)


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(part, int) for part in value):
        return [_with_lists(each) for each in value.values()]
    return {part: _with_lists(each) for part, each in value.items() if isinstance(part, str)}
