"""Tiny Twine stories, imported and played."""

from engine import start_game
from engine.authoring.twine import import_story
from engine.authoring.twine.summary import summary
from engine.session.shelf import load_texts
from tests.support import story


class Imported:
    def __init__(self, text, title=None, seed=1):
        self.result = import_story(text, "story.twee", title)
        self.toml = self.result.toml
        self.warnings = [str(warning) for warning in self.result.warnings]
        self.adventure = load_texts({"story.toml": self.toml})
        self.game = start_game(self.adventure, seed=seed)
        self.scenes = self.adventure.scenes
        self.prose = story(self.game.events)

    @property
    def labels(self):
        return [option["text"] for option in (self.game.question or {}).get("options", ())]

    @property
    def summary(self):
        return summary(self.result, self.adventure)

    def click(self, *labels):
        """Gives the prose that follows the last. At a text box, the label is what is typed."""
        for label in labels:
            is_box = self.game.question["kind"] == "input"
            self.prose = story(self.game.answer(label if is_box else self.labels.index(label) + 1))
        return self.prose


def twee(text, format):
    return f':: StoryData\n{{"format": "{format}"}}\n:: Start\n{text}\n:: End\nDone.'


def passage(text, format="", seed=1):
    """A story that starts with this text, and has a passage called End."""
    return Imported(twee(text, format), seed=seed)
