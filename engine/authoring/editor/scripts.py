"""Finds what an expression, a statement or a text names, even if it is half typed.

Python's parser takes only whole expressions, so this groups the words by their brackets and goes
by their neighbours. The kinds that are wanted of a value are handed down to the strings that can
be that value: those of a parameter, or of whatever it is compared with or put into.
"""

import re
import typing
from collections.abc import Collection
from typing import NamedTuple

from engine.adventure.reactions import Fate, ShownVar, fields_of, vars_asked_after
from engine.adventure.rulebook import Rulebook
from engine.authoring.editor import names
from engine.authoring.editor.names import Kinds, Mentions
from engine.authoring.editor.scanning import Piece, Scan
from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.state import Value
from engine.core.text import composed
from engine.script.scope import Scope
from engine.script.templates import TOKEN
from engine.script.vocabulary import CASELESS, PROSE, Refers

_TERM = re.compile(
    r"""'(?P<single>(?:[^'\\]|\\.)*+)'?|"(?P<double>(?:[^"\\]|\\.)*+)"?"""
    r"|(?P<number>\d\w*+)|(?P<word>(?:\w|[^\x00-\xbf\s\u2000-\u206f])++)|(?P<sign>[=!<>+-]=|\S)"
)
_JOINTS = ("if", "else", "and", "or", "not")
_CHARACTERS: Kinds = (("characters",),)
# The story's names whose value is an id.
_IDS: dict[str, Kinds] = {"here": (names.SCENES,), "actor": _CHARACTERS}
# Stands among the kinds for a string that is a text of its own.
_TEXT: Kinds = ((PROSE,),)


class _Term(NamedTuple):
    # "string", "word", "number", "sign", or "group" for brackets.
    sort: str
    piece: Piece
    inside: "list[_Term]"

    @property
    def bare(self) -> str:
        return "" if self.sort == "string" else composed(self.piece.text)


def _terms(piece: Piece) -> list[_Term]:
    levels: list[list[_Term]] = [[]]
    for match in _TERM.finditer(piece.text, 0, limits.EXPRESSION_LENGTH):
        sort = match.lastgroup or ""
        part = piece.cut(*match.span(sort))
        if sort in ("single", "double"):
            levels[-1].append(_Term("string", part.unescaped(), []))
        elif match[0] == "(" and len(levels) < limits.NESTING:
            levels[-1].append(_Term("group", part, []))
            levels.append(levels[-1][-1].inside)
        elif match[0] == ")" and levels[1:]:
            levels.pop()
        else:
            levels[-1].append(_Term(sort, part, []))
    return levels[0]


def _split(terms: list[_Term], marks: Collection[str]) -> list[tuple[str, list[_Term]]]:
    """The runs between the marks, each with the mark before it."""
    runs: list[tuple[str, list[_Term]]] = [("", [])]
    for term in terms:
        if term.bare in marks:
            runs.append((term.bare, []))
        else:
            runs[-1][1].append(term)
    return runs


class Script:
    def __init__(self, mentions: Mentions, scan: Scan, path: KeyPath, rules: Rulebook) -> None:
        self.mentions, self.scan, self.path, self.rules = mentions, scan, path, rules
        self.event = scan.string(*path[:2], "on") if path[0] == "triggers" else ""

    def text(self, piece: Piece) -> None:
        for token in TOKEN.finditer(piece.text) if "{" in piece.text else ():
            if token[0] == "{":
                # It is still being typed, and may be whatever follows on its line.
                rest = piece.text[token.end() : token.end() + limits.EXPRESSION_LENGTH]
                length = len(re.split(r"[{\r\n]", rest, maxsplit=1)[0])
                self.code(piece.cut(token.end(), token.end() + length))
            elif token[0][0] == "{" and token[0] != "{{":
                self.code(piece.cut(token.start() + 1, token.end() - 1))
        if self.path[0] == "tables":
            # A row can be an id, as in give(table('loot')).
            self.mentions.add(piece.stripped(), (), self.path, "literal")

    def code(self, piece: Piece, is_statement: bool = False) -> None:
        terms = _terms(piece)
        if is_statement and terms and terms[0].sort == "word":
            first, *rest = terms
            if rest and rest[0].sort == "group":
                self._call(first, rest[0], is_verb=True)
                self._value(rest[1:], ())
            else:
                self._word(first, (("vars",),) if rest else (("vars",), names.VERBS))
                self._value(rest[1:], names.values_of(first.bare))
        else:
            # A derived name hands its value on to wherever it is read.
            self._value(terms, ((*self.path, "values"),) if self.path[0] == "derived" else ())

    def _value(self, terms: list[_Term], wanted: Kinds) -> None:
        is_test = False
        for joint, run in _split(terms, _JOINTS):
            is_test = joint == "if" or (is_test and joint != "else")
            operands = [operand for _, operand in _split(run, ("==", "!="))]
            if not operands[1:]:
                self._operand(run, () if is_test else wanted)
                continue
            holds = [self._holds(operand) for operand in operands]
            for at, operand in enumerate(operands):
                beside = [*holds[max(at - 1, 0) : at], *holds[at + 1 : at + 2]]
                self._operand(operand, tuple(kind for kinds in beside for kind in kinds))

    def _holds(self, terms: list[_Term]) -> Kinds:
        """The kinds that an operand's value can be of."""
        match terms:
            case [_Term("word") as word]:
                return names.values_of(word.bare) + _IDS.get(word.bare, ())
            case [_Term("group") as group]:
                runs = _split(group.inside, ("if", "else"))
                return tuple(k for joint, run in runs if joint != "if" for k in self._holds(run))
            case [event, dot, field] if (event.bare, dot.bare) == ("event", "."):
                return self._field(field.bare)
        return ()

    def _field(self, name: str) -> Kinds:
        if not (event := self.rules.events.get(self.event)):
            return ()
        hint = typing.get_type_hints(event, include_extras=True).get(name)
        if hint == Value:
            asked = vars_asked_after(self.scan.string(*self.path[:2], "if"))
            return tuple(("vars", var, "values") for var in asked)
        if hint in (Fate, ShownVar):
            return (("fates",) if hint == Fate else ("vars",),)
        field = fields_of(event, Scope({}, self.rules.words, {})).get(name)
        if field and isinstance(field.among, Refers):
            return ((field.among.section,),)
        return ((names.WORDS, *field.among),) if field and field.among else ()

    def _operand(self, terms: list[_Term], wanted: Kinds) -> None:
        match terms:
            case [_Term("string", piece)]:
                self._literal(piece, wanted)
            case [_Term("group", _, inside)]:
                self._value(inside, wanted)
            case _:
                self._worked_out(terms, wanted)

    def _worked_out(self, terms: list[_Term], wanted: Kinds) -> None:
        if terms and wanted and wanted != _TEXT:
            for kind in (*wanted, *self._holds(terms)):
                self.mentions.computed.setdefault(kind, terms[0].piece.span)
        for at, term in enumerate(terms):
            before, after = terms[at - 1] if at else None, terms[at + 1 : at + 2]
            if term.sort == "string":
                self._literal(term.piece, ())
            elif term.sort == "group" and not (before and before.sort == "word"):
                self._value(term.inside, ())
            elif term.sort != "word":
                continue
            elif after and after[0].sort == "group":
                self._call(term, after[0], is_verb=False)
            elif before and before.bare == ".":
                self._word(term, ((names.FIELDS, self.event),))
            elif not (term.bare == "event" and after and after[0].bare == "."):
                own = ((names.WORDS, "true", "false", *["event"] * bool(self.event)),)
                kinds = (*names.VARIABLES, names.NAMES, *own, names.FUNCTIONS)
                self._word(term, kinds, wanted if len(terms) == 1 else ())

    def _word(self, term: _Term, kinds: Kinds, in_quotes: Kinds = ()) -> None:
        self.mentions.add(term.piece, kinds, self.path, "name", in_quotes=in_quotes)

    def _call(self, called: _Term, brackets: _Term, is_verb: bool) -> None:
        self._word(called, (names.VERBS if is_verb else names.FUNCTIONS,))
        word = (self.rules.words.verbs if is_verb else self.rules.words.functions).get(called.bare)
        wanted = {each.name: _marked(each.mark) for each in word.parameters} if word else {}
        in_order = list(wanted.values())
        if is_verb:
            wanted.setdefault("who", (*_CHARACTERS, (names.WORDS, "all")))
        for at, (_, argument) in enumerate(_split(brackets.inside, (",",))):
            if argument[1:] and argument[1].bare == "=":
                self._word(argument[0], ((names.PARAMETERS, *wanted),))
                self._value(argument[2:], wanted.get(argument[0].bare, ()))
            else:
                self._value(argument, in_order[at] if at < len(in_order) else ())

    def _literal(self, piece: Piece, wanted: Kinds) -> None:
        if wanted == _TEXT:
            self.text(piece)
        elif wanted == (names.CHOICES,):
            kind, at = names.CHOICES, 0
            for part in piece.text.split("."):
                self.mentions.add(piece.cut(at, at + len(part)), (kind,), self.path, "literal")
                kind, at = (*kind, composed(part)), at + len(part) + 1
        else:
            self.mentions.add(piece, wanted, self.path, "literal")


def _marked(mark: object) -> Kinds:
    if isinstance(mark, Refers):
        return ((mark.section,),)
    return _TEXT if mark == PROSE else (names.TAGS,) if mark == CASELESS else ()
