"""Finding and loading adventures, bundled or the user's own."""

import os
from pathlib import Path
from typing import Any

from engine.adventure.loader import load
from engine.adventure.model import Adventure
from engine.adventure.source.files import MAIN_FILE, Sources, gather
from engine.adventure.source.toml import parse_toml
from engine.core.faults import Fault, FileFault, did_you_mean
from engine.core.files import read_text
from engine.rules.catalogue import CATALOGUE

_PACKAGE = Path(__file__).parent.parent


def bundled() -> dict[str, Path]:
    """Each bundled adventure's file or folder, by its id."""
    # A wheel has them inside the package; a checkout has them beside it.
    inside = _PACKAGE / "adventures"
    folder = inside if inside.is_dir() else _PACKAGE.parent / "adventures"
    found = [*folder.glob("*.toml"), *(main.parent for main in folder.glob(f"*/{MAIN_FILE}"))]
    return dict(sorted((path.name.removesuffix(".toml"), path) for path in found))


def cover(path: Path) -> dict[str, Any]:
    """A bundled adventure's [adventure] table, without the cost of loading the rest."""
    main = path / MAIN_FILE if path.is_dir() else path
    about: dict[str, Any] = parse_toml(read_text(main, []), str(main))["adventure"]
    return about


def find_adventure(name: str | os.PathLike[str]) -> Path:
    """A path wins over a bundled name, unless it is only a folder that happens to share it."""
    path, shelf = Path(name), bundled()
    if os.path.isfile(path) or os.path.isfile(path / MAIN_FILE):
        return path
    if str(name) in shelf:
        return shelf[str(name)]
    if os.path.isdir(path):
        raise FileFault(Fault(f"this folder has no {MAIN_FILE}", str(name), code="unreadable"))
    if os.path.exists(path):
        return path
    nearby = map(str, path.parent.glob("*.toml*")) if os.path.isdir(path.parent) else ()
    hint = did_you_mean(str(name), [*shelf, *nearby]) or "; `horrorcraft list` shows those bundled"
    raise FileFault(Fault(f"no such file or bundled adventure{hint}", str(name), code="unreadable"))


def load_adventure(name: str | os.PathLike[str]) -> Adventure:
    """Load a file, a folder or a bundled adventure. Raises FileFault with every fault in it."""
    sources, faults = gather(find_adventure(name))
    return load(sources, CATALOGUE, faults)


def load_texts(texts: dict[str, str]) -> Adventure:
    """Load an adventure from the text of its files, the main one first."""
    return load(Sources(dict(texts)), CATALOGUE)
