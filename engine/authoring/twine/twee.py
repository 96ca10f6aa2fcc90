"""Twee 3."""

import json
import re
from typing import Any

from engine.authoring.twine.story import Notes, Story, TwinePassage
from engine.core.text import one_line

_HEADER = re.compile(r"^::(.*)\n?", re.MULTILINE)
_PARTS = re.compile(r"((?:\\.|[^\[{])*+)(?:\[((?:\\.|[^\]])*+)\])?\s*+(.*)")


def read_twee(text: str, story: Story, notes: Notes) -> None:
    """Adds its passages to the story."""
    notes.count_passages(text.count("\n::"))
    before, *parts = _HEADER.split(text)
    if not parts:
        cure = "Twee starts each passage with '::', and Twine 2 HTML has <tw-storydata>"
        raise notes.refusal(f"this is not a Twine story: {cure}")
    if before.strip():
        notes.warn("the text before the first passage is left out", 1)
    line = before.count("\n") + 1
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        passage = _passage(header, body, line, notes)
        if passage.name == "StoryTitle":
            story.title = one_line(passage.text)
        elif passage.name == "StoryData":
            data = _object(passage.text)
            if data is None:
                notes.warn("StoryData is not valid JSON, so its start passage is not known", line)
            story.start = one_line(str((data or {}).get("start") or ""))
            story.format = str((data or {}).get("format") or "").lower()
        else:
            story.passages.append(passage)
        line += 1 + body.count("\n")
    notes.count_passages(len(story.passages))


def _passage(header: str, body: str, line: int, notes: Notes) -> TwinePassage:
    parts = _PARTS.match(header)
    assert parts is not None
    name, tags = (one_line(re.sub(r"\\(.)", r"\1", part or "")) for part in parts.group(1, 2))
    name = name.strip()
    # The metadata only places the passage on Twine's map. Twee 2 wrote that as <x,y>.
    if (rest := parts[3].strip()) and _object(rest) is None and not rest.startswith("<"):
        notes.warn(f"passage '{name}': its header ends in '{rest[:60]}', which is left out", line)
    text = re.sub(r"^\\(?=\\*+::)", "", body, flags=re.MULTILINE)
    return TwinePassage(name, tags.split(), text.rstrip(), line + 1, notes.file)


def _object(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
