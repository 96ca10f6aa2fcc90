import subprocess
import sys
import zipfile

import jinja2
import pytest

from engine.core.html import render, scale, ticks


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A package in a zip file, which is how a wheel may be imported."""
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as site:
        site.writestr("zipped/__init__.py", "")
        site.writestr("zipped/templates/a.svg", '<g id="{{ words }}">{{ words }}</g>')
    monkeypatch.syspath_prepend(tmp_path / "site.zip")
    return "zipped"


def test_a_value_is_only_ever_text_and_a_missing_one_is_an_error(package):
    written = render(package, "a.svg", [], words='<\x1b"&{{ 1 }}\ud800\uffff')
    assert written == '<g id="&lt;&#34;&amp;{{ 1 }}">&lt;&#34;&amp;{{ 1 }}</g>'
    with pytest.raises(jinja2.UndefinedError):
        render(package, "a.svg", [])


def test_an_axis_has_round_numbers_that_cover_its_values():
    assert list(ticks(-3, 17, 4)) == [-5, 0, 5, 10, 15, 20]
    assert list(ticks(0, 1, 4)) == [0, 1]
    assert scale(0, 20, 110, 10)(5) == 85


def test_a_game_does_not_import_jinja():
    command = [sys.executable, "-X", "importtime", "-m", "engine", "play", "night-ferry"]
    finished = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "Who will you play?" in finished.stdout
    assert "transitions" in finished.stderr and "jinja2" not in finished.stderr
