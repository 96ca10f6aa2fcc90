import json
import os
import subprocess
import sys
import zipfile

from engine import __version__
from engine.session.shelf import bundled
from tests.support import ROOT


def test_the_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(tmp_path / f"horrorcraft-{__version__}-py3-none-any.whl") as wheel:
        wheel.extractall(tmp_path / "site")
        data = {
            path.relative_to(ROOT).as_posix()
            for path in (ROOT / "engine").rglob("*.*")
            if path.suffix != ".pyc"
        }
        assert "engine/py.typed" in data and data <= set(wheel.namelist())

    def run(*arguments, answers=""):
        env = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env=env,
            input=answers,
            capture_output=True,
            text=True,
            check=True,
        ).stdout

    assert run("-c", "import engine; print(engine.__file__)").startswith(str(tmp_path))
    assert [entry["id"] for entry in json.loads(run("-m", "engine", "list", "--json"))] == list(
        bundled()
    )
    play = ["play", "night-ferry", "--json", "--seed", "7", "--save", "game.toml"]
    assert '"game_ended"' in run("-m", "engine", *play, answers="1\n" * 99)
    assert 'class="die ' in run("-m", "engine", "replay", "game.toml", "--format", "html")
    assert 'class="place ' in run("-m", "engine", "map", "night-ferry", "--format", "html")
