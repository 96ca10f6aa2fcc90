"""Finds what the keys and values of one file name."""

import re
import typing
from collections.abc import Iterable
from typing import Any, Literal

from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.meanings import Defines, Listed, Prefixed, Statement
from engine.authoring.editor.names import KEYS, TAGS, WORDS, Kinds, Mentions, values_of
from engine.authoring.editor.scanning import Scan, Token
from engine.authoring.editor.scripts import Script
from engine.authoring.editor.shapes import Shape, classes_in, entries_in, shape_at, shape_of
from engine.script.scope import Code
from engine.script.templates import Template
from engine.script.vocabulary import CASELESS, Refers


def mentions_in(scan: Scan, rules: Rulebook) -> Mentions:
    return _Finder(scan, rules, scan.keys, scan.values.values()).mentions


def mentions_around(scan: Scan, rules: Rulebook, offset: int) -> Mentions:
    """Only those in the key or value that is there."""

    def there(tokens: Iterable[Token]) -> list[Token]:
        return [token for token in tokens if token.piece.span[0] <= offset < token.piece.span[1]]

    return _Finder(scan, rules, there(scan.keys), there(scan.values.values())).mentions


class _Finder:
    def __init__(
        self, scan: Scan, rules: Rulebook, keys: Iterable[Token], values: Iterable[Token]
    ) -> None:
        self.scan, self.rules, self.mentions = scan, rules, Mentions()
        for key in keys:
            self._key(key)
        for value in values:
            self._value(value)

    def _key(self, key: Token) -> None:
        table = shape_at(key.path[:-1], self.rules)
        if entries := entries_in(table):
            names = shape_of(entries[0])
            # The ids of a section, whichever rules brought it.
            is_id = len(key.path) == 2 and str in names
            self._name(key, (Defines(str(key.path[0])),) if is_id else names, "key")
        elif classes := classes_in(table, self.rules):
            kinds = ((KEYS, *classes),)
            self.mentions.add(key.piece, kinds, key.path, "key", is_quoted=key.is_quoted)

    def _value(self, value: Token) -> None:
        shape = shape_at(value.path, self.rules)
        if not value.is_quoted:
            is_truth = bool in shape or Code in shape
            kinds = ((WORDS, "true", "false"),) if is_truth else ()
            later = tuple(kind for way in shape for kind in self._kinds(way, value))
            self.mentions.add(
                value.piece, kinds, value.path, "value", is_quoted=False, in_quotes=later
            )
        elif Template in shape:
            Script(self.mentions, self.scan, value.path, self.rules).text(value.piece)
        elif Code in shape or Statement in shape:
            script = Script(self.mentions, self.scan, value.path, self.rules)
            script.code(value.piece, Statement in shape)
        else:
            self._name(value._replace(piece=value.piece.stripped()), shape, "value")

    def _name(self, token: Token, shape: Shape, place: str) -> None:
        piece = token.piece
        kinds = tuple(kind for way in shape for kind in self._kinds(way, token))
        for way in (way for way in shape if isinstance(way, Prefixed)):
            if prefix := re.match(way.pattern, piece.text):
                piece, kinds = piece.cut(prefix.end(), len(piece.text)), ((way.refers.section,),)
        is_new = any(isinstance(way, Defines) or way in (CASELESS, Listed(True)) for way in shape)
        if kinds:
            rank = is_new * (1 if token.leads_on else 2)
            self.mentions.add(
                piece, kinds, token.path, place, is_quoted=token.is_quoted, defines=rank
            )

    def _kinds(self, way: Any, token: Token) -> Kinds:
        if isinstance(way, Refers | Defines):
            return ((way.section,),)
        if isinstance(way, Prefixed):
            return ((way.refers.section,),) if re.match(way.pattern, "") else ()
        if isinstance(way, Listed):
            return self._values(way, token)
        if typing.get_origin(way) is Literal:
            return ((WORDS, *typing.get_args(way)),)
        return (TAGS,) if way == CASELESS else ()

    def _values(self, way: Listed, token: Token) -> Kinds:
        path = token.path[:-1] if isinstance(token.path[-1], int) else token.path
        if way.of:
            return values_of(self.scan.string(*path[:-1], way.of))
        if path[0] in ("vars", "secrets"):
            return ((*path[:2], "values"),)
        return values_of(str(path[-1]))
