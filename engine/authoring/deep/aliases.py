"""A character of the player's own can have any name and id. These are the ones worth trying."""

import ast
from collections.abc import Iterable

from engine.adventure.model import Adventure
from engine.core.text import slug
from engine.script.scope import Code

# ("word", "name"), ("var", "leader") or ("text", "Zed").
Term = tuple[str, str]
# Stands with whatever is handed to a function or a verb.
_ARGUMENT = ("argument", "")
# A name that two of the player's own characters share, and that the story never mentions.
NAMESAKE = "(namesake)"


class Aliases:
    def __init__(self, adventure: Adventure, codes: Iterable[Code]) -> None:
        self._adventure = adventure
        # Strings that are compared with each other, or set to each other.
        self._groups: list[set[Term]] = []
        for node in (node for code in codes for node in ast.walk(code.tree)):
            if isinstance(node, ast.Compare | ast.Assign):
                self._groups.append(self._terms(ast.iter_child_nodes(node)))
            elif isinstance(node, ast.Call):
                given = [*node.args, *(keyword.value for keyword in node.keywords)]
                self._groups += [{_ARGUMENT, *self._terms([each])} for each in given]
        names, ids = self._likened_to("name"), self._likened_to("actor")
        characters = adventure.book.characters
        # The other values that `name` and `actor` may have, and whether that is too few.
        self.of: dict[str, list[str]] = {"name": [], "actor": []}
        self.fall_short = False
        if not adventure.about.party:
            self.of["name"] = [name for name in _of_kind("text", names) if name.strip()]
            if _of_kind("var", names):
                self.of["name"] += [NAMESAKE, *(one.name for one in characters.values())]
            texts = _of_kind("text", ids)
            free = [who for who in texts if who and who == slug(who) and who not in characters]
            # An id that is handed on has to be the one that the search knows them by.
            self.of["actor"] = [] if _ARGUMENT in ids else free
            self.fall_short = bool(_of_kind("word", names | ids)) or self.of["actor"] != free
        # Whether the story could tell apart two characters whom it never names.
        self.tell_all_apart = any(self.of.values()) or bool(_of_kind("var", names | ids))

    def _terms(self, nodes: Iterable[ast.AST]) -> set[Term]:
        found: set[Term] = set()
        for node in nodes:
            match node:
                case ast.Constant(str(text)):
                    found.add(("text", text))
                case ast.Name(name) if var := self._adventure.reader.scope.spellings.get(name):
                    if type(first := self._adventure.vars[var]) is str:
                        found |= {("var", var), ("text", first)}
                case ast.Name(word) | ast.Call(ast.Name(word)):
                    found.add(("word", word))
                case ast.IfExp(_, body, otherwise):
                    found |= self._terms([body, otherwise])
        return found

    def _likened_to(self, word: str) -> set[Term]:
        """All that it is compared with or set to, at any remove."""
        found, waiting = {("word", word)}, [("word", word)]
        for term in waiting:
            for group in self._groups:
                if term in group:
                    waiting += [other for other in group - found if other[0] in ("var", "word")]
                    found |= group
        return found - {("word", word)}


def _of_kind(kind: str, terms: set[Term]) -> list[str]:
    return sorted(value for each, value in terms if each == kind)
