"""The small adventure that free play runs on. A save holds it, with the player's own files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from engine.adventure.model import FORMAT, Adventure
from engine.adventure.rulebook import Rulebook
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault
from engine.core.files import read_text
from engine.core.text import harmless
from engine.kit import SystemTerms
from engine.rules.catalogue import CATALOGUE, DEFAULT_RULES
from engine.session.shelf import load_texts
from engine.solo.freeplay import RULES
from engine.solo.freeplay.board import FIGHT, STORY, TITLE
from engine.solo.freeplay.moves import system_for
from engine.solo.freeplay.narration import ENDINGS

_MAIN = "(free play)"


def pairings() -> Iterator[list[str]]:
    """The names of each set of rules that free play can use."""
    modules = CATALOGUE.modules()
    wounds = [module.name for module in modules if module.role == "wounds"]
    systems = [module for module in modules if isinstance(module.freeplay, SystemTerms)]
    systems.sort(key=lambda system: (system.name != DEFAULT_RULES, not system.takes_wound_module))
    for system in systems:
        yield [system.name]
        yield from ([system.name, name] for name in wounds if system.takes_wound_module)


def read_own(paths: Sequence[str], warnings: list[Fault]) -> dict[str, str]:
    """The player's files of monsters, which may have items, characters and tables too."""
    texts = {harmless(path): read_text(Path(path), warnings) for path in paths}
    for name, text in texts.items():
        if {"adventure", "scenes", "triggers"} & parse_toml(text, name).keys():
            message = "this is an adventure; copy its [monsters.ID] tables to a file of their own"
            raise FileFault(Fault(message, name))
    return texts


def free_adventure(rules: Rulebook, own: dict[str, str], party_size: int = 1) -> Adventure:
    """`own` has the text of the player's files, by name. Raises FileFault or WrongCall."""
    system = system_for(rules)
    back = {"goto": STORY}
    scenes: dict[str, Any] = {
        # The menu takes the place of this choice, except for a playtest.
        STORY: {
            "title": f"{{{TITLE}}}",
            "choices": [{"id": "end", "label": "End the story", "goto": "free-survival"}],
            **system.scene,
        },
        FIGHT: {
            "title": f"{{{TITLE}}}",
            "encounter": {"monsters": [system.monster], **dict.fromkeys(system.outcomes, back)},
        },
        **{f"free-{kind}": {"title": title, "ending": kind} for kind, title in ENDINGS.items()},
    }
    document = {
        "format": FORMAT,
        "adventure": {
            "id": "free-play",
            "title": "Free play",
            "rules": list(dict.fromkeys([*rules.names, RULES.name])),
            "start": STORY,
            "party_size": party_size,
            "library": True,
        },
        "vars": {TITLE: "The beginning"},
        "characters": _ready_made(system.characters, own),
        "scenes": scenes,
    }
    return load_texts({_MAIN: tomli_w.dumps(document), **own})


def is_free_play(adventure: Adventure) -> bool:
    """If so, the player is its author, and none of its tables is a secret."""
    return adventure.sources.main == _MAIN


def _ready_made(path: Path, own: dict[str, str]) -> dict[str, Any]:
    """The player's own ids win, as they do over a library's."""
    characters = parse_toml(read_text(path, []), str(path))["characters"]
    theirs = [parse_toml(text, name).get("characters") for name, text in own.items()]
    taken = {who for table in theirs if isinstance(table, dict) for who in table}
    return {who: table for who, table in characters.items() if who not in taken}
