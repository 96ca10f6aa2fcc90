"""Where the player's own files are kept."""

import os
from contextlib import suppress
from pathlib import Path

from engine.core.faults import Fault, FileFault, did_you_mean
from engine.core.text import slug
from engine.session.history import History
from engine.session.savereader import Summary, read_summary
from engine.session.writing import portable_name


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


def autosave_path(history: History) -> Path:
    """A name that no other game has."""
    return saves_folder() / f"{slug(history.title)[:40] or 'game'}-{history.id[:6]}.toml"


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


def find_save(name: str | None) -> Path:
    """A path, the name of a save, or with no name the latest."""
    if name is not None:
        for path in (Path(name), saves_folder() / name, named_save_path(name)):
            if os.path.isfile(path):
                return path
        paths = [path for path, _ in list_saves()]
        if slug(name) and (alike := [p for p in paths if p.stem.startswith(f"{slug(name)}-")]):
            return alike[0]
        hint = did_you_mean(name, [path.stem for path in paths])
        raise FileFault(Fault(f"no such save{hint}", name, code="unreadable"))
    if saves := list_saves():
        return saves[0][0]
    raise FileFault(Fault("there are no saves here yet", str(saves_folder()), code="unreadable"))
