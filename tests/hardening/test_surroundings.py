"""The command line, when the machine or the engine itself lets it down."""

import io
import os
import subprocess
from pathlib import Path

import pytest
import tomli_w

from engine.cli import listing, output
from engine.cli.main import main
from engine.core.text import harmless
from engine.session.profile.home import home
from tests.support import COMMAND, source

SLY = "\x1b]0;x\x07\x9b2J\u202e"


def failing(error):
    def run(arguments):
        raise error

    return run


def test_a_bug_is_one_line_unless_the_traceback_is_asked_for(monkeypatch, capsys):
    monkeypatch.setattr(listing, "run", failing(ValueError(f"two\nlines{SLY}")))
    with pytest.raises(ValueError, match="two"):
        main(["list"])
    monkeypatch.delenv("HORRORCRAFT_TRACEBACK")
    assert main(["list"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line == harmless(line)
    assert line.startswith("horrorcraft: internal error (ValueError: two lines")


@pytest.mark.parametrize(("error", "status"), [(MemoryError(), 1), (KeyboardInterrupt(), 130)])
def test_no_memory_and_ctrl_c_end_cleanly(error, status, monkeypatch):
    monkeypatch.setattr(listing, "run", failing(error))
    assert main(["list"]) == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [["--help"], ["roll", "d6"]])
def test_a_full_output_fails_and_a_closed_pipe_does_not(words, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with open("/dev/full", "w") as full, open(writing, "w") as closed:
        ends = [
            subprocess.run([*COMMAND, *words], stdout=output, stderr=subprocess.PIPE, text=True)
            for output in (full, closed)
        ]
    assert [(end.returncode, end.stderr) for end in ends] == [
        (1, "horrorcraft: no space left on device\n"),
        (0, ""),
    ]


def test_with_no_home_nothing_is_kept_in_the_current_folder(monkeypatch):
    monkeypatch.delenv("HORRORCRAFT_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: Path("~/.local/share"))
    with pytest.raises(OSError):
        home().mkdir(parents=True)


def test_a_question_about_a_file_is_harmless(monkeypatch):
    asked = []
    monkeypatch.setattr(output, "at_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda prompt: asked.append(prompt) or "y")
    assert output.confirm(f"This holds another game ({SLY}). Replace it?")
    assert asked == [harmless(asked[0])]


@pytest.mark.skipif(os.name == "nt", reason="such names cannot exist there")
def test_no_files_text_or_name_speaks_to_the_terminal(tmp_path, monkeypatch, capsys):
    words = f"Hush{SLY}"
    scene = {"title": words, "text": words, "choices": [{"label": words, "goto": "end"}]}
    body = tomli_w.dumps({"scenes": {"start": scene, "end": {"ending": "victory"}}})
    story, faulty = (str(tmp_path / f"{name}{SLY}.toml") for name in ("story", "faulty"))
    save = home() / "saves" / f"save{SLY}.toml"
    Path(story).write_text(source(body), "utf-8")
    Path(faulty).write_text(source(body + tomli_w.dumps({SLY: 1})), "utf-8")

    def run(*arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("look\nsheet\nsave\nsaves\nrecap\nmap\n"))
        main(list(map(str, arguments)))
        shown = "".join(capsys.readouterr())
        assert shown and shown == harmless(shown), arguments

    run("play", story, "--save", save)
    save.write_text(save.read_text("utf-8").replace("Hush", "\\u001b\\u009b"), "utf-8")
    for command in ("play", "check", "map"):
        run(command, story)
        run(command, faulty)
    run("playtest", story, "--runs", 1, "--jobs", 1)
    run("saves")
    run("resume", save)
    run("replay", save, "--verify")
    for format in ("text", "markdown", "lonelog", "html", "json"):
        run("replay", save, "--format", format)
