"""The names, functions and verbs that a script may use, declared as Python functions."""

import typing
from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, NamedTuple, TypeVar

from engine.core.dice.notation import Dice

F = TypeVar("F", bound=Callable[..., Any])


class Refers(NamedTuple):
    """Marks a string as the id of something in one section of the adventure."""

    section: str
    noun: str


SceneId = Annotated[str, Refers("scenes", "scene")]
ItemId = Annotated[str, Refers("items", "item")]
ClueId = Annotated[str, Refers("clues", "clue")]
MonsterId = Annotated[str, Refers("monsters", "monster")]
CharacterId = Annotated[str, Refers("characters", "character")]
TableId = Annotated[str, Refers("tables", "table")]
ChoiceId = Annotated[str, Refers("choices", "choice")]

# A skill or a tag: letter case does not matter.
CASELESS = "caseless"
Tag = Annotated[str, CASELESS]
# Text that may hold {expressions} and emphasis when it is written out in quotes.
PROSE = "prose"
Prose = Annotated[Any, PROSE]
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

    def __init__(self, spelling: str, run: Callable[..., Any], rolls: bool = False) -> None:
        self.spelling = spelling
        self.run = run
        self.rolls = rolls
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

    def name(self, run: F) -> F:
        return _enter(self.names, run)

    def function(self, run: F) -> F:
        return _enter(self.functions, run)

    def rolling_function(self, run: F) -> F:
        """A function that uses chance, and so is allowed only in `do`."""
        return _enter(self.functions, run, rolls=True)

    def verb(self, run: F) -> F:
        return _enter(self.verbs, run)


def _enter(words: dict[str, Word], run: F, rolls: bool = False) -> F:
    # A trailing underscore lets a word share its spelling with something in Python.
    spelling = run.__name__.removesuffix("_")
    words[spelling] = Word(spelling, run, rolls)
    return run
