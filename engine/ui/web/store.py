"""The controller's store in a browser, which has no folder for it to keep.

The browser holds entries by name, such as "saves/night-ferry-1a2b3c". Each request says which of
them have changed, and each reply which to write. Of a save, only its first lines are known here.
Characters, settings and endings are small, and are laid out in the engine's in-memory file system,
so that the terminal's own code reads and writes them.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from engine.adventure.model import Adventure
from engine.adventure.pictures import Picture
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault, FileInTheWay
from engine.core.plain_data import Misshapen, from_plain
from engine.core.text import slug
from engine.session import endings
from engine.session.game import Game
from engine.session.profile import characters
from engine.session.profile.home import home
from engine.session.profile.settings import read_settings, write_veil, write_verbose
from engine.session.saves.history import History, game_name, new_game_id
from engine.session.saves.reader import Summary
from engine.session.saves.writer import save_pieces
from engine.session.writing import vet_target, write_file
from engine.ui.web.edition import Edition, Story

# Its `name` and `text`. A save also has its `story`, and the `edition` that it was last opened in.
Entry = dict[str, Any]
SAVES, CHARACTERS = "saves/", "characters/"
FREE_PLAY = "free-play"
# Every local file shares one storage, so a name found there is not trusted as a path.
_FILE = re.compile(r"(settings|endings|characters/[^/\\\0.][^/\\\0]{0,99})\.toml")


class BrowserStore:
    guests = staticmethod(characters.kept_guests)
    kept = staticmethod(characters.kept_characters)
    settings = staticmethod(read_settings)
    endings = staticmethod(endings.read_endings)
    settings_place = "this browser"

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.autosave_place = ""
        # For the next reply: entries to write, and files to hand to the player.
        self.writes: list[Entry] = []
        self.downloads: list[Entry] = []
        # Whether the game has just left its autosave to another tab.
        self.has_forked = False
        self._saves: dict[str, Entry] = {}
        self._files: dict[str, bytes] = {}
        self._is_taken = self._is_current = False
        # The autosave as it was last sent.
        self._pieces: list[bytes] = []

    def learn(self, changes: list[Entry]) -> None:
        """Take in what others have written. An entry with no text has been removed."""
        for entry in changes:
            name, text = entry["name"], entry.get("text")
            if name.startswith(SAVES):
                self._is_taken |= name == SAVES + self.autosave_place
                self._saves.pop(name, None)
                self._saves |= {name: entry} if isinstance(text, str) else {}
            elif _FILE.fullmatch(name):
                path = home() / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)
                self._files.pop(name, None)
                if isinstance(text, str):
                    self._files[name] = text.encode("utf-8", "replace")
                    path.write_bytes(self._files[name])

    def story_of(self, history: History) -> Story | None:
        """The adventure in this edition that the game is of, as it was then or is now."""
        id = _id_of(history)
        return next((s for s in self.edition.stories if id in (s.id, s.title)), None)

    def entry(self, name: str) -> Entry:
        return self._saves.get(SAVES + name, {})

    def use_autosave(self, name: str, is_current: bool = False) -> None:
        """If the browser has the game just as it is, the first save writes nothing.

        So to look at a game in a second tab is not to take it from the first.
        """
        self.autosave_place, self._is_taken, self._pieces = name, False, []
        self._is_current = is_current

    def new_autosave(self, history: History, beside: str = "") -> None:
        self.use_autosave(self.free_name(game_name(history.title, history.id)))

    def free_name(self, stem: str) -> str:
        return next(name for name in _numbered(stem) if SAVES + name not in self._saves)

    def save(self, history: History, name: str = "", overwrite: bool = False) -> str:
        name = plain_name(name, "save") if name else self.autosave_place
        if name != self.autosave_place:
            if SAVES + name in self._saves and not overwrite:
                raise FileInTheWay(Fault(f"There is already a save called '{name}'"))
            self.keep_checkpoint(history, name)
            return name
        if self._is_taken:
            history.id, self.has_forked = new_game_id(), True
            self.new_autosave(history)
        pieces = list(save_pieces(history, datetime.now().astimezone(), autosave=True))
        self._write(self.autosave_place, self._shelf_for(history), pieces, self._pieces)
        self.writes[-1] |= {"autosave": True, "unchanged": self._is_current}
        self._pieces, self._is_current = pieces, False
        return self.autosave_place

    def keep_checkpoint(self, history: History, name: str) -> None:
        pieces = list(save_pieces(history, datetime.now().astimezone()))
        self._write(name, self._shelf_for(history), pieces, [])

    def saves(self) -> list[tuple[str, Summary | None, bool]]:
        """Only those of this page's adventures."""
        # An adventure that has since been given an id was known by its title.
        shelves = [*self._shelves(), *(slug(story.title) for story in self.edition.stories)]
        found = [
            (name.removeprefix(SAVES), _summary(entry["text"]))
            for name, entry in reversed(self._saves.items())
            if entry.get("story") in shelves
        ]
        found.sort(key=lambda save: save[1].saved.timestamp() if save[1] else 0, reverse=True)
        return [(name, about, bool(about and about.autosave)) for name, about in found]

    def keep_characters(
        self,
        adventure: Adventure,
        tables: dict[str, characters.Table],
        name: str,
        overwrite: bool,
        game: str = "",
    ) -> tuple[str, str]:
        if chosen := _character_path(plain_name(name, "character")) if name else None:
            vet_target(chosen, overwrite=overwrite)
        path = characters.write_characters(adventure, tables, chosen, game)
        self._mirror()
        return CHARACTERS + path.name, path.stem

    def add_characters(self, name: str, text: str) -> None:
        """Keep an uploaded file, under a name that replaces nobody."""
        paths = map(_character_path, _numbered(plain_name(name, "character")))
        path = next(p for p in paths if not p.exists() or p.read_bytes() == text.encode())
        write_file(path, text, overwrite=True)
        self._mirror()

    def keep_veil(self, tags: Sequence[str]) -> None:
        write_veil(tags)
        self._mirror()

    def keep_verbose(self, verbose: bool) -> None:
        write_verbose(verbose)
        self._mirror()

    def keep_ending(self, game: Game) -> None:
        found = endings.with_ending(game, self.endings())
        text = tomli_w.dumps({"format": endings.FORMAT, "found": found})
        write_file(endings.endings_path(), text, overwrite=True)
        self._mirror()

    def keep_origin(self, adventure: Adventure) -> None:
        """The page holds its own pictures, so there is nothing to remember."""

    def pictures(self, history: History, adventure: Adventure | None = None) -> dict[str, Picture]:
        story = self.story_of(history)
        return story.pictures if story else {}

    def export(self, journal: str, name: str, overwrite: bool) -> str:
        self.downloads.append({"name": name, "text": journal})
        return f"your downloads, as {name}"

    def _shelves(self) -> list[str]:
        return [story.id for story in self.edition.stories] + [FREE_PLAY] * self.edition.freeplay

    def _shelf_for(self, history: History) -> str:
        """An uploaded game of some other adventure is listed with this page's first."""
        story = self.story_of(history)
        is_free = self.edition.freeplay and _id_of(history) == FREE_PLAY
        return story.id if story else FREE_PLAY if is_free else self._shelves()[0]

    def _write(self, name: str, shelf: str, pieces: list[bytes], sent: list[bytes]) -> None:
        digest = next((story.digest for story in self.edition.stories if story.id == shelf), "")
        entry = {"name": SAVES + name, "text": pieces[0].decode()}
        entry |= {"story": shelf, "edition": digest}
        self._saves.pop(entry["name"], None)
        self._saves[entry["name"]] = entry
        self.writes.append(entry | {"pieces": _patch(pieces, sent)})

    def _mirror(self) -> None:
        for path in sorted(home().rglob("*.toml")):
            name, data = path.relative_to(home()).as_posix(), path.read_bytes()
            if _FILE.fullmatch(name) and self._files.get(name) != data:
                self._files[name] = data
                self.writes.append({"name": name, "text": data.decode()})


def plain_name(typed: str, nameless: str) -> str:
    return slug(typed.removesuffix(".toml"))[:60] or nameless


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem}-{number}" if number > 1 else stem for number in count(1))


def _character_path(stem: str) -> Path:
    return characters.characters_folder() / f"{stem}.toml"


def _id_of(history: History) -> str:
    """The adventure's id, or else its title."""
    name, text = next(iter(history.files.items()))
    return _id_in(name, text) or history.title


@lru_cache(maxsize=4)
def _id_in(name: str, text: str) -> str:
    try:
        about = parse_toml(text, name).get("adventure")
    except FileFault:
        return ""
    return str(about.get("id", "")) if isinstance(about, dict) else ""


def _summary(head: str) -> Summary | None:
    try:
        return from_plain(Summary, parse_toml(head, "").get("game"), {}, "")
    except (FileFault, Misshapen):
        return None


def _patch(pieces: list[bytes], sent: list[bytes]) -> list[str | list[int]]:
    """Each piece's text, or a start and a stop among those sent before.

    So an answer costs the same to send however long the game has grown.
    """
    # After the head, the two differ only near their ends.
    same = max(min(len(pieces), len(sent)), 1)
    while pieces[1:same] != sent[1:same]:
        same -= 1
    places = {id(piece): [at, at + 1] for at, piece in enumerate(sent[same:], same)}
    rest = (places.get(id(piece)) or piece.decode() for piece in pieces[same:])
    return [pieces[0].decode(), [1, same], *rest]
