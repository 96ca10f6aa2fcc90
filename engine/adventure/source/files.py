"""The text of an adventure's files: gathering it from disk, and placing faults in it."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any
from unicodedata import normalize

from engine.adventure.source.positions import Positions
from engine.adventure.source.size_limits import TOO_MANY_MARKS, has_too_many_marks
from engine.adventure.source.toml import parse_toml
from engine.core import limits
from engine.core.faults import Fault, FileFault, KeyPath, Problem, did_you_mean
from engine.core.files import read_text
from engine.core.text import composed

MAIN_FILE = "adventure.toml"
# Starts the name of a file that comes with the rules, not from the author.
LIBRARY = "library:"
_TOO_MANY = f"an adventure is limited to {limits.INCLUDED_FILES} included files"
LINKED_OUT = "a link to somewhere outside the adventure's folder"
# An editor has its own of these, for text that is unsaved or half written.
Read = Callable[[Path, list[Fault]], str]
Parse = Callable[[str, str], dict[str, Any]]


class Sources:
    """A save holds these, so that it needs no other file."""

    def __init__(
        self, texts: dict[str, str], folder: Path | None = None, parse: Parse = parse_toml
    ) -> None:
        # By name within the folder, in reading order. The main file is first.
        self.texts = texts
        self.folder = folder
        self.warnings: list[Fault] = []
        # Which file defines each ("section", "id").
        self.origins: dict[KeyPath, str] = {}
        self.document = cache(lambda name: parse(self.texts[name], self.shown(name)))
        self.positions = cache(lambda name: Positions(self.texts[name]))

    @property
    def main(self) -> str:
        return next(iter(self.texts))

    def shown(self, name: str) -> str:
        """The file's name as the user would type it."""
        return str(self.folder / name) if self.folder and not name.startswith(LIBRARY) else name

    def origin(self, path: KeyPath) -> str:
        return self.origins.get(path[:2]) or self.origins.get(path[:1]) or self.main

    def locate(self, problem: Problem, name: str = "") -> Fault:
        name = name or self.origin(problem.path)
        line, column = self.positions(name).find(problem.path, problem.at_key, problem.near)
        message = problem.message
        if problem.also:
            other = self.locate(Problem(problem.also, "", at_key=True))
            message += f" {other.file}:{other.line}"
        return Fault(message, self.shown(name), line, column, problem.code, problem.severity)


def gather(
    path: Path, read: Read = read_text, parse: Parse = parse_toml
) -> tuple[Sources, list[Fault]]:
    """Read an adventure's file or folder, and what it includes. Gives the includes' faults too."""
    main = path / MAIN_FILE if path.is_dir() else path
    warnings: list[Fault] = []
    if path.is_dir() and not is_inside(main, path):
        raise FileFault(Fault(f"this is {LINKED_OUT}", str(main), code="include"))
    sources = Sources({main.name: read(main, warnings)}, main.parent, parse)
    sources.warnings = warnings
    written = _includes(sources.document(sources.main))
    faults: list[Fault] = []
    if isinstance(written, list) and len(written) > limits.INCLUDED_FILES:
        return sources, [sources.locate(Problem(("adventure", "include"), _TOO_MANY, "include"))]
    for at, pattern in enumerate(written if isinstance(written, list) else [written]):
        # The reader reports an entry that is not a string.
        if isinstance(pattern, str):
            try:
                _include(sources, main.parent, pattern, read)
            except _BadInclude as error:
                where = ("adventure", "include", at)[: 3 if isinstance(written, list) else 2]
                faults.append(sources.locate(Problem(where, str(error), "include")))
            except FileFault as error:
                faults += error.faults
    if len(sources.texts) > 1 and has_too_many_marks("\n".join(sources.texts.values())):
        message = f"together, the adventure's files are {TOO_MANY_MARKS}"
        raise FileFault(sources.locate(Problem(("adventure", "include"), message, "limit")))
    return sources, faults


def _includes(main: dict[str, Any]) -> object:
    about = main.get("adventure")
    return about.get("include", []) if isinstance(about, dict) else []


def include_patterns(sources: Sources) -> list[str]:
    """Raises FileFault if the main file does not parse."""
    return patterns_in(sources.document(sources.main))


def patterns_in(main: dict[str, Any]) -> list[str]:
    written = _includes(main)
    listed = written[: limits.INCLUDED_FILES] if isinstance(written, list) else [written]
    return [pattern for pattern in listed if isinstance(pattern, str)]


def files_matching(folder: Path, pattern: str) -> list[Path]:
    """What the pattern would include now. A bad one includes nothing."""
    try:
        return _matches(folder, pattern)
    except _BadInclude:
        return []


class _BadInclude(Exception):
    pass


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _include(sources: Sources, folder: Path, written: str, read: Read) -> None:
    for found in _matches(folder, written):
        name = found.relative_to(folder).as_posix()
        if not is_inside(found, folder):
            raise _BadInclude(f"'{name}' is {LINKED_OUT}")
        if name in sources.texts:
            continue
        if name.startswith(LIBRARY):
            raise _BadInclude(f"a file's name cannot start with '{LIBRARY}'")
        if len(sources.texts) > limits.INCLUDED_FILES:
            raise _BadInclude(_TOO_MANY)
        sources.texts[name] = read(found, sources.warnings)
        if sum(map(len, sources.texts.values())) > limits.FILE_BYTES:
            del sources.texts[name]
            limit = limits.FILE_BYTES // 2**20
            raise _BadInclude(f"together, an adventure's files are limited in size to {limit} MB")


def _matches(folder: Path, written: str) -> list[Path]:
    pattern = PurePosixPath(written.replace("\\", "/"))
    if pattern.is_absolute() or PureWindowsPath(written).drive or ".." in pattern.parts:
        raise _BadInclude(f"'{written}' is outside the adventure's folder")
    try:
        found = [folder / pattern] if (folder / pattern).is_file() else _glob(folder, pattern)
        if not found:
            nearby = (path.name for path in (folder / pattern).parent.glob("*.toml"))
            raise _BadInclude(f"no file matches '{written}'{did_you_mean(pattern.name, nearby)}")
    except (OSError, ValueError, IndexError, RuntimeError):
        raise _BadInclude(f"'{written}' is not a usable file name or pattern") from None
    return found


def _glob(folder: Path, pattern: PurePosixPath) -> list[Path]:
    # Some file systems store accents apart from their letters.
    spellings = {str(pattern), normalize("NFD", str(pattern))}
    found = {path for spelling in spellings for path in folder.glob(spelling) if path.is_file()}
    # Editors and macOS leave hidden companions beside real files.
    visible = (path for path in found if not path.name.startswith("."))
    return sorted(visible, key=lambda path: composed(path.as_posix()))
