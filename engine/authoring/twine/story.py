"""A Twine story, whichever kind of file it came in."""

from attrs import Factory, define

from engine.authoring.twine.tree import Source
from engine.core import limits
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import listed, one_line


@define(eq=False)
class TwinePassage:
    name: str
    tags: list[str]
    text: str
    # The line of the file on which its text starts.
    line: int
    file: str

    @property
    def is_script(self) -> bool:
        return "script" in self.tags


@define
class Story:
    title: str = ""
    # The story format, such as "harlowe", in small letters. It is empty if the file does not say.
    format: str = ""
    start: str = ""
    passages: list[TwinePassage] = Factory(list)


@define
class Notes:
    """What the author is told."""

    file: str
    warnings: list[Fault] = Factory(list)
    marks: int = 0
    _work: int = 0

    def warn(self, message: str, line: int = 0, code: str = "twine", file: str = "") -> None:
        self.warnings.append(Fault(one_line(message), file or self.file, line, 1, code, "warning"))

    def refusal(
        self, message: str, line: int = 0, code: str = "twine", file: str = ""
    ) -> FileFault:
        return FileFault(Fault(one_line(message), file or self.file, line, 1, code))

    def too_deep(self, at: Source) -> FileFault:
        message = f"passage '{at.passage}' is nested past the limit of {limits.STORY_NESTING}"
        return self.refusal(message, at.line, "limit", at.file)

    def work(self, parts: int) -> None:
        """Passages that include each other can multiply without end."""
        self._work += parts
        if self._work > limits.STORY_PARTS:
            what = f"{limits.STORY_PARTS:,} parts, with all that its passages include"
            raise self.refusal(f"the story is over the limit of {what}", code="limit")

    def start_work(self) -> None:
        self._work = 0

    def count(self, marks: int) -> None:
        self.marks += marks
        if self.marks > limits.STORY_MARKS:
            what = f"{limits.STORY_MARKS:,} lines, links and marks of code"
            raise self.refusal(f"the story is over the limit of {what}", code="limit")

    def count_passages(self, passages: int) -> None:
        if passages > limits.PASSAGES:
            raise self.refusal(f"over the limit of {limits.PASSAGES:,} passages", code="limit")


def chosen_story(stories: list[Story], title: str | None, notes: Notes) -> Story:
    titles = listed(f"'{story.title}'" for story in stories[:20])
    if title is None:
        if len(stories) > 1:
            notes.warn(f"this archive has {titles}. The first is imported; --story picks another")
        return stories[0]
    for story in stories:
        if story.title.casefold() == title.strip().casefold():
            return story
    raise WrongCall(f"{notes.file} has no story '{title}'; it has {titles}")
