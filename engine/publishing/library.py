"""The Python that goes into a page: whatever its bridge and its rules import, and no more."""

import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, entry_points, packages_distributions
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from attrs import frozen

from engine.publishing.imports import imported, module_name
from engine.publishing.outside_rules import vet_outside_rules
from engine.rules.catalogue import GROUP

_SOURCE = Path(__file__).parent.parent.parent
_ENGINE = "engine"
# The page's entry, and what Python and Pyodide import from C and JavaScript.
_ENTRIES = ["engine.ui.web.bridge", "site", "traceback", "_py_warnings", "_pylong", "_strptime"]
# Their modules are found by name, so they go in whole.
_WHOLE = ["engine.rules", "encodings", "_pyodide", "pyodide"]
# Imported only on paths that no page takes, unless outside rules ask. Each would bring many more.
_UNWANTED = {"_pyrepl", "doctest", "multiprocessing", "pdb", "pydoc", "unittest", "webbrowser"}
_UNWANTED |= {"lark", "oxidd", "platformdirs", "prompt_toolkit", "shtab", "wcwidth"}
# Compiled for the author's machine, or meant for compilers and type checkers.
_UNUSED = (".pyc", ".pyi", ".pyx", ".c", ".h", ".so", ".pyd", ".dll", ".dylib")


@frozen
class Library:
    # By their paths under one folder, which the page puts on sys.path.
    files: dict[str, bytes]
    # The installed packages that they come from, other than the engine.
    packages: list[Distribution]


def gather_library(standard: bytes, rules: Iterable[str]) -> Library:
    """`standard` is Pyodide's zip of the standard library, and `rules` are rule modules' names."""
    installed = entry_points(group=GROUP)
    points = [installed[name] for name in sorted(installed.names.intersection(rules))]
    outside = [point for point in points if _top(point.module) != _ENGINE]
    gathering = _Gathering(standard, {_top(point.module) for point in outside})
    gathering.add([*_ENTRIES, *_WHOLE, *(point.module for point in points)])
    files = dict(sorted(gathering.files.items()))
    # The catalogue finds rules here just as it would among installed packages.
    lines = [f"[{GROUP}]", *(f"{point.name} = {point.value}" for point in points), ""]
    files["page-0.dist-info/entry_points.txt"] = "\n".join(lines).encode()
    files["page-0.dist-info/METADATA"] = b"Name: page\nVersion: 0\n"
    own = {path: data for path, data in files.items() if _top(path) not in gathering.standard}
    for point in outside:
        vet_outside_rules(point, own, gathering.asked_for[_top(point.module)])
    packages = [*map(distribution, gathering.packages), *(p.dist for p in outside if p.dist)]
    by_name = {_plain(package.name): package for package in packages}
    return Library(files, [by_name[name] for name in sorted(by_name)])


class _Gathering:
    def __init__(self, standard: bytes, outside: set[str]) -> None:
        self.archive = ZipFile(BytesIO(standard))
        self.standard = {module_name(p): p for p in self.archive.namelist() if p.endswith(".py")}
        self.owners = packages_distributions()
        self.files: dict[str, bytes] = {}
        self.packages: set[str] = set()
        # For each package of outside rules, the installed packages that it imports.
        self.asked_for: dict[str, set[str]] = {top: set() for top in outside}

    def add(self, roots: Iterable[str]) -> None:
        waiting, seen = list(roots), {""}
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            waiting.append(name.rpartition(".")[0])
            for path, data in self._files_of(name).items():
                if path.endswith(".py") and path not in self.files:
                    names = imported(path, data)
                    waiting += [each for each in names if self._follows(_top(path), _top(each))]
                self.files[path] = data

    def _follows(self, importer: str, top: str) -> bool:
        if importer in self.asked_for:
            if top != _ENGINE and top in self.owners:
                self.asked_for[importer].add(top)
            return True
        if top in _UNWANTED:
            return False
        if top in self.standard or importer in (top, _ENGINE):
            return True
        # A library's optional imports must not bring whatever else the author has installed.
        owners = {*map(_plain, self.owners.get(top, ()))}
        return bool(owners) and any(owners & _required(n) for n in self.owners.get(importer, ()))

    def _files_of(self, name: str) -> dict[str, bytes]:
        if _top(name) == _ENGINE:
            return _read(_SOURCE, _engine_files(name))
        if name in self.standard:
            inner = (path for each, path in self.standard.items() if each.startswith(f"{name}."))
            paths = [self.standard[name], *(inner if name in _WHOLE else ())]
            return {path: self.archive.read(path) for path in paths}
        if not name.isidentifier() or name in (*sys.stdlib_module_names, "__main__"):
            return {}
        files = _installed_files(name)
        self.packages.update(self.owners.get(name, ()) if files else ())
        return files


def _top(name: str) -> str:
    """The package that a module's name or a file's path starts with."""
    return re.split(r"[./]", name)[0]


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _required(package: str) -> set[str]:
    """Itself, and what it cannot do without."""
    always = (line for line in distribution(package).requires or () if "extra ==" not in line)
    return {_plain(re.split(r"[^\w.-]", line)[0]) for line in (package, *always)}


def _engine_files(name: str) -> Iterator[Path]:
    path = _SOURCE.joinpath(*name.split("."))
    # Names in `from x import Y` come here too, and some file systems would find y.py for one.
    if name.islower():
        yield from (path.with_suffix(".py"), path / "__init__.py", *path.glob("templates/*"))
        yield from path.rglob("*") if name in _WHOLE else path.glob("*.toml")


def _installed_files(name: str) -> dict[str, bytes]:
    """A package goes in whole, since it may have data, or import its own modules by name."""
    spec = find_spec(name)
    if spec and spec.submodule_search_locations:
        files: dict[str, bytes] = {}
        for folder in map(Path, spec.submodule_search_locations):
            files |= {f"{name}/{k}": v for k, v in _read(folder, folder.rglob("*")).items()}
        return files
    if spec and spec.origin:
        return _read(Path(spec.origin).parent, [Path(spec.origin).with_name(f"{name}.py")])
    return {}


def _read(folder: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    files = {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if not name.endswith(_UNUSED) and "/." not in f"/{name}"
    }
