"""Text with {expressions}, *emphasis* and **strong** words."""

import re
from typing import Any

from engine.core import limits
from engine.core.events import Span
from engine.core.faults import StoryFault
from engine.script.expressions import compile_expression
from engine.script.scope import Code, Evaluate, Scope, ScriptError

_TOKEN = re.compile(
    r"""\\\*|\{\{|\}\}|\{(?:[^{}'"]|'[^']*'|"[^"]*")*+\}|\{[^{}]*+\}|[{}]|\*{1,3}"""
)
_ESCAPES = {"\\*": "*", "{{": "{", "}}": "}"}
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_STYLES = {1: ("emphasis",), 2: ("strong",), 3: ("strong", "emphasis")}


class Template:
    __slots__ = ("_head", "_rest", "codes", "pieces", "source", "styles")

    def __init__(self, source: str, pieces: list[str | Code], styles: tuple[Span, ...]) -> None:
        self.source = source
        self.pieces = pieces
        # Spans counted in pieces, since an expression's length is known only in play.
        self.styles = styles
        codes, words = [], [""]
        for piece in pieces:
            if isinstance(piece, str):
                words[-1] += piece
            else:
                codes.append(piece)
                words.append("")
        self.codes = tuple(codes)
        # The words before the first expression, and then each expression with the words after it.
        self._head = words[0]
        self._rest = tuple(zip(map(_shown, codes), words[1:], strict=True)) if codes else ()

    @classmethod
    def verbatim(cls, text: str) -> "Template":
        return cls(text, [text], ())

    def render(self, play: Any) -> str:
        text = self._head
        for value, words in self._rest:
            text = f"{text}{value(play)}{words}"
            if len(text) > limits.STRING_LENGTH:
                raise too_long()
        return text

    def spans(self, play: Any) -> tuple[Span, ...]:
        starts = [0]
        for piece in self.pieces:
            text = piece if isinstance(piece, str) else str(_shown(piece)(play))
            starts.append(starts[-1] + len(text))
        return tuple((starts[first], starts[last], style) for first, last, style in self.styles)


def too_long() -> StoryFault:
    return StoryFault(f"text grew past the limit of {limits.STRING_LENGTH:,} characters", "limit")


def _shown(code: Code) -> Evaluate:
    return (lambda play: "true" if code.run(play) else "false") if code.kind is bool else code.run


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


def compile_template(
    source: str, scope: Scope, errors: list[ScriptError], rolls: bool = False
) -> Template:
    """Adds the template's own faults to `errors`. Those of an expression stay with its code."""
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
            pieces.append(compile_expression(text[1:-1], scope, rolls))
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
