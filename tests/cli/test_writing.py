"""Every way to write a file, against every kind of file that it could harm."""

import json
import os
from pathlib import Path

import pytest

from engine import FileFault
from engine.session.journals import SUFFIXES
from engine.session.writing import write_file

COMMANDS = [
    "map walk.toml --format html -o",
    "playtest walk.toml --runs 2 --jobs 1 --report",
    "schema -o",
    "replay game.toml --format markdown -o",
    "import story.twee -o",
    "character --from game.toml -o",
]
AT_THE_PROMPT = ["character", "export text"]


@pytest.fixture
def write(walk, run):
    """Says whether the file was changed. A refusal must name it."""
    run("play", walk, "--save", "game.toml", answers=["step"])
    Path("story.twee").write_text(":: Start\nThe end.\n")

    def write(way, path, told=False):
        before = path.stat().st_ino if path.exists() else None
        if way in AT_THE_PROMPT:
            _, said = run("play", walk, "--no-save", answers=[f"{way} ./{path}{'!' * told}"])
        else:
            _, said = run(*way.split(), path, *["--overwrite"] * told)
        changed = (path.stat().st_ino if path.exists() else None) != before
        assert changed or str(path) in said
        return changed

    return write


@pytest.mark.parametrize("way", [*COMMANDS, *AT_THE_PROMPT])
def test_nothing_replaces_a_save_or_its_backup(write, way):
    text = Path("game.toml").read_text("utf-8")
    Path("renamed").write_text(text, "utf-16", newline="\r\n")
    Path("cut").write_text(text[:60], "utf-8")
    Path("no-banner").write_text(text.partition("\n")[2], "utf-8")
    for name in ("renamed", "cut", "no-banner", "game.toml.bak", "renamed.bak"):
        assert not write(way, Path(name), told=True), name


@pytest.mark.parametrize("way", [*COMMANDS, *AT_THE_PROMPT])
def test_another_kind_is_replaced_only_when_told(write, way):
    path = Path("out.html")
    path.write_text("<p>My own page</p>")
    assert not write(way, path)
    for other in COMMANDS:
        if other != way:
            assert write(other, path, told=True)
            assert not write(way, path), other
    assert write(way, path, told=True)


@pytest.mark.parametrize(
    "way",
    [
        *COMMANDS[1:3],
        *(f"map walk.toml --format {name} -o" for name in ("mermaid", "dot", "svg", "html")),
        *(f"replay game.toml --format {name} -o" for name in SUFFIXES),
    ],
)
def test_what_can_be_made_again_replaces_its_own_kind(write, way):
    assert write(way, Path("out")) and write(way, Path("out"))


def test_a_save_replaces_no_backup_and_another_kind_only_when_told(write, run, walk):
    assert not write("play walk.toml --save", Path("game.toml.bak"), told=True)
    assert not write("play walk.toml --save", walk)
    assert "holds an adventure" in run("play", walk, answers=["save walk.toml"])[1]


def test_output_files_hold_what_standard_output_would(write, run):
    run("schema", "-o", "s.json")
    assert json.loads(Path("s.json").read_bytes()) == json.loads(run("schema")[1])
    for name, suffix in SUFFIXES.items():
        run("replay", "game.toml", "-o", f"j{suffix}")
        assert (
            Path(f"j{suffix}").read_text("utf-8") == run("replay", "game.toml", "--format", name)[1]
        )
    assert run("replay", "game.toml", "-o", "j.doc")[0] == 2


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_file(path := tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileFault, match="no space left"):
        write_file(path, "new", overwrite=True)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["a"])


@pytest.mark.parametrize("name", ["my story.toml", "50% #1.toml", "con .toml"])
def test_the_schema_line_names_the_schema_just_as_it_is(walk, run, name):
    run("new", name)
    _, target = Path(name).read_text("utf-8").splitlines()[0].split()
    assert "$schema" in json.loads(Path(target).read_bytes())
    assert not set(target) & set("%#") and not target.startswith("./con.")
