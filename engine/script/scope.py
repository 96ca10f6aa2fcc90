"""What a script can see while it is compiled, and what compiling gives."""

import ast
import unicodedata
from collections.abc import Callable, Collection, Mapping
from itertools import chain
from typing import Any, NamedTuple

from engine.core.faults import KeyPath, did_you_mean
from engine.core.state import Value
from engine.core.text import is_id, listed, slug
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

    __slots__ = ("errors", "kind", "mentions", "run", "sites", "source", "tree", "written_out")
    run: Evaluate
    # None for a statement, or after a fault.
    kind: type | None
    tree: ast.AST

    def __init__(self, source: str) -> None:
        self.source = source
        self.errors: list[ScriptError] = []
        # How many nodes its derived names have added to its tree.
        self.written_out = 0
        # Every place in the adventure where it is written.
        self.sites: list[KeyPath] = []
        # What it touches: ("var", "hour", ""), ("set", "hour", ""), ("name", "madness", ""),
        # ("function", "has", "key"), ("verb", "give", "key"). The last is a literal id or tag.
        # There are also ("derived", "dark", ""), and ("event", "dice", "amulet") in that trigger.
        # A secret that is read by its name is ("secret", "host", "").
        self.mentions: list[tuple[str, str, str]] = []

    @property
    def may_divide(self) -> bool:
        """Whether it could stop a game by dividing by zero."""
        return ("divides", "", "") in self.mentions


class Field(NamedTuple):
    """What a script knows of a value before play."""

    # None if it depends on something that the script has not said.
    kind: type | None
    # All that a string can be: some words, or the ids of a section. Otherwise it is anything.
    among: Collection[str] | Refers = ()


class Hearing(NamedTuple):
    """The reaction that is being compiled, and what `event` holds in it."""

    trigger: str
    event: str
    # None if there is no such event, which is reported where it is named.
    fields: Mapping[str, Field] | None


class Scope:
    # The vars that are more than a value, each with all the strings that it can hold, if listed.
    stats: Mapping[str, Collection[str]] = {}
    # Those that the player is shown.
    shown: Collection[str] = ()
    # The source of each derived name, and the names that are being written out.
    derived: Mapping[str, str] = {}
    deriving: tuple[str, ...] = ()
    # The kinds of event that a story can react to, by name.
    events: Mapping[str, type] = {}
    # Says which other rules an event belongs to, if any.
    event_elsewhere: Callable[[str], str] | None = None
    fates: Collection[str] = ()
    hearing: Hearing | None = None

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
        # The values of each secret, and its name as the parser spells it.
        self.secrets: dict[str, Collection[str]] = {}
        self.secret_spellings: dict[str, str] = {}
        self.words = words
        self.ids = ids
        # Says which other rules a word belongs to, if any.
        self.elsewhere = elsewhere
        self.compiled: dict[tuple[str, str], Code] = {}
        # How many terms have been compiled since the loader last counted them.
        self.new_terms = 0
        self._suggestions: dict[tuple[str, str], str] = {}
        self._compared = 0

    def add_secret(self, name: str, values: Collection[str]) -> None:
        self.secrets[name] = values
        self.secret_spellings[unicodedata.normalize("NFKC", name)] = name

    def key(self, role: str, source: str) -> tuple[str, str]:
        """What a source is compiled under. `event` means something else in each reaction."""
        is_own = self.hearing and "event" in source
        return f"{role} in {self.hearing.trigger}" if self.hearing and is_own else role, source

    def stray(self, value: str, among: Collection[str] | Refers, subject: str) -> str:
        """Why the subject can never be this string, or nothing if it can."""
        if isinstance(among, Refers):
            return self.unknown_id(among, value)
        if not among or value in among:
            return ""
        hint = self.did_you_mean(value, among) or f"; it can be {listed(map(repr, among), 'or')}"
        return f"'{value}' is not one of the values of `{subject}`{hint}"

    def unknown_id(self, refers: Refers, name: str) -> str:
        """Why `name` will not do, or nothing if it will."""
        # Choices have no ids until they are all read, so the loader checks those afterwards.
        if refers.section == "choices" or name in self.ids.get(refers.section, ()):
            return ""
        if refers.is_open and is_id(name):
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
