"""What a script can see while it is compiled, and what compiling gives."""

import ast
import unicodedata
from collections.abc import Callable, Collection, Mapping
from itertools import chain
from typing import Any

from engine.core.faults import KeyPath, did_you_mean
from engine.core.state import Value
from engine.core.text import slug
from engine.script.vocabulary import Refers, Vocabulary

# Takes the game in play. Scripts need only its `state`.
Evaluate = Callable[[Any], Any]
KIND_NAMES = {int: "a number", bool: "true or false", str: "a string"}
_MOST_COMPARED = 1_000_000


class ScriptError(Exception):
    """A fault in a script, about the piece of source `near` if that is known."""

    def __init__(self, message: str, code: str = "expression", near: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.near = near


class Code:
    """A compiled expression or statement. Equal sources in one adventure share one."""

    __slots__ = ("errors", "kind", "mentions", "run", "sites", "source", "tree")
    run: Evaluate
    # None for a statement, or after a fault.
    kind: type | None
    tree: ast.AST

    def __init__(self, source: str) -> None:
        self.source = source
        self.errors: list[ScriptError] = []
        # Every place in the adventure where it is written.
        self.sites: list[KeyPath] = []
        # What it touches: ("var", "hour", ""), ("set", "hour", ""), ("name", "madness", ""),
        # ("function", "has", "key"), ("verb", "give", "key"). The last is a literal id or tag.
        self.mentions: list[tuple[str, str, str]] = []


class Scope:
    def __init__(
        self,
        variables: Mapping[str, Value],
        words: Vocabulary,
        ids: Mapping[str, Collection[str]],
        elsewhere: Callable[[str], str] = lambda word: "",
    ) -> None:
        self.variables = variables
        # Python's parser folds some letters together in identifiers.
        self.spellings = {unicodedata.normalize("NFKC", name): name for name in variables}
        self.words = words
        self.ids = ids
        # Says which other rules a word belongs to, if any.
        self.elsewhere = elsewhere
        self.compiled: dict[tuple[str, str], Code] = {}
        # How many terms have been compiled since the loader last counted them.
        self.new_terms = 0
        self._suggestions: dict[tuple[str, str], str] = {}
        self._compared = 0

    def unknown_id(self, refers: Refers, name: str) -> str:
        """Why `name` will not do, or nothing if it will."""
        # Choices have no ids until they are all read, so the loader checks those afterwards.
        if refers.section == "choices" or name in self.ids.get(refers.section, ()):
            return ""
        key = refers.section, name
        if key not in self._suggestions:
            self._suggestions[key] = self._cure(name, self.ids.get(refers.section, ()))
        return f"there is no {refers.noun} '{name}'{self._suggestions[key]}"

    def _cure(self, name: str, known: Collection[str]) -> str:
        parts = [part.strip() for part in name.split(",")]
        if len(parts) > 1 and all(part in known for part in parts):
            return f"; write a list, as in [{', '.join(map(repr, parts))}]"
        if worded := [word for word in slug(name).split("-") if word in known and " " in name]:
            return f"; use its id, not its name: did you mean '{worded[-1]}'?"
        if not known:
            return "; none is defined, so add it, or 'include' the file that has it"
        return self.did_you_mean(name, known)

    def did_you_mean(self, word: str, *known: Collection[str]) -> str:
        """Comparing is slow in a huge file, where nobody reads a hundred suggestions."""
        if self._compared > _MOST_COMPARED:
            return ""
        self._compared += min(len(word), 100) * sum(map(len, known))
        return did_you_mean(word, chain(*known))
