"""What `check --deep` says, and how it exits, when it finishes and when it cannot."""

import json
import shlex
from io import StringIO
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.authoring.proof import budget
from engine.cli.main import main
from engine.core import limits
from tests.authoring.proof.searching import END, GHOUL, PIT, UP, choice, out, room
from tests.support import source
from tests.ui.pseudo import Terminal, needs_pty

FILE = "Ada's story.toml"
CLIMB = choice("up", 'if = "n < 100000000", do = "n += 1"'), out("n == 100000000")
ENDLESS = room(0, *CLIMB)
TWOS = choice("up", 'do = "n += 2"'), choice("down", 'do = "n -= 2"'), out("n == 1")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(body, *flags):
        Path(FILE).write_text(source(body), "utf-8")
        return main(["check", FILE, "--deep", *flags]), *capsys.readouterr()

    return run


@pytest.fixture
def fast_clock(monkeypatch):
    """Time passes as the search works, so it runs out at the same place on any machine."""
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=count(step=0.1).__next__))


def test_a_sound_story_passes(run):
    status, said, complaints = run(room(0, UP, out("n > 2")))
    assert (status, complaints) == (0, "")
    assert said.startswith(f"{FILE}: no problems found.\nThe deep check is complete.")


def test_an_error_exits_1(run):
    status, said, complaints = run(room(0, UP, out("n < 2")))
    assert (status, said.split("\n")[0]) == (1, f"{FILE}: 1 error.")
    assert "Route: up > up" in complaints


def test_running_out_of_time_names_the_value_and_the_scene(run, fast_clock):
    status, said, complaints = run(ENDLESS)
    assert status == 3
    assert "no problems" not in said
    assert f"incomplete: it reached its limit of {limits.DEEP_SECONDS} seconds" in said
    assert "`n`" in said and "'start'" in said
    assert complaints == "", "a pipe gets no progress"


def test_running_out_of_memory_is_incomplete_too(run, monkeypatch):
    monkeypatch.setattr(limits, "DEEP_NODES", 2000)
    status, said, _ = run(ENDLESS)
    assert status == 3
    assert "limit of memory" in said and "no problems" not in said


def test_an_incomplete_search_calls_nothing_unreachable(run, fast_clock):
    status, said, _ = run(room(0, *CLIMB, choice("never", 'if = "n < 0"')), "--json")
    report = json.loads(said)
    assert (status, report["problems"], report["complete"]) == (3, [], False)
    assert report.keys() == {"problems", "complete", "states", "reason"}
    assert "`n`" in report["reason"]


def test_an_error_from_an_incomplete_search_is_kept_and_exits_1(run, fast_clock):
    status, said, complaints = run(room(0, *CLIMB, choice("share", 'text = "{1 // n}"')))
    assert status == 1
    assert "divides by zero. Route: share" in complaints
    assert "incomplete" in said


def test_a_way_out_that_rests_on_an_untracked_value_names_it(run):
    status, said, _ = run(room(0, *TWOS))
    assert status == 3
    assert "no problems" not in said
    assert "from scene 'start', a way out rests on `n`, which is not tracked" in said


def opened(complaints, monkeypatch, capsys, then=""):
    """All that the printed command shows, when it is run as a shell would read it."""
    (line,) = (line for line in complaints.splitlines() if "To open that game: " in line)
    program, *arguments = shlex.split(line.split(": ", 1)[1])
    assert program == "horrorcraft"
    monkeypatch.setattr("sys.stdin", StringIO(then))
    main(arguments)
    return "".join(capsys.readouterr())


DARK = PIT + 'text = "It is dark in the pit."\n'
FIGHT = '[scenes.start.encounter]\nmonsters = "it"\nvictory.goto = "end"\n'


@pytest.mark.parametrize(
    "body",
    [
        f'[scenes.start]\ngoto = [{{ if = "madness < 3", to = "pit" }}, "end"]\n{END}',
        room(
            0,
            choice("roll", "do = \"n = roll('3d20')\"", 'goto = [{ if = "n == 60", to = "pit" }]'),
            out(),
        ),
        f'{GHOUL}{FIGHT}defeat = {{ do = "revive()", goto = "pit" }}\n{END}',
    ],
    ids=["no answers", "rare dice", "a lost fight"],
)
def test_the_printed_command_opens_the_game_in_the_trap(run, monkeypatch, capsys, home, body):
    # A fight is lost before its aftermath is left.
    shown = opened(run(body + DARK)[2], monkeypatch, capsys, "continue\n" * (FIGHT in body))
    assert shown.rstrip().endswith("It is dark in the pit.\n\n1. Shout")
    assert not list(home.rglob("*.toml"))


def test_the_printed_command_comes_to_a_fault_that_stops_the_game(run, monkeypatch, capsys):
    complaints = run(room(0, UP, out("6 // (2 - n)")))[2]
    place = complaints.split(". Route: ")[0]
    assert place.endswith("divides by zero")
    assert place in opened(complaints, monkeypatch, capsys)


@needs_pty
def test_a_terminal_shows_progress_and_ctrl_c_stops_cleanly(tmp_path):
    (path := tmp_path / "a.toml").write_text(source(ENDLESS), "utf-8")
    terminal = Terminal("check", path, "--deep", columns=200)
    terminal.shows("looking for", f"of {limits.DEEP_SECONDS} seconds")
    assert terminal.exit_status("\x03") == 130
    assert "incomplete: it was stopped" in terminal.text
    for unwanted in ("Traceback", "no problems", "seconds"):
        assert unwanted not in terminal.text
