"""Playing through the command's own entry point, with piped lines."""

import io
import shutil
from pathlib import Path

import pytest

from engine.cli.main import main
from tests.support import source

# Files as the first release wrote them. They are never regenerated.
STORED = Path(__file__).parent / "stored"


class Seat:
    def __init__(self, folder, home, monkeypatch, capsys):
        self.folder, self.home, self._patch, self._capture = folder, home, monkeypatch, capsys

    def run(self, *arguments, answers=(), status=0):
        """Gives all that was written, errors last."""
        self._patch.setattr("sys.stdin", io.StringIO("".join(f"{a}\n" for a in answers)))
        assert main(list(map(str, arguments))) == status
        return "".join(self._capture.readouterr())

    def write(self, text, name="file.toml"):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def adventure(self, body, **keys):
        return self.write(source(body, **keys), "adventure.toml")

    def install(self, stored, name):
        self.home.mkdir(exist_ok=True)
        return Path(shutil.copy(STORED / stored, self.home / name))


@pytest.fixture
def seat(tmp_path, home, monkeypatch, capsys):
    monkeypatch.setattr("engine.cli.main.stop_like_ctrl_c", lambda: None)
    return Seat(tmp_path, home, monkeypatch, capsys)
