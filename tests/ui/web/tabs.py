"""A tab without a browser: the bridge, and storage that behaves as storage.js does."""

import json
import os
from base64 import b64encode
from tempfile import mkdtemp

from engine.publishing.stories import edition_of
from engine.ui.web.bridge import Bridge
from tests.support import adventure

CELLAR = """
[vars]
oil = { start = 8, min = 0, max = 10, name = "Lamp oil" }
word = ""
parts = 0
[monsters.rat]
name = "Rat"
health = 30
attack = 1
defense = 1
speed = 1
[[monsters.rat.moves]]
id = "leap"
tell = "The rat gathers itself."
do = "attack(1)"
[scenes.start]
title = "The hall"
text = ["It is *dark*.", { text = "GORY", tags = ["gore"], milder = "Mild." }]
[[scenes.start.choices]]
id = "climb"
label = "Climb"
stakes = "A fall would be bad."
check = { skill = "athletics", target = 3 }
do = "oil -= 1"
[[scenes.start.choices]]
id = "speak"
label = "Speak"
input = { text = "Who goes there?", into = "word" }
success.text = "It says {word}."
[[scenes.start.choices]]
id = "down"
label = "Go down"
goto = "cellar"
[[scenes.start.choices]]
id = "spoil"
label = "Spoil"
do = "oil = 6 // parts"
[[scenes.start.choices]]
id = "leave"
label = "Leave"
goto = "out"
[[scenes.start.choices]]
id = "unlock"
label = "Unlock"
requires = "oil > 9"
locked = "You need more oil"
[scenes.cellar]
title = "The cellar"
encounter = { monsters = ["rat"], victory.goto = "out", fled.goto = "start" }
[scenes.out]
title = "Daylight"
ending = "survival"
"""


def cellar(body=CELLAR, **keys):
    return edition_of([adventure(body, about='id = "cellar"', **keys)])


class Tab:
    def __init__(self, edition, storage=None):
        self.edition, self.storage = edition, {} if storage is None else storage
        self._bridge, self._known, self._sent = Bridge(edition), {}, []
        self._home = mkdtemp(dir=os.environ["WEB_HOMES"])
        self.screen = self.reply = None
        self.ask("leave")

    def another(self, edition=None):
        return Tab(edition or self.edition, self.storage)

    def ask(self, do, **request):
        os.environ["HORRORCRAFT_HOME"] = self._home
        changes = [e for name, e in self.storage.items() if self._known.get(name) is not e]
        changes += [{"name": name, "text": None} for name in self._known.keys() - self.storage]
        if do in ("open", "watch"):
            request["text"] = self.storage[request["name"]]["whole"]
        reply = self._bridge.handle({"do": do, "changes": changes, **request})
        self.reply = json.loads(json.dumps(reply))
        for write in self.reply["writes"]:
            pieces = []
            for piece in write.get("pieces", [write["text"]]):
                pieces += [piece] if isinstance(piece, str) else self._sent[slice(*piece)]
            self._sent = pieces if write.get("autosave") else self._sent
            if not write.get("unchanged"):
                self.storage[write["name"]] = write | {"whole": "".join(pieces)}
        self._known = dict(self.storage)
        self.screen = self.reply.get("screen", self.screen)
        return self.reply

    def begin(self, story=0, seed="1", **wishes):
        """Takes the first option at each question before the game."""
        self.ask("begin", story=story, seed=seed, **wishes)
        while not self.screen["playing"]:
            self.type("1")
        return self

    def type(self, *lines):
        for line in lines:
            self.ask("line", line=line)
        return self.reply

    def press(self, text):
        return self.type(next(o["line"] for o in self.options if o["text"].startswith(text)))

    def click(self, blocks, text):
        buttons = [action for block in blocks for action in block.get("actions", ())]
        return self.ask(**next(one["request"] for one in buttons if one["text"] == text))

    def upload(self, text, file="mine.toml"):
        data = text.encode() if isinstance(text, str) else text
        return self.ask("upload", file=file, data=b64encode(data).decode())

    @property
    def options(self):
        return self.screen["question"]["options"]

    @property
    def saved(self):
        return self.storage[self.reply["game"]]["whole"]


def words(value):
    """All the text in a part of a reply."""
    return json.dumps(value, ensure_ascii=False)
