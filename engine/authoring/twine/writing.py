"""A story's passages as the scenes of an adventure file."""

from pathlib import Path
from typing import Any

import tomli_w

from engine.adventure.model import FORMAT
from engine.authoring.twine.passages import ScannedPassage
from engine.authoring.twine.prose import label
from engine.authoring.twine.story import Notes, Story, TwinePassage
from engine.authoring.twine.syntax import Link, format_of
from engine.core.faults import did_you_mean
from engine.core.text import harmless, one_line, slug
from engine.rules.catalogue import DEFAULT_RULES
from engine.script.templates import escape

_SKIPPED_TAGS = {"script", "stylesheet", "Twine.private"}
# Passages that a story format runs or shows by itself, which are not places in the story.
_FORMAT_TAGS = {"widget", "init", "startup", "header", "footer"}
_FORMAT_TAGS |= {"debug-startup", "debug-header", "debug-footer"}
_FORMAT_NAMES = {f"Story{n}" for n in ("Init", "Caption", "Banner", "Menu", "Interface", "Share")}
_FORMAT_NAMES |= {f"Passage{name}" for name in ("Ready", "Done", "Header", "Footer")}
_FORMAT_NAMES |= {"StorySettings", "StoryIncludes", "StoryDisplayTitle"}
_ABOUT = {"StoryTitle": "title", "StoryAuthor": "author", "StorySubtitle": "blurb"}
_ENDINGS = ("victory", "defeat", "survival")
_HINTS = 20


def adventure_text(story: Story, notes: Notes) -> str:
    about = {"title": story.title or one_line(Path(notes.file).stem) or "Untitled"}
    passages, asides = [], []
    for passage in story.passages:
        passage.text = harmless(passage.text)
        if passage.name in _ABOUT:
            about |= {_ABOUT[passage.name]: one_line(passage.text)} if passage.text.strip() else {}
        elif _SKIPPED_TAGS & {*passage.tags}:
            continue
        elif passage.name != story.start and _is_the_formats(passage, story):
            message = "it is for the story format, and is not converted"
            notes.warn(f"passage '{passage.name}': {message}", passage.line, "macro")
            asides.append(_comment(f"The passage '{passage.name}'", [passage.text]))
        else:
            passages.append(passage)
    scenes = _Scenes(passages, format_of(story), notes)
    start = scenes.ids[_start(story, passages, notes)]
    head = {
        "format": FORMAT,
        "adventure": {**about, "rules": DEFAULT_RULES, "start": start, "party": ["player"]},
        "characters": {"player": {"name": "Traveller"}},
    }
    return "\n".join([tomli_w.dumps(head), *asides, *scenes.written(start)])


def _is_the_formats(passage: TwinePassage, story: Story) -> bool:
    tagged = _FORMAT_TAGS & {*passage.tags} and story.format not in ("chapbook", "snowman")
    return bool(tagged) or passage.name in _FORMAT_NAMES


def _start(story: Story, passages: list[TwinePassage], notes: Notes) -> str:
    names = [passage.name for passage in passages]
    if not names:
        raise notes.refusal("this story has no passage to play")
    if story.start and story.start not in names:
        hint = did_you_mean(story.start, names)
        raise notes.refusal(f"the start passage '{story.start}' is not in the story{hint}")
    if start := story.start or next((name for name in ("Start", "start") if name in names), ""):
        return start
    notes.warn(f"no start passage is named, so the story starts at '{names[0]}'", passages[0].line)
    return names[0]


class _Scenes:
    def __init__(self, passages: list[TwinePassage], format: str, notes: Notes) -> None:
        self._format, self._notes = format, notes
        self._names = {passage.name for passage in passages}
        self._taken: dict[str, int] = {}
        self._unwritten: list[str] = []
        self._passages = {self._new_id(passage.name): passage for passage in passages}
        # By the passage's name.
        self.ids: dict[str, str] = {}
        for id, passage in self._passages.items():
            if self.ids.setdefault(passage.name, id) != id:
                message = "an earlier passage has this name, and links lead to that one"
                notes.warn(f"passage '{passage.name}': {message}", passage.line)

    def written(self, start: str) -> list[str]:
        order = sorted(self._passages, key=lambda id: id != start)
        scenes = [self._scene(id, self._passages[id]) for id in order]
        for name in self._unwritten:
            scene = {**_title(name), "text": "This passage is not written yet."}
            scenes.append(_dumped(self.ids[name], {**scene, "ending": "survival"}))
        return scenes

    def _new_id(self, name: str) -> str:
        id = stem = slug(name[:80]) or "passage"
        while id in self._taken:
            self._taken[stem] += 1
            id = f"{stem}-{self._taken[stem]}"
        self._taken[id] = 1
        return id

    def _scene(self, id: str, passage: TwinePassage) -> str:
        scanned = ScannedPassage(passage, self._format, self._names, self._notes)
        scene = _title(passage.name)
        if text := scanned.paragraphs:
            scene["text"] = text if len(text) > 1 else text[0]
        routes = [
            (label(link.text, self._format) or "Go on", self._target(link, passage))
            for link in scanned.links
        ]
        if routes:
            scene["choices"] = [{"label": text, "goto": to} for text, to in dict.fromkeys(routes)]
        else:
            tags = [tag.lower() for tag in passage.tags]
            scene["ending"] = next((kind for kind in _ENDINGS if kind in tags), "survival")
        comments = _comment("Tags", [" ".join(passage.tags)] if passage.tags else [])
        return comments + _comment("Not converted", scanned.left_out) + _dumped(id, scene)

    def _target(self, link: Link, passage: TwinePassage) -> str:
        if link.target not in self._names:
            if link.target not in self.ids:
                self.ids[link.target] = self._new_id(link.target)
                self._unwritten.append(link.target)
                self._notes.count_passages(len(self.ids))
            few = len(self._notes.warnings) < _HINTS and len(self._names) < 2000
            hint = did_you_mean(link.target, sorted(self._names)) if few else ""
            message = f"there is no passage '{link.target[:100]}', so an ending stands in{hint}"
            self._notes.warn(f"passage '{passage.name[:100]}': {message}", link.line, "link")
        return self.ids[link.target]


def _title(name: str) -> dict[str, Any]:
    return {"title": escape(name[:1000])} if name else {}


def _dumped(id: str, scene: dict[str, Any]) -> str:
    return tomli_w.dumps({"scenes": {id: scene}}, indent=2)


def _comment(heading: str, texts: list[str]) -> str:
    lines = [line.rstrip() for text in texts for line in harmless(text).strip().splitlines()]
    if len(lines) == 1:
        return f"# {heading}: {lines[0]}\n"
    return "".join([f"# {heading}:\n", *(f"#   {line}\n" for line in lines)]) if lines else ""
