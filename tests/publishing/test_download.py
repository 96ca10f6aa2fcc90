import json
import os
import sys
import tarfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from threading import Event
from types import SimpleNamespace

import pytest

from engine.core.faults import FileFault
from engine.publishing import download
from engine.publishing.download import get_runtime
from engine.publishing.pyodide import LOCK, PINS, VERSION, WASM, read_runtime
from tests.publishing.unpacking import serving
from tests.support import ROOT


@pytest.fixture
def cdn(toy, tmp_path, monkeypatch):
    """Serves the toy runtime, on a machine with no npm. `fault` spoils one of its files."""
    state, over = SimpleNamespace(asked=[], fault=""), Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.lstrip("/")
            state.asked.append(name)
            data, fault = (toy / name).read_bytes(), state.fault if name == WASM else ""
            if fault == "missing":
                self.send_error(404)
            elif fault == "silent":
                over.wait()
            elif fault != "dropped":
                self.send_response(200)
                if fault != "endless":
                    self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write({"cut": data[:99], "changed": data[::-1]}.get(fault, data))
                with suppress(OSError):
                    while fault == "endless":
                        self.wfile.write(data)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "*")
    with serving(Handler) as address:
        monkeypatch.setattr(download, "CDN", address)
        yield state
        over.set()


@pytest.fixture
def npm(toy, tmp_path, cdn):
    """Puts a program called npm on the path. In its script, `pack()` does as the real one does."""
    if os.name != "posix":
        pytest.skip("the stand-in for npm is a script")
    with tarfile.open(tmp_path / "packed.tgz", "w:gz") as archive:
        archive.add(toy, "package")

    def install(script):
        path = tmp_path / "bin" / "npm"
        path.parent.mkdir()
        path.write_text(
            f"#!{sys.executable}\nimport shutil, sys, time\n"
            f"assert sys.argv[1:3] == ['pack', 'pyodide@{VERSION}']\n"
            f"pack = lambda: shutil.copy({str(tmp_path / 'packed.tgz')!r}, 'pyodide-{VERSION}.tgz')\n"
            f"{script}\n"
        )
        path.chmod(0o755)

    return install


def fetched():
    said, shown = [], []

    @contextmanager
    def bar(total, _):
        yield lambda done: shown.append(done / total)

    return get_runtime(said.append, bar), "\n".join(said), shown


def test_it_is_downloaded_once_with_progress(cdn, toy, cache):
    runtime, said, shown = fetched()
    assert runtime == read_runtime(toy) == read_runtime(cache)
    assert download.CDN in said
    assert shown == sorted(shown) and shown[0] < 0.5 and 0.99 < shown[-1] <= 1
    assert fetched() == (runtime, "", [])
    assert cdn.asked == list(PINS)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "answered 404"),
        ("dropped", "closed connection"),
        ("silent", "timed out"),
        ("cut", "cut short or changed"),
        ("changed", "cut short or changed"),
        ("endless", "cut short or changed"),
    ],
)
def test_a_failure_says_what_to_do_and_leaves_nothing(
    cdn, cache, publish, monkeypatch, fault, cause
):
    cdn.fault = fault
    if fault == "silent":
        monkeypatch.setattr(download, "PATIENCE_SECONDS", 1)
    status, said = publish("annealing", "-o", "game.html")
    assert status == 1 and cause in said and "--runtime" in said
    assert not cache.parent.exists() and not os.listdir()


def test_a_damaged_cache_is_fetched_again(cdn, toy, cache):
    fetched()
    (cache / WASM).write_bytes(b"rot")
    assert fetched()[0] == read_runtime(toy) == read_runtime(cache)


def test_a_cache_that_cannot_be_written_does_not_stop_it(cdn, toy, cache):
    cache.parent.write_text("in the way")
    runtime, said, _ = fetched()
    assert runtime == read_runtime(toy) and "fetched again next time" in said


def test_npm_comes_first(npm, cdn, toy, cache):
    npm("pack()")
    assert fetched()[0] == read_runtime(toy) == read_runtime(cache)
    assert cdn.asked == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit('npm error code E404')", "E404"),
        ("", "no usable package"),
        ("open(pack(), 'r+b').truncate(200)", "no usable package"),
        ("import tarfile; tarfile.open(pack(), 'w:gz').close()", "no usable package"),
        ("time.sleep(600)", "stopped receiving"),
    ],
)
def test_the_cdn_follows_a_failure_of_npm(npm, cdn, toy, monkeypatch, script, cause):
    npm(script)
    if "sleep" in script:
        monkeypatch.setattr(download, "NPM_PATIENCE_SECONDS", 0.2)
    cdn.fault = "missing"
    with pytest.raises(FileFault, match=f"npm: .*{cause}.*\n.*404"):
        fetched()
    cdn.fault = ""
    assert fetched()[0] == read_runtime(toy)


def test_what_npm_gives_is_checked(npm, cdn, monkeypatch):
    npm("pack()")
    monkeypatch.setitem(PINS, WASM, PINS[WASM]._replace(sha256="0" * 64))
    with pytest.raises(FileFault, match=f"npm: {WASM} came cut short or changed"):
        fetched()


@pytest.mark.parametrize("spoil", [os.remove, lambda path: path.write_bytes(b"\0asm")])
def test_a_folder_is_checked_and_nothing_is_downloaded(cdn, toy, publish, spoil):
    spoil(toy / WASM)
    status, said = publish("annealing", "-o", "game.html", "--runtime", toy)
    assert status == 1 and said.startswith(str(toy / WASM)) and VERSION in said
    assert cdn.asked == [] == os.listdir()


def test_the_tools_have_the_pinned_version():
    tools = json.loads((ROOT / "package.json").read_text("utf-8"))["devDependencies"]
    assert tools["pyodide"] == VERSION


def test_the_real_npm_gives_the_pinned_release(runtime):
    got, said, shown = fetched()
    assert got == read_runtime(runtime) and said.endswith("npm") and shown
    assert json.loads((runtime / "pyodide-lock.json").read_bytes())["info"] == LOCK["info"]
