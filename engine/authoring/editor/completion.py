"""What could be typed at the cursor.

A stand-in letter is put there, so that there is a mention even where nothing has been typed. The
words of that mention's kinds are the answer.
"""

from collections.abc import Iterator
from typing import NamedTuple

from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.glossary import glossary, noun
from engine.authoring.editor.index import UNPLAYED, Index
from engine.authoring.editor.mentions import mentions_around
from engine.authoring.editor.names import CHOICES, KEYS, Kind, Mention
from engine.authoring.editor.renaming import as_key
from engine.authoring.editor.routes import is_answer
from engine.authoring.editor.scanning import Scan, Span
from engine.core.faults import KeyPath
from engine.core.text import is_id_character

_STAND_IN = "x"


class Suggestion(NamedTuple):
    word: str
    kind: Kind
    # It replaces the span with the text.
    span: Span
    text: str
    detail: str
    meaning: str = ""


def words_for(index: Index, mention: Mention) -> dict[str, Kind]:
    if mention.kinds == (UNPLAYED,):
        return dict.fromkeys(_options(index, mention.path), UNPLAYED)
    return {word: kind for kind in reversed(mention.kinds) for word in index.words(kind)}


def suggestions(index: Index, file: Buffer, offset: int) -> Iterator[Suggestion]:
    scan = Scan(file.text[:offset] + _STAND_IN + file.text[offset:], bool(file.syntax_faults))
    for token in scan.values.values():
        start, end = token.piece.span
        if start <= offset < end and token.is_quoted and is_answer(token.path):
            span = start, _end_of_word(file, offset)
            for word, text in _options(index, token.path).items():
                yield Suggestion(word, CHOICES, span, word, text)
    mentions = mentions_around(scan, index.draft.rules, offset).found
    here = [x for x in mentions if x.span[0] <= offset < x.span[1]]
    if mention := min(here, key=lambda x: x.span[1] - x.span[0], default=None):
        yield from _for(index, file, mention, (mention.span[0], _end_of_word(file, offset)))


def _end_of_word(file: Buffer, offset: int) -> int:
    """A string that is not yet closed runs on, so its own end would take too much."""
    while offset < len(file.text) and is_id_character(file.text[offset]):
        offset += 1
    return offset


def _for(index: Index, file: Buffer, mention: Mention, span: Span) -> Iterator[Suggestion]:
    span = span[0], min(span[1], mention.span[1] - len(_STAND_IN))
    for kind in (*mention.in_quotes, *mention.kinds):
        for word, title in _titled(index, kind, file, mention).items():
            text = as_key(word) if mention.place == "key" and not mention.is_quoted else word
            text = text if kind in mention.kinds else in_quotes(file, mention, word)
            gloss = glossary(kind, index.draft.rules).get(word)
            usage = gloss.usage if gloss and gloss.usage != word else noun(kind)
            detail = f"{usage}: {title}" if title else usage
            yield Suggestion(word, kind, span, text, detail, gloss.meaning if gloss else "")


def in_quotes(file: Buffer, mention: Mention, word: str) -> str:
    """Inside a string, they must be of the other sort."""
    value = file.scan.values.get(mention.path)
    is_inside = value and value.is_quoted and file.text[value.piece.span[0] - 1] == '"'
    return f"'{word}'" if is_inside else f'"{word}"'


def _titled(index: Index, kind: Kind, file: Buffer, mention: Mention) -> dict[str, str]:
    if kind[0] == CHOICES[0]:
        model, before = index.draft.model, "".join(f"{part}." for part in kind[1:])
        return {
            name.removeprefix(before): choice.label.source if choice.label else ""
            for name, choice in (model.choices.items() if model else ())
            if name.startswith(before)
        }
    words = index.words(kind)
    if kind[0] == KEYS:
        given = file.scan.values
        words = [x for x in words if (*mention.path[:-1], x) not in given]
    elif mention.defines:
        # What is being typed is itself a definition, so far.
        sites = ((word, index.definition((*kind, word))) for word in words)
        words = [
            x
            for x, at in sites
            if not at or (at.file, at.mention.span[0]) != (file, mention.span[0])
        ]
    return {word: index.title((*kind, word)) for word in words}


def _options(index: Index, path: KeyPath) -> dict[str, str]:
    """What a test is offered at that point in its route."""
    index.draft.failed_tests  # noqa: B018
    question = index.draft.routes.question(path)
    return {option.id: option.text for option in question.options} if question else {}
