"""A story's passages as trees, sorted by what the story format does with each."""

import re
from functools import cached_property

from engine.authoring.twine import tree
from engine.authoring.twine.formats import format_of
from engine.authoring.twine.formats.harlowe import Harlowe
from engine.authoring.twine.formats.javascript import script
from engine.authoring.twine.formats.markdown import Chapbook, Snowman
from engine.authoring.twine.formats.markup import Context
from engine.authoring.twine.formats.sugarcube import SugarCube
from engine.authoring.twine.story import Notes, Story, TwinePassage
from engine.authoring.twine.tree import Body, NotConverted, Source
from engine.core.faults import did_you_mean
from engine.core.text import harmless, one_line, slug

# Where a way leads if it could not be converted.
UNKNOWN_PASSAGE = "An unknown passage"
_ABOUT = {"StoryTitle": "title", "StoryAuthor": "author", "StorySubtitle": "blurb"}
_TAGS = {"startup": "startup", "header": "header", "footer": "footer", "widget": "widget"}
_TAGS |= {"init": "init", "stylesheet": "", "Twine.private": "", "annotation": ""}
_TAGS |= dict.fromkeys(("debug-startup", "debug-header", "debug-footer"), "")
_TAGS |= {f"Twine.{kind}": "" for kind in ("image", "audio", "video", "vtt")}
# In the order in which SugarCube runs them. Its side bar is shown last, as a footer.
_NAMES = {"StoryInit": "init", "PassageReady": "ready", "PassageHeader": "header"}
_NAMES |= {"PassageFooter": "footer", "PassageDone": "done"}
_NAMES |= dict.fromkeys(("StoryCaption", "StoryMenu"), "sidebar")
_NAMES |= {f"Story{x}": "" for x in ("Banner", "Interface", "Share", "Settings", "DisplayTitle")}
_NAMES |= {"StoryIncludes": ""}
_PRINTS = {Harlowe: "(print: {})", SugarCube: "<<= {}>>", Chapbook: "{{{}}}", Snowman: "<%= {} %>"}


class Library:
    def __init__(self, story: Story, notes: Notes) -> None:
        self.notes, self.format = notes, format_of(story)
        self.about = {"title": story.title} if story.title else {}
        self.scripts = [each for each in story.passages if each.is_script and each.text.strip()]
        self.passages: list[TwinePassage] = []
        self._by_name: dict[str, TwinePassage] = {}
        self._roles: dict[str, list[TwinePassage]] = {}
        for passage in story.passages:
            passage.text = harmless(passage.text)
            if passage.name in _ABOUT:
                self.about[_ABOUT[passage.name]] = passage.text
            elif not passage.is_script:
                self._sort(passage, story.start)
        self._context = Context(notes, self._by_name)
        self._trees: dict[object, Body] = {}
        self._regions: dict[TwinePassage, dict[str, list[tree.Region]]] = {}
        self._taken: dict[str, int] = {}
        self.start = self._start(story)
        self.id_of = {passage: self.new_id(passage.name) for passage in self.passages}
        self.ids = {name: self.id_of[x] for name, x in self._by_name.items() if x in self.id_of}
        # Links to passages that are not there, and the passages that others include.
        self.missing: dict[str, Source] = {}
        self.included_names: set[str] = set()
        for passage in self._roles.get("widget", ()):
            self.tree_of(passage)
        for key, text in list(self.about.items()):
            self.about[key] = one_line(text if key == "title" else self._words(text))[:1000]

    def _sort(self, passage: TwinePassage, start: str) -> None:
        has_roles = self.format not in (Chapbook, Snowman)
        roles = [_TAGS[x] for x in passage.tags if x in _TAGS and (has_roles or not _TAGS[x])]
        roles += [_NAMES[passage.name]] if passage.name in _NAMES else []
        if self._by_name.setdefault(passage.name, passage) is not passage:
            message = "an earlier passage has this name, and links lead to that one"
            self.notes.warn(f"passage '{passage.name}': {message}", passage.line, file=passage.file)
        if passage.name == start or not roles:
            self.passages.append(passage)
        for role in roles if passage.name != start else ():
            self._roles.setdefault(role, []).append(passage)

    def _start(self, story: Story) -> str:
        names = [passage.name for passage in self.passages]
        if not names:
            raise self.notes.refusal("this story has no passage to play")
        if story.start and story.start not in names:
            hint = did_you_mean(story.start, names)
            raise self.notes.refusal(f"the start passage '{story.start}' is not in the story{hint}")
        start = story.start or next((name for name in ("Start", "start") if name in names), None)
        if start is None:
            first = self.passages[0]
            message = f"no start passage is named, so the story starts at '{first.name}'"
            self.notes.warn(message, first.line, file=first.file)
        start = names[0] if start is None else start
        self._by_name[start] = self.passages[names.index(start)]
        return start

    def _words(self, markup: str) -> str:
        nodes = tree.all_of(self.parsed(markup, self.source(self.passages[0])))
        words = (node.words for node in nodes if isinstance(node, tree.Text))
        return re.sub(f"[{tree.BREAK}{tree.SEAM}]", " ", "".join(words))

    def new_id(self, name: str) -> str:
        id = stem = slug(name[:80]) or "passage"
        while id in self._taken:
            self._taken[stem] += 1
            id = f"{stem}-{self._taken[stem]}"
        self._taken[id] = 1
        return id

    def named(self, name: str) -> TwinePassage:
        return self._by_name[name]

    def source(self, passage: TwinePassage) -> Source:
        return Source(passage.text, passage.name, passage.file, passage.line)

    def tree_of(self, passage: TwinePassage) -> Body:
        if passage not in self._trees:
            body = self.format(passage, self._context).read()
            is_joined = "nobr" in passage.tags and self.format is SugarCube
            self._trees[passage] = (tree.Styled("joined", body),) if is_joined else body
        return self._trees[passage]

    def parsed(self, markup: str, at: Source) -> Body:
        """A string that is printed."""
        if markup not in self._trees:
            passage = TwinePassage(at.passage, [], "", at.line, at.file)
            self._trees[markup] = self.format(passage, self._context).inner(markup)
        return self._trees[markup]

    def printing(self, name: str) -> str:
        return _PRINTS.get(self.format, "").format(name)

    @property
    def comma(self) -> str:
        """What stands between the items of a list that is printed."""
        return ", " if self.format is SugarCube else ","

    @cached_property
    def has_clicks(self) -> bool:
        clicks = re.compile(r"\((?:click|mouse)", re.IGNORECASE)
        return self.format is Harlowe and any(clicks.search(x.text) for x in self._by_name.values())

    def _role(self, role: str) -> list[Body]:
        passages = sorted(self._roles.get(role, ()), key=lambda passage: passage.name)
        trees = [self.tree_of(passage) for passage in passages]
        is_silent = role in ("init", "ready", "done")
        return [(tree.Styled("silent", body),) for body in trees] if is_silent else trees

    @cached_property
    def startup(self) -> list[Body]:
        scripts = (script(each.text, self.source(each)) for each in self.scripts)
        return [*scripts, *self._role("init"), *self._role("startup")]

    @cached_property
    def _frame(self) -> list[list[tuple[Body, bool]]]:
        around = ("ready", "header"), ("footer", "done", "sidebar")
        return [[(body, True) for role in roles for body in self._role(role)] for roles in around]

    def shown(self, passage: TwinePassage) -> list[tuple[Body, bool]]:
        """What makes up its page, each with whether it is on every page."""
        return [*self._frame[0], (self.tree_of(passage), False), *self._frame[1]]

    def included(self, name: str) -> Body:
        if name not in self._by_name:
            raise NotConverted(f"there is no passage '{name[:100]}'")
        self.included_names.add(name)
        return self.tree_of(self._by_name[name])

    def widget(self, name: str) -> Body:
        if name not in self._context.widgets:
            raise NotConverted(f"<<{name}>> has no equal in an adventure")
        return self._context.widgets[name]

    def regions(self, passage: TwinePassage) -> dict[str, list[tree.Region]]:
        if passage not in self._regions:
            found = self._regions[passage] = {}
            for node in (node for body, _ in self.shown(passage) for node in tree.all_of(body)):
                if isinstance(node, tree.Region):
                    for name in node.names:
                        found.setdefault(name, []).append(node)
        return self._regions[passage]

    def expect(self, name: str, at: Source) -> None:
        """Note that a link leads to it."""
        if name not in self.ids and name in self._by_name:
            # Such as a header that is also a place.
            self.passages.append(passage := self._by_name[name])
            self.ids[name] = self.id_of[passage] = self.new_id(name)
        elif name not in self.ids and name not in self.missing:
            self.missing[name] = at
            self.notes.count_passages(len(self.ids) + len(self.missing))
