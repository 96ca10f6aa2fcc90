"""Where each fault is to be underlined, and the edits that would mend it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.completion import in_quotes, words_for
from engine.authoring.editor.index import Index
from engine.authoring.editor.names import SCENES, Mention
from engine.authoring.editor.renaming import Edit, as_key, respelling
from engine.authoring.editor.scanning import Span
from engine.core.faults import Fault, closest
from engine.core.text import capital, is_id
from engine.script.hints import slips

# A quoted word, a header, or else a word, or a single mark.
_UNDERLINED = re.compile(r"""\"[^"\r\n]+"|'[^'\r\n]+'|\[+[^\]\r\n]*\]+|[\w-]+|[^\r\n]?""")
_NEW_SCENE = '\n[scenes.{key}]\ntitle = "{title}"\ntext = "To be written."\nending = "survival"\n'


class Underline(NamedTuple):
    file: Buffer
    span: Span
    fault: Fault


class Fix(NamedTuple):
    title: str
    edit: Edit


def underlines(index: Index, faults: Iterable[Fault]) -> Iterator[Underline]:
    draft = index.draft
    for fault in dict.fromkeys(faults):
        if file := draft.file(fault.file):
            yield _underline(index, file, fault)
        elif draft.files:
            # It is in a file that cannot be shown, so the message says which.
            elsewhere = Fault(str(fault), code=fault.code, severity=fault.severity)
            yield Underline(draft.files[0], (0, len(draft.files[0].line(0)[1])), elsewhere)


def _underline(index: Index, file: Buffer, fault: Fault) -> Underline:
    start = file.offset_of(fault)
    if fault.code.startswith("unknown-") and (named := _unknown_name(index, file, start, fault)):
        return Underline(file, named.span, fault)
    match = _UNDERLINED.match(file.text, start)
    return Underline(file, match.span() if match else (start, start), fault)


def _unknown_name(index: Index, file: Buffer, start: int, fault: Fault) -> Mention | None:
    """A fault points only roughly at the name that it quotes: at its value, or at the first of
    those letters in that."""
    quoted = re.search(r"'([^']+)'", fault.message)
    words = {quoted[1], *quoted[1].split(".")} if quoted else set()
    for mention in (x for x in index.written(file).found if x.word in words and x.kinds):
        first, last = file.scan.extents.get(mention.path, mention.span)
        if first <= start <= last and not index.meaning(mention):
            return mention
    return None


def fixes(index: Index, underline: Underline) -> Iterator[Fix]:
    file, span, fault = underline
    mention = index.at(file, (span[0] + span[1]) // 2)
    if not mention or index.meaning(mention):
        return
    if any(mention.word in index.words(kind) for kind in mention.in_quotes):
        text = in_quotes(file, mention, mention.word)
        yield Fix(f"Change to {text}", Edit(file, mention.span, text))
        return
    known = words_for(index, mention)
    hinted = [x for x in re.findall(r"did you mean '([^']+)'", fault.message) if x in known]
    # As in the faults' own hints, a word of the format must be very like the slip.
    is_ours = {x: not index.definition((*kind, x)) for x, kind in known.items()}
    likely = [x for x in known if not is_ours[x] or slips(mention.word, [x])]
    if word := next(iter(hinted), None) or closest(mention.word, likely):
        yield Fix(f"Change to '{word}'", respelling(file, mention, word))
    if mention.kinds[:1] == (SCENES,) and is_id(mention.word):
        yield Fix(f"Add the scene '{mention.word}'", _new_scene(file, mention))


def _new_scene(file: Buffer, mention: Mention) -> Edit:
    title = capital(re.sub("[-_]", " ", mention.word))
    text = "\n" * (not file.text.endswith(("\n", "\r")))
    text += _NEW_SCENE.format(key=as_key(mention.word), title=title)
    end = len(file.text)
    return Edit(file, (end, end), text.replace("\n", file.newline))
