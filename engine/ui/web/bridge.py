"""The page's way into the engine: a request in JSON, and its reply. See protocol.js."""

import json
import os
from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import cache, partial
from tempfile import mkdtemp
from typing import Any

from engine.controller.controller import Controller
from engine.controller.dialog import Dialog
from engine.core.faults import HorrorcraftError, Refused
from engine.core.text import harmless
from engine.session.game import Game
from engine.session.notices import notice
from engine.session.profile.home import home
from engine.session.saves.history import History
from engine.session.saves.reader import parse_save
from engine.session.shelf import load_texts
from engine.ui.playback import Playback
from engine.ui.web import openings, panels, transcript
from engine.ui.web.blocks import Block, blocks
from engine.ui.web.edition import Edition, read_edition
from engine.ui.web.sitting import Sitting
from engine.ui.web.store import SAVES, BrowserStore, plain_name
from engine.ui.web.uploads import read_upload

Message = dict[str, Any]


def handle(request: str) -> str:
    # No path of the page's own making means anything to a player.
    reply = json.dumps(_bridge().handle(json.loads(request)))
    return reply.replace(f"{home().as_posix()}/", "")


@cache
def _bridge() -> "Bridge":
    os.environ["HORRORCRAFT_HOME"] = mkdtemp()
    return Bridge(read_edition())


class Bridge:
    """One tab. It shows the cover, a sitting, or a replay, which may be laid over a sitting."""

    def __init__(self, edition: Edition) -> None:
        self._store = BrowserStore(edition)
        self._loaders = [cache(partial(load_texts, story.files)) for story in edition.stories]
        self._sitting: Sitting | None = None
        self._playback: Playback | None = None
        self._pictures_sent: set[str] = set()

    def handle(self, request: Message) -> Message:
        """Whatever goes wrong is told as `trouble`, and the game is as it was."""
        store = self._store
        try:
            store.learn(request.get("changes", []))
            reply = _REQUESTS[request["do"]](self, request)
        except HorrorcraftError as error:
            reply = {"trouble": harmless(str(error))}
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            reply = {"trouble": f"Horrorcraft has gone wrong ({cause}). Your saves are kept."}
        if "trouble" in reply and request.get("do") == "line":
            reply |= self._revived()
        reply |= {"writes": store.writes, "downloads": store.downloads}
        store.writes, store.downloads = [], []
        game = SAVES + store.autosave_place if store.autosave_place else ""
        return reply | {"game": game, "pictures": self._new_pictures(reply)}

    @property
    def _controller(self) -> Controller:
        if not (self._sitting and self._sitting.controller):
            raise Refused("No game has begun.")
        return self._sitting.controller

    def _shown(self, screen: Block | None) -> Message:
        return {"screen": screen} if screen else self.leave({})

    def _revived(self) -> Message:
        return self._shown(self._sitting.revive() if self._sitting else None)

    def _sit(self, title: str, opening: Dialog[Game | None]) -> Message:
        """If the opening fails, whatever was in play is left as it was."""
        sitting = Sitting(self._store, title, opening)
        screen = sitting.respond()
        self._sitting, self._playback = sitting, None
        if not sitting.controller:
            self._store.use_autosave("")
        return self._shown(screen) | {"fresh": True}

    def leave(self, _: Message) -> Message:
        self._sitting = self._playback = None
        self._store.use_autosave("")
        return {"cover": panels.latest(self._store)}

    def begin(self, request: Message) -> Message:
        """`story` is its place in the edition, or null for free play."""
        at = request["story"]
        title = "Free play" if at is None else self._store.edition.stories[at].title
        load = None if at is None else self._loaders[at]
        return self._sit(title, openings.begin(self._store, load, openings.setup_from(request)))

    def open(self, request: Message) -> Message:
        history, name = _saved(request)
        opening = openings.reopen(self._store, history, name, bool(request.get("reloaded")))
        return self._sit(history.title, opening)

    def line(self, request: Message) -> Message:
        return self._shown(self._sitting.respond(request["line"]) if self._sitting else None)

    def earlier(self, request: Message) -> Message:
        history, settings = self._controller.game.history, self._controller.settings
        return {"earlier": transcript.earlier(history, request["before"], settings)}

    def view(self, request: Message) -> Message:
        topic, store = request["topic"], self._store
        if topic != "saves":
            return {"panel": panels.panel(self._controller, topic, request.get("rest", ""))}
        is_playing = store.autosave_place and not self._playback
        panel = (panels.saving(store) if is_playing else []) + panels.library(store)
        is_at_cover = not (self._sitting or self._playback)
        return {"panel": panel} | ({"cover": panels.latest(store)} if is_at_cover else {})

    def command(self, request: Message) -> Message:
        """A panel's button. It takes no turn, so the open question is left alone."""
        records = self._controller.respond(f"/{request['line']}")
        notes = [record for record in records if record["event"] == "note"]
        # The panel itself shows a note, or how a setting now stands.
        unsaid = ("question", "note", *(("info", "notice") * (request["topic"] == "settings")))
        said = blocks((record for record in records if record["event"] not in unsaid), True)
        assert self._sitting
        return {"screen": self._sitting.screen(notes), "said": said, **self.view(request)}

    def upload(self, request: Message) -> Message:
        file, store = harmless(request["file"]), self._store
        found = read_upload(file, b64decode(request["data"]), store.edition)
        if isinstance(found, History):
            reply = self._watch(found, len(found.turns) - 1)
            store.keep_checkpoint(found, store.free_name(plain_name(file, "save")))
            return reply
        store.add_characters(file, found)
        said = notice(f"{file} is kept, and will be offered when a game begins.", "boon")
        return {"said": blocks([said], True), **self.view({"topic": "saves"})}

    def watch(self, request: Message) -> Message:
        return self._watch(_saved(request)[0], 0)

    def _watch(self, history: History, at: int) -> Message:
        playback = Playback(history)
        playback.go(at)
        frame = transcript.frame(playback, self._store.settings())
        self._playback = playback
        return {"frame": frame, "fresh": True}

    def seek(self, request: Message) -> Message:
        assert self._playback
        self._playback.go(request["at"])
        return {"frame": transcript.frame(self._playback, self._store.settings())}

    def take_over(self, _: Message) -> Message:
        assert self._playback
        history = self._playback.history.branch(self._playback.at + 1)
        return self._sit(history.title, openings.reopen(self._store, history, "", False))

    def stop_watching(self, _: Message) -> Message:
        self._playback = None
        return self._revived() | {"fresh": True}

    def _new_pictures(self, reply: Message) -> dict[str, str]:
        """Each picture is sent once. Its block is given a name that no other story's has."""
        controller = self._sitting and self._sitting.controller
        game = controller.game.history if controller else None
        history = self._playback.history if self._playback else game
        new = {}
        for block in _pictures_in(reply):
            story = history and self._store.story_of(history)
            picture = story.pictures.get(block["picture"]) if story else None
            name = block["picture"] = f"{story.id}/{block['picture']}" if story and picture else ""
            if picture and name not in self._pictures_sent:
                self._pictures_sent.add(name)
                new[name] = picture.address
        return new


def _saved(request: Message) -> tuple[History, str]:
    name = request["name"].removeprefix(SAVES)
    if request["text"] is None:
        raise Refused(f"The save '{name}' is no longer in this browser.")
    return parse_save(request["text"], name), name


def _pictures_in(value: object) -> Iterator[Block]:
    if isinstance(value, dict) and value.get("kind") == "picture" and "picture" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _pictures_in(inner) if isinstance(inner, dict | list) else ()


_REQUESTS: dict[str, Callable[[Bridge, Message], Message]] = {
    "leave": Bridge.leave,
    "begin": Bridge.begin,
    "open": Bridge.open,
    "line": Bridge.line,
    "earlier": Bridge.earlier,
    "view": Bridge.view,
    "command": Bridge.command,
    "upload": Bridge.upload,
    "watch": Bridge.watch,
    "seek": Bridge.seek,
    "take over": Bridge.take_over,
    "stop watching": Bridge.stop_watching,
}
