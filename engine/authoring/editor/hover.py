"""What to say of the thing under the pointer: a word's reference, or a check's odds."""

import re
from collections.abc import Iterator
from copy import copy

from engine.adventure.entities import Character
from engine.adventure.model import Adventure
from engine.adventure.steps import Step
from engine.authoring.check.targets import Asked, unplayed
from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.glossary import glossary, noun
from engine.authoring.editor.index import Index
from engine.authoring.editor.names import KEYS, TAGS, Name
from engine.authoring.editor.scanning import Span
from engine.core.faults import KeyPath, StoryFault
from engine.core.questions import Odds
from engine.core.text import capital, harmless, one_line, percent
from engine.story.party import muster
from engine.story.steps.outcomes import odds_for

_MOST_LINES, _MOST_CHARACTERS = 12, 20
# A secret, or a score that is rolled, can differ from one game to the next.
_GAMES = 8
# A fault in these cannot change a roll, unless it is in the check itself.
_NO_BEARING = ("adventure", "scenes", "triggers", "clues", "tables", "tests", "claims")


def hover(index: Index, file: Buffer, offset: int) -> tuple[Span, str] | None:
    """Markdown, in which the author's words stay words."""
    mention = index.at(file, offset)
    name = index.meaning(mention) if mention else None
    parts = list(_reference(index, name)) if name else []
    span = mention.span if mention and name else (offset, offset)
    if not name or name[0] in (KEYS, *TAGS) or (mention and mention.place == "value"):
        parts += _odds(index, file, offset)
    return (span, "\n\n".join(parts)) if parts else None


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&~|#])", r"\\\1", one_line(text))


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{harmless(text)}\n{fence}"


def _reference(index: Index, name: Name) -> Iterator[str]:
    kind, word = name[:-1], name[-1]
    if gloss := glossary(kind, index.draft.rules).get(word):
        if gloss.meaning:
            yield _fenced(gloss.usage)
            yield re.sub(r"([<>*])", r"\\\1", gloss.meaning)
    elif kind != TAGS and (site := index.definition(name)):
        file, mention = site
        path = mention.path if mention.place == "key" else mention.path[:-1]
        first = file.line_of(mention.span[0])
        last = file.line_of(file.scan.extents.get(path, mention.span)[1])
        lines = [file.line(at)[1][:200] for at in range(first, min(last + 1, first + _MOST_LINES))]
        more = ["..."] * (last >= first + _MOST_LINES)
        yield _escaped(f"{capital(noun(kind))}, at {file.path.name}:{first + 1}")
        yield _fenced("\n".join([*lines, *more]), "toml")


def _odds(index: Index, file: Buffer, offset: int) -> Iterator[str]:
    extents = file.scan.extents.items()
    paths = [p for p, (start, end) in extents if p[-1] == "check" and start <= offset <= end]
    if not paths or not (model := index.draft.model):
        return
    step = next((x for x in model.every(Step) if x.check and x.check.path in paths), None)
    if not step or not step.check:
        return
    if any(_bears_on(problem.path, step.check.path) for problem in model.reader.problems):
        yield "The odds will be shown once the faults are mended."
        return
    characters = model.book.characters
    who = step.check.who
    cast = [characters[who]] if who else list(characters.values())
    if cast:
        yield "The chance to pass, as things stand when the game starts:"
        rows = (f"- {_escaped(x.name)}: {_chance(model, step, x)}" for x in cast[:_MOST_CHARACTERS])
        yield "\n".join(rows)


def _bears_on(fault: KeyPath, check: KeyPath) -> bool:
    if fault[:2] == ("adventure", "difficulty") or fault[: len(check)] == check:
        return True
    return not fault or fault[0] not in _NO_BEARING


def _chance(model: Adventure, step: Step, character: Character) -> str:
    # A reaction could have a fault, and is no part of the roll.
    quiet = copy(model)
    quiet.reactions = {}
    try:
        first, *others = (_in_a_new_game(quiet, step, character, seed) for seed in range(_GAMES))
    except Asked:
        return "it depends on what the player picks for them"
    except StoryFault as fault:
        return _escaped(str(fault))
    varies = " in one game, but it varies" * any(x.chance != first.chance for x in others)
    return f"**{percent(first.chance)}** ({_escaped(first.roll)}){varies}"


def _in_a_new_game(model: Adventure, step: Step, character: Character, seed: int) -> Odds:
    assert step.check is not None
    play = unplayed(model, seed)
    play.state.scene = str(step.path[1]) if step.path[0] == "scenes" else ""
    muster(play, character)
    return odds_for(play, step.check, step.tie is not None, play.actor)
