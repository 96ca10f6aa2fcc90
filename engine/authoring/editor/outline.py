"""A file's contents: each thing that it defines, with the choices and moves inside it."""

from typing import NamedTuple

from engine.adventure.moves import Move
from engine.adventure.steps import Choice
from engine.authoring.editor.buffers import Buffer
from engine.authoring.editor.glossary import noun
from engine.authoring.editor.index import Index
from engine.authoring.editor.names import CHOICES, Kind
from engine.authoring.editor.scanning import Span
from engine.authoring.editor.shapes import shape_at
from engine.core.faults import KeyPath
from engine.core.text import one_line


class Heading(NamedTuple):
    name: str
    kind: Kind
    detail: str
    # All of it, and the place to jump to.
    extent: Span
    span: Span
    inner: "list[Heading]"


def outline(index: Index, file: Buffer) -> list[Heading]:
    scan, headings = file.scan, dict[KeyPath, Heading]()
    for mention in index.written(file).found:
        path, kind = mention.path, mention.path[:1]
        if mention.defines and len(path) == 2 and mention.word.strip() and path not in headings:
            title = one_line(index.title(path))
            detail = f"{noun(kind)}: {title}" if title else noun(kind)
            headings[path] = Heading(
                mention.word, kind, detail, scan.extents[path], mention.span, []
            )
    top = list(headings.values())
    entries = (path for path in scan.extents if isinstance(path[-1], int))
    for path in sorted(entries, key=scan.extents.__getitem__):
        outer = next((path[:n] for n in range(len(path), 1, -1) if path[:n] in headings), None)
        label, name = one_line(scan.string(*path, "label")), scan.string(*path, "id")
        shape = shape_at(path, index.draft.rules)
        if outer and (label or name) and (Choice in shape or Move in shape):
            extent = scan.extents[path]
            span = scan.values[*path, "label" if label else "id"].piece.span
            headings[path] = Heading(
                label or name, CHOICES, name if label else "", extent, span, []
            )
            headings[outer].inner.append(headings[path])
    return top
