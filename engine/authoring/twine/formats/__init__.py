"""A reader for each story format. Each turns a passage into the same kind of tree."""

import re

from engine.authoring.twine.formats.harlowe import Harlowe
from engine.authoring.twine.formats.markdown import VARS, Chapbook, Snowman
from engine.authoring.twine.formats.markup import Markup
from engine.authoring.twine.formats.sugarcube import SugarCube
from engine.authoring.twine.story import Story

_NAMED = {"harlowe": Harlowe, "sugarcube": SugarCube, "chapbook": Chapbook, "snowman": Snowman}
_SIGNS: dict[type[Markup], re.Pattern[str]] = {
    SugarCube: re.compile(r"<<(?:/?[a-z]++[ >]|[=-] )|\[img\[|data-passage="),
    Harlowe: re.compile(
        r"\((?:set|put|if|print|display|go-?to|either|(?:link|click|text)[\w-]*+):"
    ),
    Snowman: re.compile(r"<%[= ]"),
}


def format_of(story: Story) -> type[Markup]:
    """What the story says it is written for, or else what it looks like."""
    for name, reader in _NAMED.items():
        if name in story.format:
            return reader
    texts = [each.text for each in story.passages if not each.is_script]
    scores = {kind: sum(bool(sign.search(x)) for x in texts) for kind, sign in _SIGNS.items()}
    scores[Chapbook] = sum(bool(VARS.match(text[:5000])) for text in texts)
    likeliest = max(scores, key=scores.__getitem__)
    return likeliest if scores[likeliest] else Markup
