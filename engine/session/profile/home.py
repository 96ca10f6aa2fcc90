"""The player's own files: where they are kept, and what the small TOML ones have in common."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from engine.adventure.model import Adventure
from engine.adventure.source.files import Sources
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault, KeyPath, Problem, did_you_mean
from engine.core.files import read_text
from engine.core.text import slug
from engine.session.saves.history import game_name
from engine.session.saves.reader import Summary, read_summary
from engine.session.writing import portable_name, real_path


def home() -> Path:
    """The data folder. It may not exist yet, and it may be impossible to make."""
    if chosen := os.environ.get("HORRORCRAFT_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    with suppress(RuntimeError):
        if (usual := user_data_path("horrorcraft", appauthor=False)).is_absolute():
            return usual
    # With no home at all, the path would start with a folder called "~" in the current one.
    return Path(os.devnull, "horrorcraft")


def saves_folder() -> Path:
    return home() / "saves"


def numbered_paths(folder: Path, name: str) -> Iterator[Path]:
    for number in count(1):
        yield folder / portable_name(f"{name}-{number}.toml" if number > 1 else f"{name}.toml")


def is_autosave(path: Path, summary: Summary | None) -> bool:
    """Whether play may go on in this file. When in doubt it is a checkpoint."""
    real = real_path(path)
    if summary is None or real.suffix == ".bak":
        return False
    if summary.autosave is None:
        # Format 1 has no mark, but only an autosave was given this name and place.
        return real == real_path(saves_folder()) / f"{game_name(summary.title, summary.id)}.toml"
    return summary.autosave


def origin_of(adventure: Adventure) -> str:
    """A digest of where the adventure's main file is, if it came from one."""
    sources = adventure.sources
    if sources.folder is None:
        return ""
    return sha256(os.fsencode(real_path(sources.folder / sources.main))).hexdigest()[:16]


def named_save_path(name: str) -> Path:
    return named_path(name, saves_folder(), "save")


def named_path(name: str, folder: Path, nameless: str) -> Path:
    """A bare name is kept in the folder, with the others. Anything like a path is a path."""
    if name.endswith(".toml") or "/" in name or os.sep in name:
        return Path(os.path.expanduser(name))
    plain = folder / f"{slug(name)[:60] or nameless}.toml"
    # A file that is there already keeps its name, even one that Windows would refuse.
    return plain if os.path.isfile(plain) else folder / portable_name(plain.name)


def list_saves() -> list[tuple[Path, Summary | None]]:
    """The latest first. A file that cannot be read has no summary."""
    try:
        paths = [path for path in saves_folder().glob("*.toml") if path.is_file()]
        paths.sort(key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    except OSError:
        return []
    return [(path, read_summary(path)) for path in paths]


def live_first() -> list[tuple[Path, Summary | None]]:
    """The saves as `resume` prefers them: games in play, and then the others, the latest first."""
    saves = list_saves()
    about = [(path, summary) for path, summary in saves if summary]
    # A save that cannot be read keeps its place, so that its previous copy is offered.
    aside = {path for path, summary in about if not is_autosave(path, summary)}
    autosaves = {summary.id: summary for path, summary in about[::-1] if path not in aside}
    for path, summary in about:
        its = autosaves.get(summary.id, summary)
        # A named save in format 1 may have been played on in, which left its autosave behind.
        if summary.autosave is None and its.autosave is None and summary.answers > its.answers:
            aside.discard(path)
    return sorted(saves, key=lambda save: save[0] in aside)


def find_save(name: str | None) -> Path:
    """A path, a save's name or some words of it, or with no name the latest game in play."""
    if name is not None:
        for path in (Path(name), saves_folder() / name, named_save_path(name)):
            if os.path.isfile(path):
                return path
        paths = [path for path, _ in live_first()]
        words = f"-{slug(name)}-"
        if slug(name) and (alike := [path for path in paths if words in f"-{path.stem}-"]):
            # Names that start with the words come before those that only have them.
            return min(alike, key=lambda path: not f"-{path.stem}-".startswith(words))
        hint = did_you_mean(name, [path.stem for path in paths])
        raise FileFault(Fault(f"no such save{hint}", name, code="unreadable"))
    if saves := live_first():
        return saves[0][0]
    raise FileFault(Fault("there are no saves here yet", str(saves_folder()), code="unreadable"))


def fault_at(path: KeyPath, message: str, text: str, file: str) -> Fault:
    return Sources({file: text}).locate(Problem(path, message, at_key=True))


def read_stored(path: Path, latest: int) -> tuple[dict[str, Any], str]:
    """The file's table, and its text for placing faults. Raises FileFault."""
    text = read_text(path, [])
    return parse_stored(text, str(path), latest), text


def parse_stored(text: str, file: str, latest: int) -> dict[str, Any]:
    """People write these files too, so one with no `format` is taken for the first."""
    table = parse_toml(text, file)
    number = table.pop("format", 1)
    if type(number) is not int or number < 1:
        message = f"'format' is a whole number, without quotes: format = {latest}"
        raise FileFault(fault_at(("format",), message, text, file))
    if number > latest:
        message = f"format {number} needs a newer Horrorcraft; this one reads {latest}"
        raise FileFault(fault_at(("format",), message, text, file))
    return table
