"""Turning a Twine story into an adventure. Its code is reported, and never run."""

import re

from engine.authoring.twine.archive import read_archive
from engine.authoring.twine.story import Notes, chosen_story
from engine.authoring.twine.twee import read_twee
from engine.authoring.twine.writing import adventure_text
from engine.core.faults import Fault

__all__ = ["import_story"]


def import_story(text: str, file: str, title: str | None = None) -> tuple[str, list[Fault]]:
    """The adventure's TOML, and what its author should look at. Raises FileFault.

    `title` picks one story from an archive of several.
    """
    notes = Notes(file)
    is_page = re.match(r"\s*<", text) and re.search("<tw-storydata|storeArea", text, re.IGNORECASE)
    stories = read_archive(text, notes) if is_page else [read_twee(text, notes)]
    written = adventure_text(chosen_story(stories, title, notes), notes)
    return written, sorted(notes.warnings, key=lambda warning: warning.line)
