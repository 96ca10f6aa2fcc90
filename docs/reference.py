"""Writes docs/reference.md from the model and the vocabularies: python docs/reference.py."""

import json
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import attrs

from engine.adventure.bonuses import Reason
from engine.adventure.claims import Claim, Playthrough
from engine.adventure.entities import Character, Clue, Exploit, Item, Mark, Monster
from engine.adventure.inputs import Input
from engine.adventure.model import About, Book
from engine.adventure.moves import Move
from engine.adventure.passages import Passage
from engine.adventure.reactions import fields_of
from engine.adventure.rulebook import RuleModule
from engine.adventure.schema.forms import Guarded, Route
from engine.adventure.schema.keys import Form, Key, keys_of
from engine.adventure.schema.values import is_table, without_none
from engine.adventure.secrets import Secret
from engine.adventure.stats import Stat
from engine.adventure.steps import (
    Check,
    Choice,
    Encounter,
    Push,
    Scene,
    Step,
    Storylet,
    Trigger,
    Use,
)
from engine.adventure.tables import Row, Table
from engine.core import limits
from engine.core.dice.notation import Dice
from engine.core.text import listed
from engine.rules.catalogue import CATALOGUE
from engine.script.scope import Field, Scope
from engine.script.vocabulary import CASELESS, PROSE, Parameter, Refers, Word
from engine.story.module import STORY

BUNDLED = ("horrorcraft", "resolve", "fathach", "injury-deck", "blood-loss")
HEADINGS: dict[type, str] = {
    Book: "The top level",
    About: "[adventure]",
    Stat: "Stat",
    Step: "Step",
    Scene: "[scenes.ID]",
    Choice: "Choice",
    Storylet: "Storylet",
    Check: "Check",
    Reason: "Reason",
    Push: "Push",
    Input: "Input",
    Encounter: "Encounter",
    Trigger: "[triggers.ID]",
    Character: "[characters.ID]",
    Exploit: "Exploit",
    Item: "[items.ID]",
    Use: "Use",
    Monster: "[monsters.ID]",
    Move: "Move",
    Clue: "[clues.ID]",
    Secret: "[secrets.NAME]",
    Mark: "[marks.ID]",
    Table: "[tables.ID]",
    Row: "Row",
    Playthrough: "[tests.ID]",
    Claim: "[claims.ID]",
    Passage: "Passage",
    Guarded: "Guarded statements",
    Route: "Route",
}
KINDS = {str: "string", int: "integer", bool: "true or false"}
IDS = {
    "scenes": "landing",
    "items": "poker",
    "clues": "trays",
    "marks": "scar",
    "secrets": "host",
    "monsters": "lodger",
    "characters": "sam",
    "tables": "smells",
    "choices": "landing.knock",
    "cards": "leg",
    "decks": "human",
    "approach": "bag",
    "consequence": "noise",
}
INTRODUCTION = """# Reference

This page lists every key, name, verb and event that an adventure can use. It is for looking things
up. To learn how they fit together, start with [Writing adventures](adventures.md).

[The first part](#every-adventure) applies to every adventure. Each later part says what one rule
system or wound module adds. `python docs/reference.py` makes this page from the engine itself.

## How to read the tables

The Default column gives the value that a key has if you leave it out, or says that the key is
needed. A value in *italics* is a table of keys, which has a section of its own on this page.
[The adventure's files](files.md) explains strings, integers, lists and tables.

| Where the Value column says | You write |
|---|---|
| list: string | A list of strings, and likewise for other kinds of entry |
| table: id = *[items.ID]* | Any number of ids, each with a value of the second kind |
| identifier | A name of your own, made of letters, digits and `_` |
| text | A string, a [passage](#passage), or a list of either |
| statements | A string, [guarded statements](#guarded-statements), or a list of either |
| goto | A scene's id, a [route](#route), or a list of either |
| var | A whole number, `true`, `false`, a string, or a [stat](#stat) |
| bonus | A number, an expression, a [reason](#reason), or a list of reasons |
| marks | A list of marks' ids, or a table of [marks](#marksid) of the character's own |
| condition | `true`, `false`, or an expression in a string |
| line of text, lines of text, paragraphs | A string that may hold `{expressions}` |
| dice | A string such as `"2d6+1"`; see [the notation](tables.md) |
| tag | A string in which letter case does not matter |

You may write a single string in place of a list of strings. You may also write `armor` for
`armour`, and `defence` for `defense`.

A verb that is listed as `give(item, n=1)` needs an item, and takes an `n` that is 1 if you leave it
out. So `give('poker')` gives one poker, and `give('poker', 2)` gives two. Every verb also takes
`who='sam'` or `who='all'`, to say whom it affects. Besides the functions below, an expression can
use `min(a, b, ...)` and `max(a, b, ...)`, which give the smallest and the largest of some numbers.

The examples work in the adventure that `horrorcraft new` makes, once you have added these lines:

```toml
[clues.trays]
name = "Seven trays"

[secrets.host]
question = "Who let it in?"
values = { vicar = "Mr Lowe", nurse = "Sister Agnes" }

[marks.scar]
name = "A scar"

[tables.smells]
rows = ["gas", "wet wool"]
```
"""


def heading(cls: type) -> str:
    return (
        HEADINGS.get(cls)
        or "".join(f" {c.lower()}" if c.isupper() else c for c in cls.__name__).strip().capitalize()
    )


def described(hint: Any, tables: list[type]) -> str:
    """The kind of value in words. Adds the tables that it mentions to `tables`."""
    hint = without_none(hint)
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        mark = arguments[1]
        return (
            mark.name
            if isinstance(mark, Form)
            else "tag"
            if mark == CASELESS
            else f"{mark.noun} id"
        )
    if origin is Literal:
        return ", ".join(f"`{word}`" for word in arguments)
    if origin is tuple:
        return f"list: {described(arguments[0], tables)}"
    if origin is dict:
        return f"table: {described(arguments[0], tables)} = {described(arguments[1], tables)}"
    if is_table(hint):
        tables += [] if hint in tables or hint in HEADINGS else [hint]
        return f"*{heading(hint).lower()}*"
    return KINDS[hint]


def default_of(key: Key) -> str:
    if key.required:
        return "needed"
    nothing = key.default in (None, "", ()) or isinstance(key.default, attrs.Factory)  # type: ignore[arg-type]
    placeholder = type(key.default) is int and key.default < key.low
    return "" if nothing or placeholder else f"`{json.dumps(key.default)}`"


def key_table(cls: type, title: str, tables: list[type]) -> Iterator[str]:
    keys = keys_of(cls)
    is_step = cls is not Step and issubclass(cls, Step) and keys_of(Step).keys() <= keys.keys()
    yield f"### {title}\n"
    if lead := " ".join(
        filter(None, (cls.__doc__, "It has a step's keys too." if is_step else ""))
    ):
        yield " ".join(lead.split()) + "\n"
    yield "| Key | Value | Default | Meaning |\n|---|---|---|---|"
    for name, key in keys.items():
        if not (is_step and name in keys_of(Step)):
            low = f", from {key.low}" if key.low > -limits.POOL else ""
            high = f" to {key.high:,}" if low and key.high < limits.POOL else ""
            value = f"{described(key.hint, tables)}{low}{high}"
            yield f"| `{name}` | {value} | {default_of(key)} | {key.doc} |"
    yield ""


def sample(parameter: Parameter) -> str:
    if isinstance(parameter.mark, Refers):
        return repr(IDS[parameter.mark.section])
    if parameter.name == "high":
        return "6"
    if parameter.name in IDS:
        return repr(IDS[parameter.name])
    marked = {Dice: "'2d6'", PROSE: "'Hello, {name}.'", CASELESS: "'athletics'"}
    return marked.get(parameter.mark) or {int: "2", bool: "true", str: "'noise'"}[parameter.kind]


def example(word: Word) -> str:
    return f"{word.spelling}({', '.join(sample(p) for p in word.parameters if p.required)})"


def word_tables(module: RuleModule) -> Iterator[str]:
    words = module.words
    yield "### Names and functions\n\n| Name | Gives | Meaning | Example |\n|---|---|---|---|"
    for word in words.names.values():
        yield f"| `{word.spelling}` | {KINDS[word.kind]} | {word.doc} | `{word.spelling}` |"
    for word in words.functions.values():
        only = " Only in `do`." if word.rolls else ""
        yield f"| `{word.signature}` | {KINDS[word.kind]} | {word.doc}{only} | `{example(word)}` |"
    yield "\n### Verbs\n\n| Verb | Meaning | Example |\n|---|---|---|"
    for word in words.verbs.values():
        yield f"| `{word.signature}` | {word.doc} | `{example(word)}` |"
    yield f"\nFates: {', '.join(f'`{fate}`' for fate in module.fates)}.\n" if module.fates else ""


def field_text(name: str, field: Field) -> str:
    if isinstance(field.among, Refers):
        return f"`{name}` ({field.among.noun} id)"
    values = listed((f"`'{word}'`" for word in field.among), "or")
    return f"`{name}` ({values or KINDS.get(field.kind or object, 'as the var')})"


def event_table(module: RuleModule) -> Iterator[str]:
    scope = Scope({}, module.words, {})
    if module.events:
        yield "### Events\n"
        yield (
            "A [reaction](reactions.md#reactions) names one of these events in `on`, "
            "and reads a field as `event.FIELD`.\n"
        )
        yield "| Event | Fields | Notes |\n|---|---|---|"
    for kind in module.events:
        fields = ", ".join(field_text(*pair) for pair in fields_of(kind, scope).items())
        notes = ["`cancel()` stops it."] * kind.can_be_cancelled
        notes += ["Not with a wound module."] * (kind in module.body_events)
        yield f"| `{kind.spelling()}` | {fields} | {' '.join(notes)} |"
    if lacking := listed(f"`{kind.spelling()}`" for kind in module.lacks_events):
        yield f"\nThese rules never have {lacking}."
    yield ""


def page() -> str:
    lines = [INTRODUCTION, "## Every adventure\n"]
    for cls, title in HEADINGS.items():
        lines += key_table(cls, title, [])
    lines += [*word_tables(STORY), *event_table(STORY)]
    modules = {module.name: module for module in CATALOGUE.modules()}
    for name in BUNDLED:
        module, tables = modules[name], list[type]()
        lead = f"These are added when `rules` names [`{name}`](rules/{name}.md)."
        lines.append(f"## {module.title[0].upper()}{module.title[1:]}\n\n{lead}\n")
        for cls, part in module.keys.items():
            lines += key_table(
                part, f"Added to {heading(cls).lower().replace('.id', '.ID')}", tables
            )
        for cls in tables:
            lines += key_table(cls, heading(cls), tables)
        lines += [*word_tables(module), *event_table(module)]
    return "\n".join(lines).rstrip().replace(".id]*", ".ID]*") + "\n"


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(page(), "utf-8")
