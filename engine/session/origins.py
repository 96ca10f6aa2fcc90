"""Finding a game's pictures again.

A save holds no picture, and only a digest of where its adventure was. So the data folder keeps,
under that digest, the adventure's folder and the names of its pictures. A save can ask for no
others, so a stranger's cannot put one of the player's own files in a journal.
"""

import re
from contextlib import suppress
from pathlib import Path

import tomli_w

from engine.adventure.model import Adventure
from engine.adventure.pictures import BadPicture, Picture, picture_names, read_picture
from engine.core.faults import FileFault
from engine.session.profile.home import home, origin_of, read_stored
from engine.session.saves.history import History
from engine.session.shelf import bundled, cover, load_adventure
from engine.session.writing import real_path, write_file

FORMAT = 1
# An adventure's folder, and the pictures that it names.
_Origin = tuple[Path, list[str]]


def keep_origin(adventure: Adventure) -> None:
    """If this fails, journals have the pictures' text, which is no reason to stop a game."""
    if own := _own(adventure):
        origin = origin_of(adventure)
        kept = _kept(origin)
        # Earlier games may have shown a picture that the adventure has since dropped.
        folder, names = own[0], sorted({*own[1], *(kept[1] if kept else ())})
        if kept != (folder, names):
            table = {"format": FORMAT, "folder": str(folder), "pictures": names}
            with suppress(FileFault):
                write_file(_path(origin), tomli_w.dumps(table), overwrite=True)


def find_pictures(history: History, adventure: Adventure | None = None) -> dict[str, Picture]:
    """Those that the game has shown and that are still to be had, by name."""
    shown = {e["image"] for e in history.events() if e["event"] == "narration" and "image" in e}
    found: dict[str, Picture] = {}
    if shown and (origin := _own(adventure) or _kept(history.origin) or _bundled(history.title)):
        folder, names = origin
        for name in shown.intersection(names):
            with suppress(BadPicture):
                found[name] = read_picture(folder, name)
    return found


def _own(adventure: Adventure | None) -> _Origin | None:
    if adventure and adventure.sources.folder and (names := picture_names(adventure)):
        return real_path(adventure.sources.folder), names
    return None


def _path(origin: str) -> Path:
    return home() / "origins" / f"{origin}.toml"


def _kept(origin: str) -> _Origin | None:
    if not re.fullmatch("[0-9a-f]{16}", origin):
        return None
    with suppress(FileFault):
        match read_stored(_path(origin), FORMAT)[0]:
            case {"folder": str(folder), "pictures": list(names)}:
                return Path(folder), list(map(str, names))
    return None


def _bundled(title: str) -> _Origin | None:
    """These are on every machine, though not in the same place."""
    paths = (path for path in bundled().values() if cover(path)["title"] == title)
    return next((_own(load_adventure(path)) for path in paths), None)
