"""The names, functions and verbs that a script may use, declared as Python functions."""

import typing
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypeVar, overload

from engine.core.dice.notation import Dice
from engine.script.declarations import Declared, Measure

F = TypeVar("F", bound=Callable[..., Any])


class Refers(NamedTuple):
    """Marks a string as the id of something in one section of the adventure."""

    section: str
    noun: str
    # Whether it may also be one that only another adventure defines.
    is_open: bool = False


SceneId = Annotated[str, Refers("scenes", "scene")]
ItemId = Annotated[str, Refers("items", "item")]
ClueId = Annotated[str, Refers("clues", "clue")]
MonsterId = Annotated[str, Refers("monsters", "monster")]
CharacterId = Annotated[str, Refers("characters", "character")]
TableId = Annotated[str, Refers("tables", "table")]
MarkId = Annotated[str, Refers("marks", "mark")]
SecretId = Annotated[str, Refers("secrets", "secret")]
AnyMarkId = Annotated[str, Refers("marks", "mark", is_open=True)]
ChoiceId = Annotated[str, Refers("choices", "choice")]

# A skill or a tag: letter case does not matter.
CASELESS = "caseless"
Tag = Annotated[str, CASELESS]
# Text that may hold {expressions} and emphasis when it is written out in quotes.
PROSE = "prose"
Prose = Annotated[Any, PROSE]
# What a word reads if the deep check works it out for itself, as it does the party and the dice.
BUILT_IN = "(built in)"
# What a verb may give back: something that happens once, after it has been done to everyone named.
Sequel = Callable[[], None] | None


class Parameter(NamedTuple):
    name: str
    kind: type
    mark: object
    required: bool
    default: object


class Word:
    """One name, function or verb.

    Its function takes the game in play, then the acting character if it has a parameter called
    `member`, then the script's arguments. Its docstring is its entry in the reference.
    """

    def __init__(
        self,
        run: Callable[..., Any],
        *,
        rolls: bool = False,
        reads: Measure | str | None = None,
        may: Declared | None = None,
        then: Declared = (),
    ) -> None:
        # A trailing underscore lets a word share its spelling with something in Python.
        self.spelling = run.__name__.removesuffix("_")
        self.run = run
        self.rolls = rolls
        # What it declares to the deep check. None is undeclared.
        self.reads = reads
        self.may = may
        self.then = then
        self.doc = " ".join((run.__doc__ or "").split())
        self._names = run.__code__.co_varnames[1 : run.__code__.co_argcount]
        self.personal = self._names[:1] == ("member",)

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return typing.get_type_hints(self.run, include_extras=True)

    @property
    def kind(self) -> type:
        return typing.cast(type, self._hints["return"])

    @cached_property
    def parameters(self) -> list[Parameter]:
        defaults = dict(zip(self._names[::-1], (self.run.__defaults__ or ())[::-1], strict=False))
        parameters = []
        for name in self._names[self.personal :]:
            hint = self._hints[name]
            kind, mark = typing.get_args(hint) or (hint, None)
            if kind is Dice or mark == PROSE:
                kind, mark = str, mark or Dice
            parameters.append(Parameter(name, kind, mark, name not in defaults, defaults.get(name)))
        return parameters

    @property
    def signature(self) -> str:
        def written(parameter: Parameter) -> str:
            default = repr(parameter.default).lower()
            return parameter.name if parameter.required else f"{parameter.name}={default}"

        return f"{self.spelling}({', '.join(map(written, self.parameters))})"


class Vocabulary:
    def __init__(self, *others: "Vocabulary") -> None:
        """Start from other vocabularies. A later one's word wins."""
        self.names: dict[str, Word] = {k: v for other in others for k, v in other.names.items()}
        self.functions: dict[str, Word] = {k: v for o in others for k, v in o.functions.items()}
        self.verbs: dict[str, Word] = {k: v for other in others for k, v in other.verbs.items()}

    @overload
    def name(self, run: F, /) -> F: ...
    @overload
    def name(self, *, reads: Measure | str) -> Callable[[F], F]: ...
    def name(self, *run: Any, **declared: Any) -> Any:
        """`reads` is a measure of its own, or an expression that gives it from other words."""
        return _enter(self.names, run, declared)

    @overload
    def function(self, run: F, /) -> F: ...
    @overload
    def function(self, *, reads: Measure | str, rolls: bool = ...) -> Callable[[F], F]: ...
    def function(self, *run: Any, **declared: Any) -> Any:
        """One that `rolls` uses chance, and so is allowed only in `do`."""
        return _enter(self.functions, run, declared)

    @overload
    def verb(self, run: F, /) -> F: ...
    @overload
    def verb(self, *, may: Declared, then: Declared = ...) -> Callable[[F], F]: ...
    def verb(self, *run: Any, **declared: Any) -> Any:
        """`may` is what it does to each character named. `then` follows once, after them all,
        and can read `sequel`, which starts as false."""
        return _enter(self.verbs, run, declared)


def _enter(words: dict[str, Word], runs: tuple[F, ...], declared: dict[str, Any]) -> Any:
    def enter(run: F) -> F:
        word = Word(run, **declared)
        words[word.spelling] = word
        return run

    return enter(*runs) if runs else enter
