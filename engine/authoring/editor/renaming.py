"""Renaming, which either leaves the story as it was or is refused.

The edits are first tried on a copy. Every mention must then lead to the same definition as before,
and there must be no new fault or failing test.
"""

import keyword
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.adventure.steps import bad_id
from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.drafts import Draft, includers
from engine.authoring.editor.glossary import noun
from engine.authoring.editor.index import NEVER_ANSWERS, UNPLAYED, Index, Site, folded
from engine.authoring.editor.names import CHOICES, NAMES, TAGS, VARIABLES, Kind, Mention, Name
from engine.authoring.editor.scanning import Span
from engine.core.faults import Refused
from engine.core.text import capital, composed, is_id

# With one of these, some text cannot be told from code, or cannot be placed.
_UNCLEAR = ("template", "limit", "duplicate")


class Edit(NamedTuple):
    file: Buffer
    span: Span
    text: str


def as_key(word: str) -> str:
    return word if re.fullmatch(r"[A-Za-z0-9_-]+", word) else f'"{word}"'


def respelling(file: Buffer, mention: Mention, word: str) -> Edit:
    is_bare_key = mention.place == "key" and not mention.is_quoted
    return Edit(file, mention.span, as_key(word) if is_bare_key else word)


def edited(text: str, edits: Iterable[Edit]) -> str:
    for _, (start, end), new in sorted(edits, key=lambda edit: edit.span, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def renamable(index: Index, mention: Mention | None) -> Name:
    """The name that it means. Raises Refused."""
    name = index.meaning(mention) if mention else None
    if name is None:
        raise Refused("There is no name here that the adventure defines.")
    if name[:-1] == TAGS:
        raise Refused("A skill or a tag can mean something to the rules, so it cannot be renamed.")
    in_stock = (x for file in index.draft.stock for x in index.written(file).found)
    if not index.definition(name) or any(
        each.word == name[-1] and name[:-1] in each.kinds for each in in_stock
    ):
        raise Refused(f"'{name[-1]}' belongs to the rules, so it cannot be renamed.")
    return name


def rename(index: Index, name: Name, typed: str) -> list[Edit]:
    """Raises Refused, with the reason."""
    word, draft = composed(typed.strip()), index.draft
    if word == name[-1]:
        return []
    _vet_word(index, name[:-1], word)
    unclear = [fault for fault in draft.errors if fault.code in _UNCLEAR or not draft.model]
    if faults := draft.unreadable or unclear:
        raise Refused(f"Mend this first, or a mention could be missed. {faults[0]}")
    sites = index.references(name)
    _vet_sites(index, name, sites)
    edits = [_edit(site, word) for site in sites]
    _try(index, edits, {name[-1], word})
    return edits


def _vet_word(index: Index, kind: Kind, word: str) -> None:
    if kind in VARIABLES:
        if keyword.iskeyword(word) or word in ("true", "false", "event"):
            raise Refused(f"'{word}' is a reserved word.")
        if not word.isidentifier():
            raise Refused(
                f"'{word}' will not do: use letters, digits and '_', and start with a letter."
            )
    elif not is_id(word):
        raise Refused(capital(bad_id(word)) + ".")
    for each in (*VARIABLES, NAMES) if kind in VARIABLES else (kind,):
        if word in index.words(each):
            raise Refused(f"The {noun(each)} '{word}' already has that name.")


def _place(file: Buffer, span: Span) -> str:
    return f"{file.path.name}:{file.line_of(span[0]) + 1}"


def _vet_sites(index: Index, name: Name, sites: list[Site]) -> None:
    draft, kind, word = index.draft, name[:-1], name[-1]
    for path in {site.file.path for site in sites}:
        if other := next((x for x in includers(path, draft.buffers) if x != draft.main), None):
            raise Refused(f"{path.name} is also part of {other}, which this would break.")
    computed = {
        each: _place(file, span)
        for file in draft.files
        for each, span in index.written(file).computed.items()
    }
    can_be_an_answer = kind[0] not in NEVER_ANSWERS
    alike = (x for x in index.sites() if word.casefold() in x.mention.word.casefold().split("."))
    for file, mention in (x for x in alike if x.file in draft.files and x not in sites):
        where = f"The '{word}' at {_place(file, mention.span)} may or may not be this one"
        if mention.kinds == (UNPLAYED,) and can_be_an_answer:
            raise Refused(f"{where}, since its test stops before that. Mend the faults first.")
        # With a dot, it could be a choice's full id.
        worked_out = computed.get(CHOICES if "." in mention.word else kind)
        if worked_out and _may_be_handed_on(mention):
            raise Refused(f"{where}, since {worked_out} works one out in play. Rename it by hand.")


def _may_be_handed_on(mention: Mention) -> bool:
    """Whether it is a string that a var, a secret, a derived name or a table could give."""
    return mention.place != "name" and all(kind[-1] == "values" for kind in mention.kinds)


def _edit(site: Site, word: str) -> Edit:
    file, mention = site
    if mention.kinds[0][0] != CHOICES[0] or not mention.defines or mention.path[-1] == "id":
        return respelling(file, mention, word)
    # The choice was named after its label, so it is given an id before that.
    label = next(key for key in file.scan.keys if key.path == mention.path)
    start = label.piece.span[0] - label.is_quoted
    indent = file.text[file.line(file.line_of(start))[0] : start]
    gap = ", " if mention.path[:-1] in file.scan.inline else file.newline + indent
    return Edit(file, (start, start), f'id = "{word}"{gap}')


def _try(index: Index, edits: list[Edit], words: set[str]) -> None:
    draft = index.draft
    changed = {
        file.path: Buffer(file.path, edited(file.text, (x for x in edits if x.file is file)))
        for file in {edit.file for edit in edits}
    }
    after = Index(Draft(draft.main, draft.buffers.supposing(changed)))
    known = Counter(fault.code for fault in (*draft.errors, *draft.failed_tests))
    for fault in (*after.draft.errors, *after.draft.failed_tests):
        known[fault.code] -= 1
        if known[fault.code] < 0:
            raise Refused(f"That name would cause a fault: {fault.message}.")
    if _links(index, words) != _links(after, words):
        raise Refused("That name would change what another one means.")


def _links(index: Index, words: set[str]) -> Counter[object]:
    """What leads to what, with each place told by its position among its file's keys.

    Only the two words can have changed their meaning, and the ids that choices take from labels.
    """
    links = Counter[object]()
    spellings = set(map(folded, words))
    order: dict[Buffer, dict[object, int]] = {}

    def place(site: Site) -> object:
        file, path = site.file, site.mention.path
        if file not in order:
            paths = (each for each in file.scan.extents if each[-1] != "id")
            order[file] = {each: at for at, each in enumerate(paths)}
        is_choice = site.mention.defines and site.mention.kinds[0][0] == CHOICES[0]
        return file.path, order[file].get(path[:-1] if is_choice else path)

    for site in index.sites():
        mention = site.mention
        is_choice = mention.kinds and mention.kinds[0][0] == CHOICES[0]
        name = index.meaning(mention) if is_choice or folded(mention.word) in spellings else None
        if name and (definition := index.definition(name)):
            links[place(site), place(definition)] += 1
    return links
