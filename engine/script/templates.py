"""Text with {expressions}, *emphasis* and **strong** words."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from engine.core import limits
from engine.core.events import Span
from engine.core.faults import StoryFault
from engine.script.scope import Code, ScriptError

_TOKEN = re.compile(
    r"""\\\*|\{\{|\}\}|\{(?:[^{}'"]|'[^']*'|"[^"]*")*+\}|\{[^{}]*+\}|[{}]|\*{1,3}"""
)
_ESCAPES = {"\\*": "*", "{{": "{", "}}": "}"}
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_STOP = re.compile(r"[.,;:!?](?![\w.])")
_STYLES = {1: ("emphasis",), 2: ("strong",), 3: ("strong", "emphasis")}


class Template:
    __slots__ = ("_fixed", "codes", "pieces", "source", "styles")

    def __init__(self, source: str, pieces: list[str | Code], styles: tuple[Span, ...]) -> None:
        self.source = source
        self.pieces = pieces
        # Spans counted in pieces, since an expression's length is known only in play.
        self.styles = styles
        self.codes = tuple([piece for piece in pieces if not isinstance(piece, str)])
        self._fixed = None if self.codes else "".join(map(str, pieces))

    @classmethod
    def verbatim(cls, text: str) -> "Template":
        return cls(text, [text], ())

    def render(self, play: Any) -> str:
        return "".join(self._filled(play)) if self._fixed is None else self._fixed

    def spans(self, play: Any) -> tuple[Span, ...]:
        starts = [0, *accumulate(map(len, self._filled(play)))]
        spans = ((starts[first], starts[last], style) for first, last, style in self.styles)
        return tuple(span for span in spans if span[0] < span[1])

    def _filled(self, play: Any) -> list[str]:
        """The text of each piece. An expression leaves no stray space beside it, even if empty."""
        texts: list[str] = []
        # The last piece that shows anything, and whether an expression has come since or is it.
        last, seam, length = -1, False, 0
        for piece in self.pieces:
            if isinstance(piece, str):
                text, is_value = piece, False
            else:
                text, is_value = _shown(piece.run(play)), True
                seam = True
            if seam and (last < 0 or texts[last].endswith(" ")):
                text = text.lstrip(" ")
                if last >= 0 and not is_value and _STOP.match(text):
                    texts[last] = texts[last].rstrip(" ")
            if text:
                last, seam, length = len(texts), is_value, length + len(text)
                if length > limits.STRING_LENGTH and self.codes:
                    raise too_long()
            texts.append(text)
        if seam and last >= 0:
            texts[last] = texts[last].rstrip(" ")
        return texts


def too_long() -> StoryFault:
    return StoryFault(f"text grew past the limit of {limits.STRING_LENGTH:,} characters", "limit")


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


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
    for token in _TOKEN.finditer(source) if "{" in source or "*" in source or "}" in source else ():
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
