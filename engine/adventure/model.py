"""A whole adventure, ready to play."""

import keyword
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, TypeVar

from engine.adventure.claims import Claim, Playthrough
from engine.adventure.entities import Character, Clue, Item, Mark, Monster
from engine.adventure.moves import Move
from engine.adventure.passages import Passage
from engine.adventure.reactions import AnyTrigger
from engine.adventure.rulebook import Rulebook
from engine.adventure.schema.keys import Content, Form, content, key
from engine.adventure.schema.meanings import FateId
from engine.adventure.schema.reader import Reader
from engine.adventure.secrets import Secret
from engine.adventure.source.files import Sources
from engine.adventure.stats import Derived, Var
from engine.adventure.steps import RETURN, Choice, Exit, Scene, Step, Trigger, bad_id
from engine.adventure.tables import Table
from engine.core import limits
from engine.core.events import Event
from engine.core.faults import Fault, KeyPath, Problem, StoryFault
from engine.core.graphs import reached
from engine.core.state import Value
from engine.core.text import is_id
from engine.script.scope import Code
from engine.script.vocabulary import CharacterId, Refers, SceneId

C = TypeVar("C", bound=Content)
FORMAT = 1
# Stands for a scene, for the steps that belong to none: triggers, items, monsters and cards.
ANYWHERE = "(anywhere)"
_TEXTS = ("text", "prompt", "description", "tell")


def _id(reader: Reader, value: object, path: KeyPath) -> Any:
    if not is_id(str(value)):
        reader.fault(path, bad_id(str(value)), "bad-id", at_key=True)
    elif path[0] == "characters" and value == "all":
        reader.fault(path, "'all' means the whole party, so it cannot be an id", at_key=True)
    return sys.intern(str(value))


def _var_name(reader: Reader, value: object, path: KeyPath) -> Any:
    name = str(value)
    if keyword.iskeyword(name) or name in ("true", "false"):
        reader.fault(path, f"'{name}' is a reserved word; rename the var", "bad-id", at_key=True)
    elif not name.isidentifier():
        cure = "use letters, digits and '_', and start with a letter"
        reader.fault(path, f"'{name}' cannot name a var; {cure}", "bad-id", at_key=True)
    return name


Id = Annotated[str, Form("id", _id)]
VarName = Annotated[str, Form("identifier", _var_name)]


@content
class About(Content):
    """What the adventure is, and how it starts."""

    title: str = key("The adventure's name.")
    rules: tuple[str, ...] = key(
        "A rule system, or a list of a system and a wound module.",
        prose=False,
        like=Refers("rules", "rule module"),
    )
    start: SceneId = key("The first scene.")
    party: tuple[CharacterId, ...] = key("Who plays. Left out, the player picks.", default=())
    party_size: int = key("How many the player picks.", default=1, low=1, high=limits.PARTY)
    id: Id = key("Identifies the adventure, even if its title changes.", default="")
    author: str = key("Who wrote it.", default="")
    blurb: str = key("A few sentences for the menu.", default="")
    warnings: tuple[str, ...] = key("Content warnings, shown before the game.", default=())
    minutes: int = key("About how long a game takes.", default=0, low=1)
    difficulty: str = key(
        "The default difficulty, where the rules have any.",
        default="",
        prose=False,
        like=Refers("difficulties", "difficulty"),
    )
    include: tuple[str, ...] = key(
        "Other files in this folder. A `*` stands for any name.", default=(), prose=False
    )
    library: bool = key("Use the monsters and gear bundled with the rules.", default=False)
    outside_gear: bool = key(
        "If false, players' own characters leave their gear behind.", default=True
    )
    fates: dict[str, SceneId] = key(
        "The scene to play when the party meets a fate.", default={}, like=dict[FateId, SceneId]
    )

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if len(self.party) > limits.PARTY:
            message = f"a party is limited to {limits.PARTY} characters"
            reader.fault((*self.path, "party"), message, "limit")
        elif len(set(self.party)) < len(self.party):
            reader.fault((*self.path, "party"), "the party names someone twice", "duplicate")
        elif self.party and "party_size" in written and self.party_size != len(self.party):
            message = "'party_size' is for a party that the player picks; leave it or 'party' out"
            reader.fault((*self.path, "party_size"), message, "conflict", at_key=True)


@content
class Book(Content):
    """The keys and headings that stand by themselves in an adventure's files."""

    format: int = key("The version of this format. It is 1.", low=1)
    about: About = key("What the adventure is, and how it starts.", spelt="adventure")
    vars: dict[VarName, Var] = key("What the story remembers, with first values.", default={})
    derived: dict[VarName, Derived] = key(
        "Short names for expressions that you use often.", default={}
    )
    secrets: dict[VarName, Secret] = key(
        "Questions whose answers change from game to game.", default={}
    )
    characters: dict[Id, Character] = key("Who can be in the party.", default={})
    items: dict[Id, Item] = key("What can be carried.", default={})
    monsters: dict[Id, Monster] = key("What can be fought.", default={})
    clues: dict[Id, Clue] = key("What can be discovered.", default={})
    marks: dict[Id, Mark] = key("What a character can be left with for good.", default={})
    tables: dict[Id, Table] = key("Random tables.", default={})
    triggers: dict[Id, AnyTrigger] = key("Steps that can interrupt any scene.", default={})
    scenes: dict[Id, Scene] = key("The places and moments of the story.", default={})
    tests: dict[Id, Playthrough] = key("Games that `check` plays.", default={})
    claims: dict[Id, Claim] = key("What `check --deep` proves of every game.", default={})

    def vet(self, written: dict[str, Any], reader: Reader) -> None:
        if len(self.triggers) > limits.TRIGGERS:
            message = f"an adventure is limited to {limits.TRIGGERS} triggers"
            reader.fault(("triggers",), message, "limit", at_key=True)
        if len(self.secrets or ()) > limits.SECRETS:
            message = f"an adventure is limited to {limits.SECRETS} secrets"
            reader.fault(("secrets",), message, "limit", at_key=True)


class Adventure:
    def __init__(self, book: Book, rules: Rulebook, sources: Sources, reader: Reader) -> None:
        self.book = book
        self.about = book.about
        self.scenes = book.scenes
        self.vars: dict[str, Value] = {name: stat.start for name, stat in book.vars.items()}
        # Those that strike before a question, and those that react, by the kind of event.
        self.triggers = {name: each for name, each in book.triggers.items() if not each.on}
        self.reactions: dict[type[Event], dict[str, Trigger]] = {}
        for name, each in book.triggers.items():
            if kind := rules.events.get(each.on):
                self.reactions.setdefault(kind, {})[name] = each
        self.rules = rules
        self.sources = sources
        self.reader = reader
        # The gear that the player's own characters brought, and the adventure without it.
        self.gear: dict[str, dict[str, dict[str, Any]]] = {}
        self.bare = self
        # In free play, the definition of an item or a monster that a player has made up.
        self.improvised: Callable[[str, str], dict[str, Any] | None] = lambda section, id: None

    @property
    def title(self) -> str:
        return self.about.title

    @property
    def party_size(self) -> int:
        """How many start the game, whether the party is fixed or picked."""
        return len(self.about.party) or self.about.party_size

    @property
    def warnings(self) -> list[Fault]:
        """What was odd about the files, short of a fault."""
        return self.sources.warnings

    @property
    def codes(self) -> list[Code]:
        """Every expression and statement that the author wrote."""
        return [code for code in self.reader.scope.compiled.values() if code.sites]

    def uses(self, word: str) -> bool:
        """Whether the author wrote the name, function or verb anywhere."""
        return word in self._words

    @cached_property
    def _words(self) -> set[str]:
        roles = ("name", "function", "verb")
        return {word for code in self.codes for role, word, _ in code.mentions if role in roles}

    def arguments_of(self, function: str) -> Iterator[tuple[str, KeyPath]]:
        """Each id or tag that is given to the function in quotes, with where it is written."""
        for code in self.codes:
            for role, word, argument in code.mentions:
                if (role, word) == ("function", function) and argument:
                    yield from ((argument, site) for site in code.sites)

    def every(self, kind: type[C]) -> Iterator[C]:
        """Every table of one kind, such as Step or Check, wherever it is written."""
        return self.reader.every(kind)

    @cached_property
    def choices(self) -> dict[str, Choice]:
        """Every choice by its full id, each before its inner ones."""
        return {choice.full_id: choice for choice in self.every(Choice)}

    @cached_property
    def moves(self) -> dict[str, Move]:
        """Every move, as "monsters.MONSTER.MOVE", which starts the full ids of its counters."""
        return {f"monsters.{move.path[1]}.{move.id}": move for move in self.every(Move)}

    @cached_property
    def _ids_at(self) -> dict[KeyPath, str]:
        """The id of each step that is written in a list."""
        steps: list[Choice | Move] = [*self.every(Choice), *self.every(Move)]
        return {step.path: step.id for step in steps}

    @cached_property
    def guessed(self) -> frozenset[str]:
        """The secrets that some `guess` names."""
        return frozenset(secret for step in self.every(Step) for secret in step.guess or ())

    @cached_property
    def usable_items(self) -> dict[str, Item]:
        return {name: item for name, item in self.book.items.items() if item.use}

    @cached_property
    def exits(self) -> dict[str, list[Exit]]:
        """The exits of all the steps in each scene. Those of other steps are under ANYWHERE."""
        found: dict[str, list[Exit]] = {name: [] for name in (*self.scenes, ANYWHERE)}
        for step in self.every(Step):
            owner = str(step.path[1]) if step.path[0] == "scenes" else ANYWHERE
            found.setdefault(owner, []).extend(step.exits())
        return found

    def _entrances(self, counts: Callable[[Exit], bool]) -> dict[str, list[str]]:
        entrances: dict[str, list[str]] = {}
        for name, ways in self.exits.items():
            for way in filter(counts, ways):
                entrances.setdefault(way.to, []).append(name)
        return entrances

    @cached_property
    def can_return(self) -> frozenset[str]:
        """The scenes from which gotos can lead to a `return`. A goto to any other closes the calls.

        A trigger, an item or a card can run anywhere, so its way back counts for all but endings.
        """
        entrances = self._entrances(lambda way: not way.is_call)
        entrances[ANYWHERE] = [name for name, scene in self.scenes.items() if not scene.ending]
        return frozenset(reached([RETURN], entrances) - {RETURN, ANYWHERE})

    def keeps_calls_open(self, way: Exit) -> bool:
        return way.is_call or way.to in self.can_return

    def starts_a_fight(self, way: Exit) -> bool:
        """Whether it can lead to an encounter while a call is still open."""
        return self.keeps_calls_open(way) and way.to in self._before_a_fight

    @cached_property
    def _before_a_fight(self) -> set[str]:
        fights = (name for name, scene in self.scenes.items() if scene.encounter)
        return reached(fights, self._entrances(self.keeps_calls_open))

    def address(self, table: Content) -> str:
        """A name for a step that survives edits: it has its choices' ids, not their positions."""
        return self._address(table.path)

    def _address(self, path: KeyPath) -> str:
        return ".".join(self._ids_at.get(path[: at + 1], str(part)) for at, part in enumerate(path))

    @cached_property
    def varying(self) -> dict[Passage, str]:
        """A name for each passage that varies: the text that it is in, and its number there."""
        names, counts = {}, Counter[KeyPath]()
        for passage in (each for each in self.every(Passage) if each.variants):
            path = passage.path
            text = path[: next(at for at in range(3, len(path) + 1) if path[at - 1] in _TEXTS)]
            counts[text] += 1
            names[passage] = f"{self._address(text)}.{counts[text]}"
        return names

    @cached_property
    def steps(self) -> dict[str, Step]:
        """Every step, by its address."""
        return {self.address(step): step for step in self.every(Step)}

    def located(self, fault: StoryFault, scene: str) -> Fault:
        """Where a fault in play is written, preferring the scene in which it happened."""
        here = ("scenes", scene) if scene else ("adventure",)
        nearest = sorted(fault.sites, key=lambda site: (site[:2] != here, site[0] == "scenes"))
        path = nearest[0] if nearest else here
        return self.sources.locate(Problem(path, str(fault), fault.code, at_key=not nearest))
