"""A tiny stand-in for Pyodide, so that all but the playing can be tested without the real one."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest

from engine.cli.main import main
from engine.publishing import download, pyodide


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test touches the real cache, or knows the real CDN's address."""
    monkeypatch.setattr(download, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(download, "CDN", (tmp_path / "no-cdn").as_uri() + "/")
    return download.cache_folder()


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The folder of a runtime whose files are pinned in place of Pyodide's."""
    standard = BytesIO()
    with ZipFile(standard, "w") as archive:
        for name, source in {"json": "import re", "re": "", "turtledemo": "", "pdb": ""}.items():
            archive.writestr(f"{name}.py", source)
    folder = tmp_path / "toy"
    folder.mkdir()
    for name in pyodide.PINS:
        data = standard.getvalue() if name == pyodide.STANDARD_LIBRARY else name.encode() * 9000
        (folder / name).write_bytes(data)
        monkeypatch.setitem(pyodide.PINS, name, pyodide.Pin(len(data), sha256(data).hexdigest()))
    return folder


@pytest.fixture
def publish(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder. Gives its status, and all that it said."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def publish(*arguments):
        return main(["publish", *map(str, arguments)]), "".join(capsys.readouterr())

    return publish
