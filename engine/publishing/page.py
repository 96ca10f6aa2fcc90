"""Puts the page together: its template, styles and modules, and all that the engine runs on."""

import gzip
import json
import posixpath
import re
import stat
import struct
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from engine.adventure.model import Adventure
from engine.core.html import render
from engine.publishing.library import gather_library
from engine.publishing.licences import licences_of
from engine.publishing.pyodide import GLUE, LOADER, LOCK, STANDARD_LIBRARY, WASM, Runtime
from engine.ui import web
from engine.ui.web.edition import Edition, edition_files

_WEB = Path(web.__file__).parent
_SIGN = b"Horrorcraft publish"
_ENTRY, _WORKER = "main.js", "worker.js"
# A module in a data: address has no folder, so it names the others by the import map.
_PREFIX = "page/"
_RELATIVE = re.compile(r"""(\bfrom\s*|\bimport\s*\(?\s*)(["'])(\.\.?/[^"'\n]+)\2""")


def web_page(edition: Edition, adventures: Sequence[Adventure], runtime: Runtime) -> str:
    rules = [name.strip().lower() for adventure in adventures for name in adventure.about.rules]
    library = gather_library(runtime[STANDARD_LIBRARY], rules + ["freeplay"] * edition.freeplay)
    python = _archive(library.files)
    parts = {
        "worker": (_WEB / _WORKER).read_bytes(),
        "loader": runtime[LOADER],
        "glue": runtime[GLUE],
        "wasm": runtime[WASM],
        "lock": json.dumps(LOCK).encode(),
        "python": python,
        "edition": _archive(edition_files(edition)),
    }
    scripts = {"importmap": _import_map(), "module": f'import "{_PREFIX}{_ENTRY}";'}
    sheets = sorted(_WEB.rglob("*.css"))
    return render(
        web.__name__,
        "./page.html",
        [],
        title=edition.title,
        adventures=adventures,
        freeplay=edition.freeplay,
        policy=_policy(list(scripts.values())),
        styles=_fragment("styles.html", sheets=[Markup(s.read_text("utf-8")) for s in sheets]),
        scripts=_fragment("scripts.html", scripts={k: Markup(v) for k, v in scripts.items()}),
        payload=_fragment(
            "payload.html",
            parts={name: _base64(gzip.compress(data, 6, mtime=0)) for name, data in parts.items()},
            code=sha256(runtime[WASM] + python).hexdigest()[:32],
        ),
        licences=licences_of(library.packages),
    )


def zipped(page: str) -> bytes:
    """As itch.io and its like take a game. The same page always gives the same bytes."""
    entry, archive = ZipInfo("index.html"), BytesIO()
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    # A field that other programs pass over, by which `write_file` knows a file that it may replace.
    entry.extra = struct.pack("<2sH", b"HC", len(_SIGN)) + _SIGN
    with ZipFile(archive, "w") as file:
        file.writestr(entry, page, ZIP_DEFLATED)
    return archive.getvalue()


def _fragment(name: str, **values: object) -> Markup:
    """Only the engine's own styles and scripts go through here, never an author's text."""
    return Markup(render("engine.publishing", name, [], **values))


def _policy(scripts: list[str]) -> str:
    """It allows no address but those whose content is already in the page."""
    hashes = " ".join(f"'sha256-{_base64(sha256(text.encode()).digest())}'" for text in scripts)
    return (
        f"default-src 'none'; script-src {hashes} 'wasm-unsafe-eval' data: blob:; "
        "worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )


def _import_map() -> str:
    names = sorted(path.relative_to(_WEB).as_posix() for path in _WEB.rglob("*.js"))
    return json.dumps({"imports": {_PREFIX + n: _module(n) for n in names if n != _WORKER}})


def _module(name: str) -> str:
    def mapped(found: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[3]))
        return f'{found[1]}"{_PREFIX}{other}"'

    source = _RELATIVE.sub(mapped, (_WEB / name).read_text("utf-8")) + f"\n//# sourceURL={name}"
    return f"data:text/javascript;base64,{_base64(source.encode())}"


def _archive(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, and then the files. worker.js reads it."""
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
