"""What a piece of the rules could do to the story, read from the names that its code uses.

The search never runs the rules, since their dice have too many outcomes. It follows their calls,
requests and events instead, and supposes that whatever could happen sometimes does. So a rule
system need declare nothing.
"""

import dis
from collections.abc import Iterable, Iterator
from functools import cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from attrs import frozen

from engine.adventure.rulebook import Rulebook

_RUNS_STEPS = {"run_step", "run_script", "tell", "decide", "perform", "wound_foe"}
# What the search cannot guess at: the names that do it, and the kind of thing that they change.
_MEDDLING = {
    "vars": "var",
    "clues": "clue",
    "visits": "visits",
    "chosen": "chosen",
    "give_item": "item",
    **dict.fromkeys(("travel", "divert", "begin_fight", "end_in_scene"), "scene"),
    **dict.fromkeys(("muster", "admit", "dismiss"), "party"),
}


@frozen
class Reach:
    names: frozenset[str] = frozenset()
    # For each function that takes items from the party, the names that it uses.
    takers: tuple[frozenset[str], ...] = ()

    @property
    def harms(self) -> bool:
        return not self.names.isdisjoint(("take_out", "end_by_fate"))

    @property
    def revives(self) -> bool:
        return "bring_round" in self.names

    @property
    def retreats(self) -> bool:
        return "Diverted" in self.names and "previous" in self.names

    @property
    def pauses(self) -> bool:
        return "aftermath_due" in self.names

    @property
    def meddling(self) -> set[str]:
        found = {kind for name, kind in _MEDDLING.items() if name in self.names}
        return found | {"scene"} if "Diverted" in self.names and not self.retreats else found

    def __or__(self, other: "Reach") -> "Reach":
        return Reach(self.names | other.names, self.takers + other.takers)

    def runs(self, field: str) -> bool:
        """Whether it could run the steps that authors write under this key."""
        finds = field in self.names or ("getattr" in self.names and repr(field) in self.names)
        return finds and not self.names.isdisjoint(_RUNS_STEPS)


class RuleReader:
    def __init__(self, rules: Rulebook, dormant: Iterable[object]) -> None:
        self._dormant = {id(handler): handler for handler in dormant}
        self._wiring = rules.wiring
        self._packages = {package.partition(".")[0] for package in packages_of(rules)} - {"engine"}

    def reach(self, roots: Iterable[object]) -> Reach:
        """`roots` are functions, and kinds of event."""
        names: set[str] = set()
        takers = []
        waiting, seen = list(roots), dict(self._dormant)
        while waiting:
            thing = waiting.pop()
            if id(thing) in seen:
                continue
            seen[id(thing)] = thing
            if isinstance(thing, FunctionType) and self._is_rules(thing.__module__):
                used = frozenset(_names_in(thing.__code__))
                names |= used
                if "take_item" in used:
                    takers.append(used | {thing.__name__})
                waiting += [*self._named_by(thing, used), thing.__code__]
            elif isinstance(thing, str):
                # Quoted, since it is a name only if it is handed to getattr().
                names.add(repr(thing))
            elif isinstance(thing, FunctionType):
                # It may have been imported under another name.
                names.add(thing.__name__)
                if thing.__module__ == "engine.story.words":
                    names.update(_names_in(thing.__code__))
            else:
                waiting += self._within(thing)
        return Reach(frozenset(names), tuple(takers))

    def _is_rules(self, module: str | None) -> bool:
        name = module or ""
        return name.startswith("engine.rules.") or name.partition(".")[0] in self._packages

    def _named_by(self, function: FunctionType, used: frozenset[str]) -> Iterator[object]:
        found = [function.__globals__.get(name) for name in _globals_in(function.__code__)]
        found += [cell.cell_contents for cell in function.__closure__ or ()]
        found += function.__defaults__ or ()
        for thing in found:
            if isinstance(thing, ModuleType):
                yield from (vars(thing)[name] for name in used if name in vars(thing))
            else:
                yield thing

    def _within(self, thing: Any) -> Iterable[object]:
        if isinstance(thing, type):
            handlers = [self._wiring.resolvers.get(thing), *self._wiring.listeners.get(thing, ())]
            own = [kind for kind in thing.__mro__ if self._is_rules(kind.__module__)]
            return [*handlers, *(member for kind in own for member in vars(kind).values())]
        if isinstance(thing, CodeType):
            return thing.co_consts
        if isinstance(thing, dict):
            return [*thing, *thing.values()]
        if isinstance(thing, list | tuple):
            return thing
        if isinstance(thing, partial):
            return [thing.func, *thing.args]
        wrapped = [getattr(thing, n, None) for n in ("__wrapped__", "__func__", "fget", "func")]
        return [*filter(callable, wrapped), type(thing)]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


@cache
def _globals_in(code: CodeType) -> frozenset[str]:
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    inner = (_globals_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(own).union(*inner)


def packages_of(rules: Rulebook) -> list[str]:
    """The packages that hold the rule modules' code. A later one wins over an earlier one."""
    functions: list[Any] = []
    for module in rules.modules[1:]:
        for handlers in module.handlers:
            functions += [*handlers.resolvers.values(), *(h for _, h in handlers.listeners)]
        for words in (module.words.names, module.words.functions, module.words.verbs):
            functions += [word.run for word in words.values()]
    modules = (getattr(function, "__module__", None) or "" for function in functions)
    return list(dict.fromkeys(name.rpartition(".")[0] or name for name in modules if name))
