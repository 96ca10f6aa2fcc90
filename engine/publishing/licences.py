"""The licences of all that a page holds.

A text is taken from what is installed wherever there is one. Pyodide's files come with none, so
notices.txt names what is compiled into them.
"""

import re
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from attrs import frozen

from engine import __version__
from engine.publishing.pyodide import PYTHON, VERSION

_HERE = Path(__file__).parent
_LICENCE_FILE = re.compile(r"(?i)\.(dist|egg)-info/(licenses/.+|(licen[cs]e|copying|notice)[^/]*)$")
_PYODIDE = f"""\
Pyodide is by its contributors and Mozilla, and is in this page unchanged, under the Mozilla Public
License 2.0. The licence is at https://mozilla.org/MPL/2.0/ and the source code is at
https://github.com/pyodide/pyodide/tree/{VERSION}"""
_PYTHON = f"""\
Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
This page holds Python {PYTHON} as Pyodide builds it, with part of its standard library left out.
Its licence, and those of the software that it takes in, are at
https://docs.python.org/{PYTHON.rpartition(".")[0]}/license.html"""


@frozen
class Licence:
    name: str
    text: str


def licences_of(packages: Iterable[Distribution]) -> list[Licence]:
    python = _read(Path(sysconfig.get_path("stdlib"), "LICENSE.txt"))
    return [
        Licence(f"Horrorcraft {__version__}", _own()),
        Licence(f"Pyodide {VERSION}", _PYODIDE),
        Licence(f"Python {PYTHON}", f"{_PYTHON}\n\n{python}".strip()),
        Licence("Software built into Pyodide", _read(_HERE / "notices.txt")),
        *(Licence(f"{each.name} {each.version}", _text(each)) for each in packages),
    ]


def _own() -> str:
    with suppress(PackageNotFoundError):
        return _text(distribution("horrorcraft"))
    return _read(_HERE.parent.parent / "LICENSE")


def _text(package: Distribution) -> str:
    files = (file for file in package.files or () if _LICENCE_FILE.search(file.as_posix()))
    texts = filter(None, (_read(Path(str(file.locate()))) for file in files))
    about = package.metadata
    fields = ("License-Expression", "License", "Author", "Author-email", "Home-page", "Project-URL")
    stated = (f"{field}: {value}" for field in fields for value in about.get_all(field, []))
    return "\n\n".join(texts) or "\n".join(stated) or "This package states no licence."


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("utf-8", "replace").strip()
    return ""
