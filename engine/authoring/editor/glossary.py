"""The words that the format and the rules bring, each with its entry in the reference."""

from collections.abc import Iterator
from functools import lru_cache
from inspect import cleandoc
from typing import Any, NamedTuple

from engine.adventure.reactions import fields_of
from engine.adventure.rulebook import Rulebook
from engine.authoring.editor import names
from engine.authoring.editor.names import Kind
from engine.authoring.editor.shapes import keys_in
from engine.core.text import listed
from engine.rules.catalogue import CATALOGUE
from engine.script.scope import KIND_NAMES, Scope
from engine.script.vocabulary import Word

_WHO = " With who='ID' or who='all', it is done to them."
_NOUNS = {"derived": "derived name", "tags": "skill or tag", "difficulties": "difficulty"}
_NOUNS |= {names.KEYS: "key", names.FIELDS: "field", names.PARAMETERS: "parameter"}
_NOUNS |= {names.WORDS: "word", "rules": "rule module"}


class Gloss(NamedTuple):
    # How it is written.
    usage: str
    meaning: str


def noun(kind: Kind) -> str:
    if kind[0] in ("vars", "secrets") and kind[1:]:
        return f"value of {kind[1]}"
    return _NOUNS.get(kind[0]) or str(kind[0]).removesuffix("s")


@lru_cache(maxsize=1_000)
def glossary(kind: Kind, rules: Rulebook) -> dict[str, Gloss]:
    return {word: Gloss(usage or word, text) for word, usage, text in _entries(kind, rules)}


def _entries(kind: Kind, rules: Rulebook) -> Iterator[tuple[str, str, str]]:
    words = rules.words
    match kind:
        case (names.WORDS | names.PARAMETERS, *known):
            yield from ((word, "", "") for word in known)
        case (names.KEYS, *classes):
            for name, key in keys_in(tuple(classes)).items():
                yield name, "", key.doc + _default(key.required, key.default, key.low)
        case (names.FIELDS, event) if event in rules.events:
            for name, field in fields_of(rules.events[event], Scope({}, words, {})).items():
                what = KIND_NAMES.get(field.kind or object, "the var's value")
                yield name, f"event.{name}", f"A field of '{event}'. It is {what}."
        case names.NAMES:
            yield from ((name, "", _gives(word)) for name, word in words.names.items())
        case names.FUNCTIONS:
            yield from ((name, x.signature, _gives(x)) for name, x in words.functions.items())
            yield "min", "min(a, b, ...)", "The least of the numbers."
            yield "max", "max(a, b, ...)", "The greatest of the numbers."
        case names.VERBS:
            for name, word in words.verbs.items():
                yield name, word.signature, word.doc + _WHO * word.personal
        case ("events",):
            for name, event in rules.events.items():
                fields = listed(f"event.{x}" for x in fields_of(event, Scope({}, words, {})))
                notes = [cleandoc(event.__doc__ or ""), fields and f"A reaction can read {fields}."]
                notes += ["cancel() stops it."] * event.can_be_cancelled
                yield name, "", " ".join(filter(None, notes))
        case ("fates",):
            yield from ((name, "", text) for name, text in rules.fates.items())
        case ("difficulties",):
            yield from ((name, "", text) for name, text in rules.difficulties.items())
        case ("rules",):
            yield from ((module.name, "", module.title) for module in CATALOGUE.modules())
        case names.TAGS:
            yield from ((name, "", "") for name in rules.skills)


def _gives(word: Word) -> str:
    only = " It can be used only in 'do'." * word.rolls
    return f"{word.doc} It gives {KIND_NAMES[word.kind]}.{only}"


def _default(is_required: bool, default: Any, low: int) -> str:
    if is_required:
        return " It cannot be left out."
    # A number below the least stands for none.
    is_real = isinstance(default, int) and default >= low
    return f" Left out, it is {str(default).lower()}." if is_real else ""
