import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from engine.authoring.playtest.playtester import PlaytestPlan
from engine.authoring.playtest.workers import play_all
from engine.session.shelf import load_adventure
from tests.support import ROOT

pytestmark = pytest.mark.slow

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")
CELLAR = ROOT / "tests/examples/cellar-fight.toml"


def started_by(method, *flags):
    start = f"import multiprocessing; multiprocessing.set_start_method('{method}')"
    run = "import sys; from engine.cli.main import main; sys.exit(main())"
    return [sys.executable, "-c", f"{start}; {run}", "playtest", str(CELLAR), "--seed", "1", *flags]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("policy", ["random", "careful"])
def test_the_same_seed_gives_the_same_result_for_any_number_of_jobs(policy):
    ferry = load_adventure("night-ferry")
    one, three, other = (
        play_all(ferry, PlaytestPlan(runs=25, seed=seed, policy=policy), jobs)[0]
        for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three != other


def test_spawned_workers_give_it_too_and_a_pipe_gets_no_progress_bar():
    call = started_by("spawn", "--runs", "60", "--jobs", "2", "--json")
    finished = subprocess.run(call, capture_output=True, text=True, timeout=120)
    tally, _ = play_all(load_adventure(CELLAR), PlaytestPlan(runs=60, seed=1), 1)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert json.loads(finished.stdout)["endings"] == {
        o.ending: n for o, n in tally.outcomes.items()
    }


@posix_only
@pytest.mark.parametrize(
    ("method", "send", "stop", "status"),
    [
        ("fork", "killpg", "SIGINT", 130),
        ("spawn", "killpg", "SIGINT", 130),
        ("fork", "kill", "SIGKILL", -9),
    ],
)
def test_stopping_leaves_no_process_behind(method, send, stop, status):
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        started_by(method, "--runs", "100000000", "--jobs", "2"),
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    try:
        shown = b""
        while b"of 100,000,000 games" not in shown:
            shown += os.read(screen, 4096)
        getattr(os, send)(process.pid, getattr(signal, stop))
        # Every worker holds this pipe open, so it ends only when they have all gone.
        assert process.communicate(timeout=60)[0] == b""
        assert process.returncode == status
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        assert b"\n" not in shown
    finally:
        os.close(screen)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
