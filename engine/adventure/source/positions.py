"""Finds where each key and value is in a TOML document.

The parser keeps no positions, so this is a second pass, run only when a line number is needed.
It is a recursive descent over headers, dotted keys and values, which notes the offset of each
under its key path, as in ("scenes", "hall", "choices", 0). It decodes no values and judges nothing:
where the text stops making sense it stops too, and what it has found so far can still be used.
"""

import re
from contextlib import suppress

import tomli

from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.text import composed

_DEEPEST = limits.NESTING + 10
_GAP = re.compile(r"(?:[ \t\n]+|#[^\n]*)*+")
_KEY = re.compile(r"""[ \t]*+("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[^\s.=\[\]{}"',#]++)[ \t]*+""")
_STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"{1,2}(?!"))*+"{3,5}'
    r"|'''(?:[^']++|'{1,2}(?!'))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"'
    r"|'[^'\n]*+'"
)
_SCALAR = re.compile(_STRING + r"|[^,\]}#\n]++")
# Text with a string left open is not TOML, so the rest of it stays as it is.
_COMMENT = re.compile(rf"""((?:[^"'#]++|{_STRING})*+(?:["'][\s\S]*+)?)(?:#[^\n]*+)?""")


def without_comments(text: str) -> str:
    """The same document, with every key and value still at its line and column."""
    return "".join(_COMMENT.findall(text)) if "#" in text else text


class _Stuck(Exception):
    pass


class Positions:
    def __init__(self, text: str) -> None:
        self.text = text
        self.keys: dict[KeyPath, int] = {}
        self.values: dict[KeyPath, tuple[int, int]] = {}
        # The span of each bare key that is not ASCII, which the parser takes only in quotes.
        self.foreign_keys: list[tuple[int, int]] = []
        # A table or key that is defined again: its path, and the two places.
        self.repeats: list[tuple[KeyPath, int, int]] = []
        self._defined: dict[KeyPath, int] = {}
        # How many entries each [[array of tables]] has so far.
        self._lengths: dict[KeyPath, int] = {}
        self._at = 0
        self._counted = 0, 1
        table: KeyPath = ()
        with suppress(_Stuck, RecursionError):
            while self._next():
                if self._next() == "[":
                    table = self._header()
                else:
                    self._pair(table)

    def find(self, path: KeyPath, at_key: bool, near: str) -> tuple[int, int]:
        """The line and column of the place, or of the nearest table around it."""
        while path and path not in self.keys:
            path, at_key = path[:-1], True
        at = self.keys.get(path, 0)
        if not at_key and path in self.values:
            at, end = self.values[path]
            if near:
                edge = r"(?<!\w){}(?!\w)" if near.isidentifier() else "{}"
                piece = re.compile(edge.format(re.escape(near)))
                # In prose, the same word may come earlier, outside the braces.
                braced = re.compile(r"\{[^{}]*?(" + piece.pattern + ")").search(self.text, at, end)
                found = piece.search(self.text, at, end)
                at = braced.start(1) if braced else found.start() if found else at
        return self.line_and_column(at)

    def line_and_column(self, at: int) -> tuple[int, int]:
        # Faults come mostly in order, so the count goes on from the one before.
        start, line = self._counted if self._counted[0] <= at else (0, 1)
        self._counted = at, line + self.text.count("\n", start, at)
        return self._counted[1], at - self.text.rfind("\n", 0, at)

    def _next(self) -> str:
        """Passes over spaces and comments, and gives the character after them."""
        gap = _GAP.match(self.text, self._at)
        self._at = gap.end() if gap else self._at
        return self.text[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        found = self.text.startswith(mark, self._at)
        self._at += len(mark) * found
        return found

    def _header(self) -> KeyPath:
        start = self._at
        repeated = self._take("[[") or not self._take("[")
        path = self._dotted((), start)
        if not self._take("]]" if repeated else "]"):
            raise _Stuck
        if repeated:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        if self._defined.setdefault(path, start) != start:
            self.repeats.append((path, self._defined[path], start))
        self.keys[path] = self._defined[path]
        return path

    def _dotted(self, path: KeyPath, header: int | None = None) -> KeyPath:
        while True:
            match = _KEY.match(self.text, self._at)
            if match is None or len(path) > _DEEPEST:
                raise _Stuck
            self._at = match.end()
            if not match[1].isascii() and match[1][0] not in "\"'":
                self.foreign_keys.append(match.span(1))
            path = (*path, _unquoted(match[1]))
            self.keys.setdefault(path, match.start(1) if header is None else header)
            if not self._take("."):
                return path
            if header is not None and path in self._lengths:
                path = (*path, self._lengths[path] - 1)

    def _pair(self, table: KeyPath) -> None:
        path = self._dotted(table)
        if not self._take("="):
            raise _Stuck
        if self._defined.setdefault(path, self._at) != self._at:
            self.repeats.append((path, self.keys[path], self._at))
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        opener = self._next()
        start = self._at
        self.keys.setdefault(path, start)
        if len(path) > _DEEPEST or len(self.keys) > limits.PARTS * 2:
            raise _Stuck
        if opener in ("[", "{"):
            self._at += 1
            closer, count = "]" if opener == "[" else "}", 0
            while self._next() != closer:
                if opener == "[":
                    self._value((*path, count))
                else:
                    self._pair(path)
                count += 1
                self._next()
                self._take(",")
            self._at += 1
        elif match := _SCALAR.match(self.text, start):
            self._at = match.end()
        else:
            raise _Stuck
        self.values[path] = start, self._at


def _unquoted(key: str) -> str:
    if key[0] == '"' and "\\" in key:
        try:
            return composed(tomli.loads(f"key = {key}")["key"])
        except tomli.TOMLDecodeError:
            raise _Stuck from None
    return key[1:-1] if key[0] in "\"'" else key
