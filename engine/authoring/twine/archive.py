"""Twine 2 HTML: an archive, or a published story with its story format around it.

Twine writes only a few elements and escapes all that is inside them, so they are picked out in one
pass. Python's own HTML parser takes quadratic time on some broken pages in releases still in use.
"""

import re
from collections.abc import Iterator
from html import unescape

from engine.authoring.twine.story import Notes, Story, TwinePassage
from engine.core.text import composed, one_line

_OPENING = re.compile(r"<!--|<(script|style|tw-storydata|tw-passagedata)(?=[\s>/])", re.IGNORECASE)
_TAG = re.compile(r"""(?:[^>"']|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""([^\s=/>]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]*+)))?""")
_CLOSING = {
    "": re.compile("-->"),
    **{n: re.compile(rf"</{n}\s*+>", re.IGNORECASE) for n in ("script", "style", "tw-passagedata")},
}


def read_archive(text: str, notes: Notes) -> list[Story]:
    stories: list[Story] = []
    start_node = ""
    for name, attributes, content, line in _elements(text, notes):
        called = one_line(attributes.get("name", "")).strip()
        if name == "tw-storydata":
            stories.append(Story(called, attributes.get("format", "").lower()))
            start_node = attributes.get("startnode", "")
        elif name == "script" and stories and attributes.get("id") == "twine-user-script":
            script = TwinePassage("Story JavaScript", ["script"], content, line, notes.file)
            stories[-1].passages.append(script)
        elif name == "tw-passagedata" and stories:
            tags = attributes.get("tags", "").split()
            stories[-1].passages.append(
                TwinePassage(called, tags, decoded(content), line, notes.file)
            )
            notes.count_passages(len(stories[-1].passages))
            if start_node and attributes.get("pid") == start_node:
                stories[-1].start = called
    if not stories:
        raise notes.refusal("this page has no Twine 2 story; a Twine 1 story must be made Twee")
    # Nothing else shows that a file was cut between two passages.
    if not re.search("</tw-storydata", text, re.IGNORECASE):
        notes.warn("the story is never closed, so the file may be cut short", text.count("\n") + 1)
    return stories


def attributes_in(tag: str) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag[:100_000])
    return {key.lower(): decoded("".join(values)) for key, *values in found}


def decoded(text: str) -> str:
    # A number too long for Python to convert is no character anyway.
    return composed(unescape(re.sub(r"&#[0-9]{100,}", "\ufffd", text)))


def _elements(text: str, notes: Notes) -> Iterator[tuple[str, dict[str, str], str, int]]:
    at, counted, line = 0, 0, 1
    while opening := _OPENING.search(text, at):
        notes.count(1)
        line += text.count("\n", counted, opening.start())
        name, counted, at = (opening[1] or "").lower(), opening.start(), opening.end()
        attributes: dict[str, str] = {}
        content = ""
        if name:
            tag = _TAG.match(text, at)
            if tag is None:
                raise notes.refusal(f"the file is cut short: this <{name}> is never closed", line)
            at = tag.end()
            attributes = attributes_in(tag[0])
            notes.count(len(tag[0][:100_000]) // 100 + max(len(attributes) - 10, 0))
        if name in _CLOSING:
            closing = _CLOSING[name].search(text, at)
            if closing is None:
                raise notes.refusal(f"the file is cut short: {opening[0]} is never closed", line)
            content, at = text[at : closing.start()], closing.end()
        yield name, attributes, content, line
