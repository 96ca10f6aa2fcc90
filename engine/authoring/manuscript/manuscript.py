"""The prose in reading order, with each piece's file and line, and its words counted."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cache
from heapq import heappop, heappush

from attrs import frozen

from engine.adventure.model import ANYWHERE, Adventure
from engine.adventure.source.positions import Positions
from engine.authoring.manuscript.walk import Site, prose_in
from engine.core.events import Record
from engine.core.faults import KeyPath

# Chinese and Japanese have no spaces, so each of their characters counts, as in a word processor.
_UNSPACED = "\u3041-\u30fa\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_][^\s—{_UNSPACED}]*")
# What lies before each paragraph of a string as it is written.
_BEFORE_A_PARAGRAPH = re.compile(r"""(?:\A(?:"{3}\\?|'{3}|)|\n[ \t]*+\n)\s*+(?!["']{3}\Z)""")


@frozen
class Piece:
    # Its `text`, `spans` and `lines`, as a narration has them in play.
    narration: Record
    # What it is, such as "choice 2, success, text".
    role: str
    file: str
    line: int
    words: int


@frozen
class Entry:
    """A scene, or anything else that has an id. The adventure's own keys have none."""

    section: str
    id: str
    pieces: list[Piece]

    @property
    def words(self) -> int:
        return sum(piece.words for piece in self.pieces)


@frozen
class Manuscript:
    title: str
    entries: list[Entry]
    # The words in each of the author's files.
    files: dict[str, int]


def manuscript_of(adventure: Adventure) -> Manuscript:
    sources = adventure.sources
    places: list[KeyPath] = [("adventure",), *(("scenes", x) for x in reading_order(adventure))]
    pieces: dict[KeyPath, list[Piece]] = {place: [] for place in places}
    breaks = cache(lambda file: [each.end() for each in re.finditer("\n", sources.texts[file])])
    starts = cache(lambda file, path: _starts(sources.positions(file), path))
    files = Counter[str]()
    for site, template in prose_in(adventure):
        if not (text := template.render(None)).strip():
            continue
        file = sources.origin(site.path)
        line = 1 + bisect_right(breaks(file), _start_of(site, starts(file, site.path)))
        narration = {"text": text, "spans": template.spans(None), "lines": "\n" in text}
        piece = Piece(narration, ", ".join(site.trail), file, line, len(_WORD.findall(text)))
        pieces.setdefault(site.path[: 1 if site.path[0] == "adventure" else 2], []).append(piece)
        files[file] += piece.words
    entries = [Entry(str(at[0]), str(at[1]) if at[1:] else "", own) for at, own in pieces.items()]
    return Manuscript(adventure.title, entries, {f: files[f] for f in sources.texts if f in files})


def reading_order(adventure: Adventure) -> list[str]:
    """The scenes as written, but none before the first that leads to it, and the endings last."""
    scenes, exits = adventure.scenes, adventure.exits
    rank = {name: (bool(scene.ending), at) for at, (name, scene) in enumerate(scenes.items())}
    start, order = adventure.about.start, dict[str, None]()
    waiting = [((False, -1), start)]
    for name in (*(way.to for way in exits[ANYWHERE]), *adventure.about.fates.values()):
        if name in scenes:
            heappush(waiting, (rank[name], name))
    while waiting:
        if (name := heappop(waiting)[1]) not in order:
            order[name] = None
            for way in (way for way in exits[name] if way.to in scenes):
                heappush(waiting, (rank[way.to], way.to))
    return list(order | dict.fromkeys(scenes))


def _starts(positions: Positions, path: KeyPath) -> list[int]:
    """Where each paragraph of the value begins in its file."""
    while path and path not in positions.values:
        path = path[:-1]
    start, end = positions.values.get(path, (0, 0))
    gaps = _BEFORE_A_PARAGRAPH.finditer(positions.text[start:end])
    return [start + gap.end() for gap in gaps] or [start]


def _start_of(site: Site, starts: list[int]) -> int:
    # Paragraphs that are divided by escapes cannot be matched to their lines.
    at, count = site.paragraph
    return starts[at if count == len(starts) else 0]
