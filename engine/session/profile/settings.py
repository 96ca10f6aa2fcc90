"""The player's settings file, and the veils that it draws over the story."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import tomli_w

from engine.core.events import Record, event
from engine.core.faults import Fault, FileFault, did_you_mean
from engine.core.files import read_text
from engine.core.text import listed, slug
from engine.session.notices import notice
from engine.session.profile.home import fault_at, home, parse_stored
from engine.session.saves.history import History
from engine.session.writing import write_file

FORMAT = 1
_SWITCHES = ("plain", "paging", "hints", "verbose")


@event
class Settings:
    # Passages with these tags are shown in their milder form, or left out.
    veil: tuple[str, ...] = ()
    plain: bool = False
    paging: bool = True
    hints: bool = True
    # Whether the prompt gives every line of the mechanics, and not each exchange in brief.
    verbose: bool = False

    def veils(self, tag: str) -> bool:
        """'Body horror', 'body-horror' and 'body_horror' are one tag."""
        return tag_key(tag) in map(tag_key, self.veil)

    def shown(self, records: Iterable[Record]) -> list[Record]:
        """The records as this player has asked to see them. A save always keeps the originals."""
        shown: list[Record] = []
        covered = None
        for record in records:
            tags = record.get("tags", ()) if record["event"] == "narration" else ()
            if record.get("hint") and not self.hints:
                continue
            if not (veiled := [tag for tag in tags if self.veils(tag)]):
                shown.append(record)
            elif milder := record.get("milder"):
                for text in milder.split("\n\n"):
                    shown.append({"event": "narration", "text": text, "tone": "story"})
            # The later paragraphs of a passage have its tags, but not its milder version.
            elif tags != covered:
                shown.append(notice(f"A passage is veiled: {listed(veiled)}."))
            covered = tags
        return shown

    def watched(self, history: History) -> History:
        """A copy of the game that is only for reading, with its events as they are shown."""
        copy = history.branch(len(history.turns))
        for turn in copy.turns:
            turn.events = self.shown(turn.events)
        return copy


def tag_key(tag: str) -> str:
    return slug(tag.replace("_", " "))


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    """A faulty file is an error, not a warning: to play on would be to play without the veils."""
    path = settings_path()
    return _parsed(read_text(path, []), str(path)) if os.path.exists(path) else Settings()


def _parsed(text: str, file: str) -> Settings:
    table = parse_stored(text, file, FORMAT)
    faults = []
    for key, value in table.items():
        if key == "veil":
            tags = value.split(",") if isinstance(value, str) else value
            if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags):
                table[key] = tuple(filter(None, map(str.strip, tags)))
                continue
            message = "'veil' is a list of tags in quotes, like [\"gore\"]"
        elif key not in _SWITCHES:
            known = ["veil", *_SWITCHES]
            hint = did_you_mean(key, known) or f"; the settings are {listed(known)}"
            message = f"there is no setting '{key}'{hint}"
        elif isinstance(value, bool):
            continue
        else:
            message = f"'{key}' is true or false, without quotes"
        faults.append(fault_at((key,), message, text, file))
    if faults:
        raise FileFault(*faults)
    return Settings(**table)


def write_veil(tags: Iterable[str]) -> None:
    _write("veil", tuple(tags))


def write_verbose(verbose: bool) -> None:
    _write("verbose", verbose)


def _write(key: str, value: tuple[str, ...] | bool) -> None:
    """Change one setting, and leave the rest of the file as the player wrote it."""
    path = settings_path()
    old = read_text(path, []) if os.path.exists(path) else f"format = {FORMAT}\n"
    line = tomli_w.dumps({key: value}).rstrip()
    values = r"""\[(#.*|[^\]#])*\]|"[^"\n]*"|'[^'\n]*'|true|false"""
    new, found = re.subn(rf"(?m)^[ \t]*{key}[ \t]*=[ \t]*({values})", lambda _: line, old, count=1)
    if not found:
        new = f"{old.rstrip()}\n{line}\n"
    if getattr(_parsed(new, str(path)), key) != value:
        raise FileFault(Fault(f"'{key}' could not be changed; edit the file itself", str(path)))
    write_file(path, new, overwrite=True)
