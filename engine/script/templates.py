"""Text with {expressions}, *emphasis* and **strong** words.

At load a text is cut into pieces, each either words or an expression. In play the values are put in
the expressions' places, and the spaces around them are closed up if any is empty or has its own.
"""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from engine.core import limits
from engine.core.events import Span
from engine.core.faults import StoryFault
from engine.script.scope import Code, ScriptError

TOKEN = re.compile(r"""\\\*|\{\{|\}\}|\{(?:[^{}'"]|'[^']*'|"[^"]*")*+\}|\{[^{}]*+\}|[{}]|\*{1,3}""")
_ESCAPES = {"\\*": "*", "{{": "{", "}}": "}"}
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_STOP = re.compile(r"[.,;:!?](?![\w.])")
_STYLES = {1: ("emphasis",), 2: ("strong",), 3: ("strong", "emphasis")}


class Template:
    __slots__ = ("_length", "_places", "codes", "fixed", "pieces", "source", "styles")

    def __init__(self, source: str, pieces: list[str | Code], styles: tuple[Span, ...]) -> None:
        self.source = source
        self.pieces = pieces
        # Spans counted in pieces, since an expression's length is known only in play.
        self.styles = styles
        self.codes = tuple([piece for piece in pieces if not isinstance(piece, str)])
        self._places = tuple([at for at, piece in enumerate(pieces) if not isinstance(piece, str)])
        words = "".join([piece for piece in pieces if isinstance(piece, str)])
        # The whole text if it has no expression, for a busy path to take without a call.
        self.fixed, self._length = "" if self.codes else words, len(words)

    @classmethod
    def verbatim(cls, text: str) -> "Template":
        return cls(text, [text], ())

    def render(self, play: Any) -> str:
        return self.fixed or "".join(self._filled(play))

    def spans(self, play: Any) -> tuple[Span, ...]:
        starts = [0, *accumulate(map(len, self._filled(play)))]
        spans = ((starts[first], starts[last], style) for first, last, style in self.styles)
        return tuple(span for span in spans if span[0] < span[1])

    def _filled(self, play: Any) -> list[str]:
        """The text of each piece."""
        texts: list[Any] = self.pieces.copy()
        length, is_tidy = self._length, True
        for at in self._places:
            value = texts[at].run(play)
            text = texts[at] = f"{value}".lower() if type(value) is bool else f"{value}"
            length += len(text)
            if length > limits.STRING_LENGTH:
                raise too_long()
            if not text or text[0] == " " or text[-1] == " ":
                is_tidy = False
        return texts if is_tidy else self._closed_up(texts)

    def _closed_up(self, texts: list[str]) -> list[str]:
        """An expression leaves no stray space beside it, even if it is empty."""
        # The last piece that shows anything, and whether an expression has come since or is it.
        last, seam = -1, False
        for at, piece in enumerate(self.pieces):
            is_value = not isinstance(piece, str)
            seam = seam or is_value
            if seam and (last < 0 or texts[last].endswith(" ")):
                texts[at] = texts[at].lstrip(" ")
                if last >= 0 and not is_value and _STOP.match(texts[at]):
                    texts[last] = texts[last].rstrip(" ")
            if texts[at]:
                last, seam = at, is_value
        if seam and last >= 0:
            texts[last] = texts[last].rstrip(" ")
        return texts


def too_long() -> StoryFault:
    return StoryFault(f"text grew past the limit of {limits.STRING_LENGTH:,} characters", "limit")


def paragraphs(text: str) -> list[str]:
    """A blank line starts a paragraph, and a single newline is a space."""
    if "\n" not in text and "\t" not in text:
        return [text.strip(" ")] if text.strip() else []
    blocks = _BLANK_LINE.split(text)
    joined = (" ".join(line.strip(" \t") for line in block.split("\n")) for block in blocks)
    return [block.replace("\t", " ").strip(" ") for block in joined if block.strip()]


def escape(text: str) -> str:
    """The source of a template that shows exactly this text."""
    return text.replace("{", "{{").replace("}", "}}").replace("*", "\\*")


def parse_template(
    source: str, compile_code: Callable[[str], Code], errors: list[ScriptError]
) -> Template:
    pieces: list[str | Code] = []
    styles: list[Span] = []
    # For each width of stars, the piece that holds a run still waiting to be closed.
    opened: dict[int, int] = {}
    at = 0
    for token in TOKEN.finditer(source) if "{" in source or "*" in source or "}" in source else ():
        if token.start() > at:
            pieces.append(source[at : token.start()])
        at, text = token.end(), token[0]
        if text in _ESCAPES:
            pieces.append(_ESCAPES[text])
        elif text in "{}":
            message = f"'{text}' has no partner; write '{text * 2}' for a literal brace"
            errors.append(ScriptError(message, "template", text))
        elif text[0] == "{":
            pieces.append(compile_code(text[1:-1]))
        else:
            pieces.append(_stars(token, pieces, opened, styles))
    if at < len(source):
        pieces.append(source[at:])
    return Template(source, pieces, tuple(styles))


def _stars(
    token: re.Match[str], pieces: list[str | Code], opened: dict[int, int], styles: list[Span]
) -> str:
    """Close or open a style. Gives what is left to show, since an unpaired star is a star."""
    source, left = token.string, len(token[0])
    if source[max(token.start() - 1, 0) : token.start()].strip():
        # Three stars may close a strong and an emphasis that were opened apart.
        for width in (left,) if left in opened or left < 3 else (2, 1):
            if width in opened:
                first = opened.pop(width)
                pieces[first] = ""
                styles += [(first, len(pieces), style) for style in _STYLES[width]]
                left -= width
    if left and source[token.end() : token.end() + 1].strip():
        opened[left] = len(pieces)
    return "*" * left
