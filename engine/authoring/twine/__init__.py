"""Turning a Twine story into an adventure. Its code is read, and never run.

`formats` reads each passage into a `tree`. `pages` goes through the tree, with `logic` for its
expressions and vars, and `scenes` and `writing` make the adventure of what it finds.
"""

import re
from collections.abc import Mapping
from pathlib import PurePath

from attrs import frozen

from engine.authoring.twine.archive import read_archive
from engine.authoring.twine.converting import Conversion
from engine.authoring.twine.library import Library
from engine.authoring.twine.scenes import Scenes
from engine.authoring.twine.story import Notes, Story, TwinePassage, chosen_story
from engine.authoring.twine.twee import read_twee
from engine.authoring.twine.writing import adventure_text
from engine.core.faults import Fault
from engine.core.text import one_line

__all__ = ["Imported", "import_files", "import_story"]


@frozen
class Imported:
    toml: str
    # What the author should look at. Those with the code "todo" are marked in the adventure too.
    warnings: list[Fault]
    passages: int
    # Links and pieces of code.
    converted: int
    unconverted: int
    # The endings that only stand in for something that is missing.
    stand_ins: frozenset[str]
    # The passages whose link to the start is taken to mean "play again".
    presumed: list[str]


def import_story(text: str, file: str, title: str | None = None) -> Imported:
    """Raises FileFault. `title` picks one story from an archive of several."""
    return import_files({file: text}, file, title)


def import_files(texts: Mapping[str, str], name: str, title: str | None = None) -> Imported:
    """The Twee files and scripts of one story, by their names. `name` is that of the whole."""
    notes, stories = Notes(name), [Story()]
    for notes.file, text in texts.items():
        if len(texts) > 1 and notes.file.lower().endswith(".js"):
            script = TwinePassage(PurePath(notes.file).name, ["script"], text, 1, notes.file)
            stories[0].passages.append(script)
        elif re.match(r"\s*<", text) and re.search("<tw-storydata|storeArea", text, re.IGNORECASE):
            stories = read_archive(text, notes)
        elif len(texts) == 1 or re.search("^::", text, re.MULTILINE):
            read_twee(text, stories[0], notes)
        elif text.strip():
            notes.warn("this file has no passage, so it is left out", 1)
    notes.file = name
    try:
        conversion = Conversion(Library(chosen_story(stories, title, notes), notes))
        scenes = Scenes(conversion)
    except RecursionError:
        raise notes.refusal("the story's code is nested too deeply", code="limit") from None
    tally = conversion.tally
    warnings = sorted([*notes.warnings, *tally.missed.values()], key=lambda x: (x.file, x.line))
    return Imported(
        adventure_text(conversion, scenes, one_line(PurePath(name).stem) or "Untitled"),
        warnings,
        len({x.passage.name for x in conversion.pages} | conversion.library.included_names),
        len(tally.met) - len(tally.missed),
        len(tally.missed),
        frozenset(scenes.stand_ins),
        scenes.presumed,
    )
