"""What a rule module supplies, and the rules of one adventure put together."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol

from attrs import Factory, define, frozen

from engine.adventure.freeplay_terms import SystemTerms, WoundTerms
from engine.adventure.schema.keys import Content, keys_of
from engine.adventure.skills import Skills
from engine.core.bus import Handlers, Wiring
from engine.core.events import Event
from engine.core.faults import KeyPath
from engine.core.state import Sheet
from engine.script.declarations import Declared
from engine.script.vocabulary import Vocabulary


@frozen(kw_only=True)
class Declarations:
    """What a module's handlers may do, in outline, for the deep check."""

    # By kind of event. As on the bus, a later module takes over a request, and facts add up.
    events: Mapping[type[Event], Declared] = Factory(dict)
    # The events that they send wherever the rules do, so that a story's reactions can be followed.
    sends: Sequence[type[Event]] = ()
    # The measures that are kept on a sheet of the last check.
    of_last_check: Sequence[str] = ()
    # Measures that only declarations read, which are no words of the adventure's.
    words: Vocabulary = Factory(Vocabulary)
    # What is known of a character from the builder.
    built: Declared = ()
    # While this holds, exploration pauses for an aftermath.
    pause: str = ""
    # False if a fight has no rounds, and only `FightActions` ends it.
    rounds: bool = True


@define(kw_only=True, eq=False)
class RuleModule:
    """A rule system, a wound module, or an extra that goes with any of them."""

    name: str
    title: str
    role: Literal["system", "wounds", "extra"]
    handlers: Sequence[Handlers] = ()
    words: Vocabulary = Factory(Vocabulary)
    # The keys that it adds to each kind of table, such as {Monster: MonsterStats}.
    keys: Mapping[type[Content], type[Content]] = Factory(dict)
    sheets: Sequence[type[Sheet]] = ()
    # The events that a story's triggers can react to.
    events: Sequence[type[Event]] = ()
    # Those of them that stop when a wound module takes over, and the story's that never come.
    body_events: Sequence[type[Event]] = ()
    lacks_events: Sequence[type[Event]] = ()
    # The ways to be out, each with the text of its built-in ending.
    fates: Mapping[str, str] = Factory(dict)
    # The first is the default.
    difficulties: Mapping[str, str] = Factory(dict)
    # The system's usual skills, each with the other names that people have for it.
    skills: Skills = Factory(dict)
    # Where authors name skills freely, so that a guest's may need matching. One gives a Character's
    # skills with their levels, and the other each skill in an Adventure with where it is written.
    skills_of: Callable[[Any], Mapping[str, int]] = lambda character: {}
    skills_in: Callable[[Any], Iterable[tuple[str, KeyPath]]] = lambda adventure: ()
    # Whether a system hurts the body through requests that a wound module can take over.
    takes_wound_module: bool = False
    # What `rules TOPIC` says.
    topics: Mapping[str, str] = Factory(dict)
    # TOML that every adventure gets, and TOML that it gets with `library = true`.
    built_in: Path | None = None
    library: Path | None = None
    # Its lines for the adventure that `new` writes.
    starter: Path | None = None
    # "package.module:NAME" of its functions for `odds`. It is a name so that play never imports it.
    odds: str = ""
    freeplay: SystemTerms | WoundTerms | None = None
    # Given the whole Adventure, library and all, to report faults through its reader.
    vet: Callable[[Any], None] | None = None
    # Without this, a deep check is incomplete.
    declares: Declarations | None = None


class Rulebook:
    def __init__(self, modules: Sequence[RuleModule]) -> None:
        """The story's own module comes first. A later module wins over an earlier one."""
        self.modules = modules
        self.names = [module.name for module in modules[1:]]
        self.wiring = Wiring(handlers for module in modules for handlers in module.handlers)
        self.words = Vocabulary(*(module.words for module in modules))
        self.sheets = {sheet.key: sheet for module in modules for sheet in module.sheets}
        never = {kind for module in modules for kind in module.lacks_events}
        if any(module.role == "wounds" for module in modules):
            never.update(kind for module in modules for kind in module.body_events)
        heard = (kind for module in modules for kind in module.events if kind not in never)
        self.events = {kind.spelling(): kind for kind in heard}
        self.fates = {k: v for module in modules for k, v in module.fates.items()}
        self.topics = {k: v for module in modules for k, v in module.topics.items()}
        self.difficulties = {k: v for module in modules for k, v in module.difficulties.items()}
        self.skills = {k: v for module in modules for k, v in module.skills.items()}
        self.parts: dict[type, list[type[Content]]] = {}
        for module in modules:
            for table, part in module.keys.items():
                self.parts.setdefault(table, []).append(part)

    @property
    def title(self) -> str:
        return " with ".join(module.title for module in self.modules[1:])


class BadRules(Exception):
    """The rules named do not exist, or do not go together."""


class Catalogue(Protocol):
    """Finds rule modules. The loader is handed one, so that it names no rule system."""

    def rulebook(self, names: Sequence[str]) -> Rulebook: ...

    def modules(self) -> Sequence[RuleModule]: ...


def foreign_key(catalogue: Catalogue, table: type, name: str) -> str:
    """The end of a message about a key that only other rules have."""
    modules = [
        module
        for module in catalogue.modules()
        if any(table is kind and name in keys_of(part) for kind, part in module.keys.items())
    ]
    return _belongs_to(modules)


def foreign_word(catalogue: Catalogue, rules: Rulebook, name: str) -> str:
    def has(words: Vocabulary) -> bool:
        return name in words.names or name in words.functions or name in words.verbs

    others = [module for module in catalogue.modules() if has(module.words)]
    return "" if has(rules.words) else _belongs_to(others)


def foreign_event(catalogue: Catalogue, rules: Rulebook, name: str) -> str:
    def has(module: RuleModule) -> bool:
        return any(kind.spelling() == name for kind in module.events)

    others = list(filter(has, catalogue.modules()))
    return "" if any(map(has, rules.modules)) else _belongs_to(others)


def _belongs_to(modules: Sequence[RuleModule]) -> str:
    names = " or ".join(f"'{module.name}'" for module in modules)
    return names and f"; it belongs to the {names} rules, which this adventure does not use"
