"""How the editor speaks of names.

A **kind** is a set of words, such as ("scenes",) or ("secrets", "host", "values"). A **name** is a
kind and one of its words, such as ("scenes", "hall").
"""

from typing import Any, NamedTuple

from engine.authoring.editor.scanning import Piece, Span
from engine.core.faults import KeyPath
from engine.core.text import composed

Kind = tuple[Any, ...]
Name = tuple[Any, ...]
Kinds = tuple[Kind, ...]

SCENES: Kind = ("scenes",)
CHOICES: Kind = ("choices",)
# Skills too. Each exists by being used.
TAGS: Kind = ("tags",)
NAMES, FUNCTIONS, VERBS = ("names",), ("functions",), ("verbs",)
# What an author can name in an expression without quotes.
VARIABLES = (("vars",), ("derived",), ("secrets",))
# These begin a kind that is made from a declaration, which follows: a table's classes, an event's
# name, a word, or the very words that may be written.
KEYS, FIELDS, PARAMETERS, WORDS = "(keys)", "(fields)", "(parameters)", "(words)"


def values_of(word: str) -> Kinds:
    return ("vars", word, "values"), ("secrets", word, "values")


class Mention(NamedTuple):
    span: Span
    word: str
    # What may stand here. It means the first of them that has the word.
    kinds: Kinds
    path: KeyPath
    # "key", "value", or else "name" or "literal" in a script.
    place: str
    is_quoted: bool
    # 2 where it is defined, and 1 where a longer key would do that, as [scenes.hall.check] would.
    defines: int = 0
    # For a word without quotes: the kinds that could stand here in quotes.
    in_quotes: Kinds = ()


class Mentions:
    """All that one file names."""

    def __init__(self) -> None:
        self.found: list[Mention] = []
        # The kinds whose words are also worked out in play, as in give(prize), with a place.
        self.computed: dict[Kind, Span] = {}

    def add(self, piece: Piece, kinds: Kinds, path: KeyPath, place: str, **more: Any) -> None:
        more.setdefault("is_quoted", place != "name")
        self.found.append(Mention(piece.span, composed(piece.text), kinds, path, place, **more))
