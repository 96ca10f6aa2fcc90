"""Gets Pyodide once, and keeps it in the user's cache. Nothing is kept until all is checked."""

import os
import shutil
import subprocess
import tarfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from platformdirs import user_cache_path

from engine.core.faults import Fault, FileFault
from engine.core.files import reason
from engine.core.text import one_line
from engine.publishing.pyodide import BY_HAND, PINS, VERSION, Runtime, is_pinned, read_runtime
from engine.session.writing import write_file

CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
# How long each source may go without sending anything.
PATIENCE_SECONDS, NPM_PATIENCE_SECONDS = 30.0, 60.0
_PACKED_KB = 6_500
# Takes a total and its unit, and gives a function to call with the number done.
ProgressBar = Callable[[int, str], AbstractContextManager[Callable[[int], None]]]


class _Failed(Exception):
    pass


def cache_folder() -> Path:
    with suppress(RuntimeError):
        if (cache := user_cache_path("horrorcraft", appauthor=False)).is_absolute():
            return cache / f"pyodide-{VERSION}"
    # There is no home, so nothing can be kept.
    return Path(os.devnull, "horrorcraft")


def get_runtime(say: Callable[[str], None], bar: ProgressBar) -> Runtime:
    """From the cache, or else from the first source that gives the pinned files."""
    folder = cache_folder()
    with suppress(FileFault):
        return read_runtime(folder)
    sources = {"npm": _from_npm} if shutil.which("npm") else {}
    failures = []
    for source, fetch in (sources | {CDN: _from_cdn}).items():
        say(f"Getting Pyodide {VERSION}, the Python for the page, from {source}")
        try:
            runtime = fetch(bar)
        except _Failed as failure:
            failures.append(Fault(one_line(str(failure))[:200], source, code="runtime"))
            continue
        try:
            for name, data in runtime.items():
                write_file(folder / name, data, overwrite=True)
        except FileFault as error:
            say(f"{error}; Pyodide will have to be fetched again next time")
        return runtime
    cure = f"Pyodide could not be fetched. Check the connection and try again, or {BY_HAND}"
    raise FileFault(*failures, Fault(cure, code="runtime"))


def _checked(name: str, data: bytes) -> bytes:
    if not is_pinned(name, data):
        raise _Failed(f"{name} came cut short or changed, so it was thrown away")
    return data


def _from_cdn(bar: ProgressBar) -> Runtime:
    runtime, done = {}, 0
    with bar(sum(pin.size for pin in PINS.values()) // 1000 + 1, "kB") as advance:
        for name, pin in PINS.items():
            data = bytearray()
            try:
                with urlopen(CDN + name, timeout=PATIENCE_SECONDS) as response:
                    while len(data) <= pin.size and (piece := response.read1(2**16)):
                        data += piece
                        advance((done + min(len(data), pin.size)) // 1000)
            except (OSError, HTTPException) as error:
                raise _Failed(f"{name} could not be had: {_cause(error)}") from None
            runtime[name] = _checked(name, bytes(data))
            done += pin.size
    return runtime


def _cause(error: object) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return f"the server answered {error.code}"
    if isinstance(error, URLError):
        return _cause(error.reason)
    return reason(error) if isinstance(error, OSError) else str(error)


def _from_npm(bar: ProgressBar) -> Runtime:
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _pack(Path(folder), bar)
            with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz"), "r:gz") as archive:
                return {name: _checked(name, _member(archive, name)) for name in PINS}
    except (OSError, EOFError, KeyError, tarfile.TarError, zlib.error) as error:
        raise _Failed(f"it gave no usable package: {_cause(error)}") from None


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    return file.read(PINS[name].size + 1) if file else b""


def _pack(folder: Path, bar: ProgressBar) -> None:
    """npm tells nothing of its progress, so it is given an empty cache, which is seen to grow."""
    cache, log = folder / "cache", folder / "log"
    command = [shutil.which("npm") or "npm", "pack", f"pyodide@{VERSION}", f"--cache={cache}"]
    command += ["--ignore-scripts", "--loglevel=error", "--no-update-notifier", "--fetch-retries=0"]
    with log.open("wb") as output, bar(_PACKED_KB, "kB") as advance:
        npm = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        try:
            most, grew = 0, monotonic()
            while npm.poll() is None:
                if (size := _size(cache)) > most:
                    most, grew = size, monotonic()
                    advance(min(most // 1000, _PACKED_KB))
                elif monotonic() - grew > NPM_PATIENCE_SECONDS:
                    raise _Failed("it stopped receiving anything")
                with suppress(subprocess.TimeoutExpired):
                    npm.wait(0.1)
        finally:
            npm.kill()
            npm.wait()
    if npm.returncode:
        said = log.read_text("utf-8", "replace").splitlines()[:3]
        raise _Failed(f"`npm pack` failed: {' '.join(said) or 'it did not say why'}")


def _size(folder: Path) -> int:
    # npm renames files as it goes.
    with suppress(OSError):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0
