import shutil
from io import StringIO
from pathlib import Path

import pytest

from engine.cli.main import main

# An adventure, and the saves and endings that version 0.1 wrote for it.
EARLY = Path(__file__).parent / "early"


@pytest.fixture
def early():
    return EARLY


@pytest.fixture
def walk(tmp_path, monkeypatch):
    """A hall to `step` about in, until you `die`. It is in the current folder."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(EARLY / "walk.toml", tmp_path))


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command in this process. Gives its status, and all that it said."""

    def run(*arguments, answers=()):
        monkeypatch.setattr("sys.stdin", StringIO("".join(f"{line}\n" for line in answers)))
        status = main(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    return run
