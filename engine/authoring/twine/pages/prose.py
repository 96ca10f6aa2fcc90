"""The pieces of a page as an adventure's paragraphs and labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.authoring.twine.logic import expressions as ex
from engine.authoring.twine.logic.expressions import Expr
from engine.authoring.twine.pages.runs import Held, Piece, tests_of
from engine.authoring.twine.tree import BREAK, SEAM
from engine.script.templates import escape

_WORD = re.compile(r"[^\W_]")
_NUMBERED = re.compile(r"\s*[0-9]{1,3}[.)]\s*")
_SENTENCE_END = re.compile(r"[.!?…][\"'’”)]*\s*$")
# What a long paragraph must not be cut inside.
_TOKEN = re.compile(r"""\\\*|\{\{|\}\}|\{(?:[^{}'"]|'[^']*'|"[^"]*")*+\}|[^{}\\ ]{1,99} ?|.""")
# A paragraph has a version for each way that so many conditions can fall.
_MOST_SPLITS = 4
# Versions that exclude each other repeat nothing, so there can be more of those.
_MOST_FORKS = 100
_LONGEST = 20_000


class Words(NamedTuple):
    content: str | Expr
    tests: tuple[Expr, ...]
    style: str
    link: object


# When it is shown, and its text.
Version = tuple[tuple[Expr, ...], str]


def _is_blank(piece: Piece | Words) -> bool:
    return isinstance(piece.content, str) and not piece.content.strip()


def _is_prose(piece: Piece | Words) -> bool:
    """Whether it says something that the choices do not."""
    if piece.link or not isinstance(piece.content, str):
        return not piece.link
    return bool(_WORD.search(piece.content)) and not _NUMBERED.fullmatch(piece.content)


def _only_links(pieces: Sequence[Piece | Words]) -> bool:
    is_bullet = all(_is_blank(x) or x.content == "• " for x in pieces)
    return is_bullet or (any(x.link for x in pieces) and not any(map(_is_prose, pieces)))


def paragraphs(pieces: list[Piece]) -> list[list[Piece]]:
    """Twine shows a line break, and here only a paragraph can, unless a sentence runs on."""
    found: list[list[Piece]] = []
    runs_on = False
    for is_break, group in groupby(pieces, lambda piece: piece.content in ("\n", BREAK)):
        line = list(group)
        if is_break:
            runs_on &= [piece.content for piece in line] == ["\n"]
        elif _only_links(line):
            runs_on = False
        else:
            first = next(piece.content for piece in line if not _is_blank(piece))
            if runs_on and isinstance(first, str) and first.lstrip()[0].islower():
                found[-1] += [line[0]._replace(content=" ", guard=(), link=None), *line]
            else:
                found.append(line)
            runs_on = True
    return found


def _words(pieces: list[Piece], value: Callable[[Held], Expr]) -> list[Words]:
    """With a space wherever two words would touch that should not."""
    found: list[Words] = []
    has_seam = False
    for content, guard, style, link, *_ in pieces:
        if content in ("", SEAM):
            has_seam |= content == SEAM
            continue
        shown = value(content) if isinstance(content, Held) else re.sub(r"\s+", " ", content)
        before = found[-1].content if found else " "
        last, first = (x if isinstance(x, str) else "a" for x in (before, shown))
        touch = first[0].isalnum() and last[-1] not in " ([“‘\"'/-—"
        two_links = link and found and found[-1].link not in (None, link)
        if touch and (has_seam or two_links or (last[-1] in ".!?" and first[0].isupper())):
            found.append(Words(" ", (), "", None))
        found.append(Words(shown, tuple(ex.needed(tests_of(guard, value))), style, link))
        has_seam = False
    return found


def text_of(lines: Sequence[tuple[list[Piece], Callable[[Held], Expr]]]) -> list[Any]:
    """A step's `text`."""
    text: list[Any] = []
    last: Expr | None = None
    for pieces, value in lines:
        for tests, words in _versions(_words(pieces, value), _MOST_SPLITS, True):
            test = ex.every(tests)
            if last and test == ex.denial(last):
                text[-1]["else"], last = words, None
            elif test == ex.TRUE:
                text.append(words)
                last = None
            elif test != ex.FALSE:
                text.append({"if": test.source, "text": words})
                last = test
    return text


def label_of(pieces: list[Piece], value: Callable[[Held], Expr]) -> list[Version]:
    """A label has no styles. It may need a version for each of a few conditions."""
    bare = [x._replace(style="", link=None) for x in pieces[:200]]
    return list(_versions(_words(bare, value), 2, False))


def _versions(words: list[Words], splits: int, is_prose: bool) -> Iterator[Version]:
    solid = [each for each in words if not _is_blank(each)]
    if not solid or (is_prose and _only_links(words)):
        return
    if common := [test for test in solid[0].tests if all(test in x.tests for x in solid)]:
        for tests, text in _versions(_given(words, common), splits, is_prose):
            yield (*common, *tests), text
        return
    fork = _fork(solid, splits)
    if fork and splits > -_MOST_FORKS:
        for test in (fork, ex.denial(fork)):
            for tests, text in _versions(_given(words, [test]), splits - 1, is_prose):
                yield (test, *tests), text
    elif is_prose and any(map(_is_awkward, solid)):
        for _, group in groupby(words, lambda each: each.tests):
            yield from _versions(list(group), 0, is_prose)
    else:
        yield from (((), part) for part in _template(_without_last_links(words), is_prose))


def _is_awkward(each: Words) -> bool:
    """Only a string can be left out of a sentence by an expression."""
    if not (each.tests and isinstance(each.content, Expr)):
        return False
    return each.content.kind is not str or len(each.content.source) > 200


def _fork(solid: list[Words], splits: int) -> Expr | None:
    """A condition for which the paragraph is better written twice."""
    for test in solid[0].tests:
        if all(test in x.tests or _is_ruled_out(x, test) for x in solid):
            return test
    awkward = next(filter(_is_awkward, solid), None)
    return awkward.tests[0] if awkward and splits > 0 else None


def _is_ruled_out(words: Words, test: Expr) -> bool:
    is_rival = test.subject and any(x.subject == test.subject and x != test for x in words.tests)
    return bool(is_rival) or ex.denial(test) in words.tests


def _given(words: list[Words], holding: list[Expr]) -> list[Words]:
    return [
        each._replace(tests=tuple(test for test in each.tests if test not in holding))
        for each in words
        if not any(_is_ruled_out(each, test) for test in holding)
    ]


def _without_last_links(words: list[Words]) -> list[Words]:
    """Links after the end of the last sentence are only choices."""
    last = max((n for n, each in enumerate(words) if _is_prose(each)), default=0)
    first = next((n for n in range(last, len(words)) if words[n].link), 0)
    before = "".join(x.content if isinstance(x.content, str) else "a" for x in words[last:first])
    return words[:first] if _SENTENCE_END.search(before[-20:]) else words


def _template(words: list[Words], is_prose: bool) -> list[str]:
    parts = []
    for style, group in groupby(words, lambda each: each.style):
        text = "".join(_sources(list(group)))
        lead, trail = " " * text.startswith(" "), " " * text.endswith(" ")
        is_styled = style and text.strip() and len(text) < _LONGEST // 10
        parts.append(f"{lead}{style}{text.strip()}{style}{trail}" if is_styled else text)
    whole = re.sub(" +", " ", "".join(parts)).strip()
    lines = [""]
    for token in _TOKEN.findall(whole):
        lines += [""] * (len(lines[-1]) > (_LONGEST if is_prose else 1000))
        lines[-1] += token
    return [line.strip() for line in (lines if is_prose else lines[:1]) if line.strip()]


def _sources(words: list[Words]) -> Iterator[str]:
    merged: list[tuple[Expr, str | Expr]] = []
    for (tests, is_words), group in groupby(words, lambda x: (x.tests, isinstance(x.content, str))):
        contents = [each.content for each in group]
        merged += [
            (ex.every(tests), x) for x in (["".join(map(str, contents))] if is_words else contents)
        ]
    while merged:
        test, content = merged.pop(0)
        if test == ex.FALSE:
            continue
        if isinstance(content, Expr):
            is_plain = test == ex.TRUE or content.kind is not str or len(content.source) > 200
            shown = f"{content.within(ex.OR)} if {test.within(ex.OR)} else ''"
            yield f"{{{content.source if is_plain else shown}}}"
        elif test == ex.TRUE or not content.strip():
            yield escape(content)
        else:
            quoted, otherwise = list(map(ex.quoted, _chunks(content))), "''"
            other = merged[0][1] if merged and merged[0][0] == ex.denial(test) else None
            if isinstance(other, str) and len("".join(quoted) + ex.quoted(other)) < 300:
                otherwise, quoted = ex.quoted(other), [ex.quoted(content)]
                merged.pop(0)
            yield from (f"{{{x} if {test.within(ex.OR)} else {otherwise}}}" for x in quoted)


def _chunks(text: str) -> list[str]:
    """Short enough to share an expression with a long condition."""
    most = 300 if len(ex.quoted(text)) == len(text) + 2 else 75
    return re.findall(rf".{{1,{most}}}(?: |$)|.{{1,{most}}}", text)
