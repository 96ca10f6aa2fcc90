"""The manuscript as Markdown. Places and ids are set as code, which spelling checkers pass over."""

import re
from itertools import groupby
from zlib import crc32

from engine.authoring.manuscript.manuscript import Entry, Manuscript, Piece
from engine.core.text import capital, one_line
from engine.session.journals.markdown import escaped, paragraph


def markdown(manuscript: Manuscript) -> str:
    total = sum(manuscript.files.values())
    blocks = [
        f"# The text of {escaped(manuscript.title)}",
        f"All that a player can read, in {_words(total)}. Where play fills something in, ‹…› "
        "stands for it, and where it picks from several wordings they are given as ‹one / other›.",
        "\n".join(f"- {_code(file)}: {_words(words)}" for file, words in manuscript.files.items()),
    ]
    for section, grouped in groupby(manuscript.entries, lambda entry: entry.section):
        entries = list(grouped)
        blocks.append(f"## {escaped(capital(section))}: {_words(sum(x.words for x in entries))}")
        blocks += (block for entry in entries for block in _entry(entry))
    return _sealed("\n\n".join(filter(None, blocks)) + "\n\n")


def is_untouched(written: str) -> bool:
    """Whether a file is as `markdown` wrote it, with no proofreader's notes to lose."""
    return written == _sealed(written.rpartition("<!--")[0])


def _sealed(text: str) -> str:
    return f"{text}<!-- horrorcraft text {crc32(text.encode('utf-8', 'replace')):08x} -->\n"


def _entry(entry: Entry) -> list[str]:
    heading = [f"### {_code(entry.id)}: {_words(entry.words)}"] if entry.id else []
    return heading + list(map(_piece, entry.pieces))


def _piece(piece: Piece) -> str:
    place = _code(f"{piece.file}:{piece.line} {piece.role}")
    # Two spaces at the end of a line keep its break.
    return f"{place}  \n{paragraph(piece.narration)}"


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " if "`" in text else ""
    return f"{fence}{space}{one_line(text)}{space}{fence}"


def _words(count: int) -> str:
    return f"{count:,} word{'s' * (count != 1)}"
