"""The Python that goes into a page: the engine, what it depends on, and the standard library."""

import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import Distribution, distribution, entry_points, packages_distributions
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from attrs import frozen

from engine.publishing.imports import module_name, reached
from engine.rules.catalogue import GROUP

_SOURCE = Path(__file__).parent.parent.parent
_ENGINE = "engine"
# The page's entry, and what Pyodide imports from C and JavaScript as it starts.
_ENTRIES = ["engine.ui.web.bridge", "site", "importlib.metadata", "traceback", "warnings"]
# These find their modules by name, so they go in whole.
_WHOLE = ["engine.rules", "encodings", "_pyodide", "pyodide"]
# Imported only on paths that a game never takes. Each would bring many more.
_UNWANTED = frozenset(
    [
        "_pyrepl",
        "doctest",
        "ftplib",
        "multiprocessing",
        "pdb",
        "pydoc",
        "tarfile",
        "unittest",
        "webbrowser",
        "xmlrpc",
        "oxidd",
        "platformdirs",
        "prompt_toolkit",
        "shtab",
        "wcwidth",
        "pytest",
        "setuptools",
    ]
)


@frozen
class Library:
    # By their paths under one folder, which the page puts on sys.path.
    files: dict[str, bytes]
    # The installed packages that they come from, other than the engine.
    packages: list[Distribution]


def gather_library(standard: bytes, rules: Iterable[str]) -> Library:
    """`standard` is Pyodide's zip of the standard library. `rules` name the rule modules."""
    finder = _Finder(standard)
    points = [next(iter(entry_points(group=GROUP, name=name)), None) for name in sorted({*rules})]
    listed = [point for point in points if point]
    files = reached([*_ENTRIES, *_WHOLE, *(point.module for point in listed)], finder.files_of)
    lines = [f"[{GROUP}]", *(f"{point.name} = {point.value}" for point in listed), ""]
    files["page-0.dist-info/entry_points.txt"] = "\n".join(lines).encode()
    files["page-0.dist-info/METADATA"] = b"Name: page\nVersion: 0\n"
    owners = packages_distributions()
    names = {name for top in finder.installed for name in owners.get(top, ())}
    return Library(files, [distribution(name) for name in sorted(names, key=str.lower)])


class _Finder:
    def __init__(self, standard: bytes) -> None:
        self.archive = ZipFile(BytesIO(standard))
        self.standard = {module_name(p): p for p in self.archive.namelist() if p.endswith(".py")}
        self.installed: set[str] = set()

    def files_of(self, name: str) -> dict[str, bytes]:
        top = name.partition(".")[0]
        if top in _UNWANTED:
            return {}
        if top == _ENGINE:
            return _read(_SOURCE, _engine_files(name))
        if name in self.standard:
            whole = [p for n, p in self.standard.items() if n.startswith(f"{name}.")]
            paths = [self.standard[name], *(whole if name in _WHOLE else ())]
            return {path: self.archive.read(path) for path in paths}
        if name != top or name in sys.stdlib_module_names or not name.isidentifier():
            return {}
        spec = find_spec(name) if name != "__main__" else None
        if not spec or not spec.origin:
            return {}
        self.installed.add(name)
        origin = Path(spec.origin)
        if spec.submodule_search_locations is None:
            return _read(origin.parent, [origin.with_name(f"{name}.py")])
        return _read(origin.parent.parent, origin.parent.rglob("*"))


def _engine_files(name: str) -> Iterator[Path]:
    path = _SOURCE.joinpath(*name.split("."))
    if name in _WHOLE:
        yield from path.rglob("*")
    yield from (path.with_suffix(".py"), path / "__init__.py", *path.glob("*.toml"))
    yield from path.glob("templates/*")


def _read(folder: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    left_out = (".pyc", ".pyi", ".c", *EXTENSION_SUFFIXES)
    wanted = (path for path in paths if path.is_file() and not path.name.endswith(left_out))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in wanted}
