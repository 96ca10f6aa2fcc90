"""Finds what a Python file imports.

The imports are found by pattern, not by `ast`, because the browser's standard library is newer than
the Python that reads it. A line of prose that looks like an import only brings a spare file.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

_IMPORT = re.compile(
    r"(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|(?:\\\n|[^\n;])+)",
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?<!\S)#.*")
_NAME = re.compile(r"(?:^|[(,])[\s\\]*([\w.]+)")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported(path: str, source: bytes) -> Iterator[str]:
    """Every name that may be a module which this file imports, even inside a function."""
    text = _COMMENT.sub("", source.decode("utf-8", "replace").replace("\r", ""))
    for origin, listed in _IMPORT.findall(text):
        relative = origin.lstrip(".")
        if dots := len(origin) - len(relative):
            origin = ".".join(filter(None, [*PurePosixPath(path).parts[:-dots], relative]))
        if origin:
            yield origin
        yield from (f"{origin}.{name}" if origin else name for name in _NAME.findall(listed))
