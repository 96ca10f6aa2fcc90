"""Horrorcraft and its peers, side by side: python benchmarks/speed.py [FOLDER].

The folder keeps the peers and the stories between runs. It needs Node and npm.
"""

import compileall
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

import peers
from story import story
from timing import HORRORCRAFT, megabytes, output, seconds, seconds_until

import engine

SIZES = (200, 2_000, 20_000)
ROUNDS = 5
FULL_LENGTH = "false-spring"
FIRST_QUESTION = "Who will you play?"


def medians(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The measures take turns, so that a busy moment on the machine slows them all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


def choices_a_second(toml: Path, runs: int, jobs: int) -> float:
    flags = "--runs", runs, "--jobs", jobs, "--seed", 1, "--json"
    result = json.loads(output(HORRORCRAFT, "playtest", toml, *flags))
    return float(result["choices"] / result["seconds"])


def compare(folder: Path, scenes: int) -> None:
    toml, ink = folder / f"story{scenes}.toml", folder / f"story{scenes}.ink"
    for path, source in zip((toml, ink), story(scenes), strict=True):
        path.write_text(source, "utf-8")
    inkjs, check = medians(
        lambda: peers.inkjs_compiles(ink),
        lambda: seconds(HORRORCRAFT, "check", toml),
        rounds=ROUNDS if scenes < SIZES[-1] else 1,
    )
    bink, one, two = medians(
        lambda: peers.bink_plays(ink.with_suffix(".json"), 1_000),
        lambda: choices_a_second(toml, 4_000, jobs=1),
        lambda: choices_a_second(toml, 8_000, jobs=2),
    )
    checking = megabytes(HORRORCRAFT, "check", toml)
    playing = megabytes(HORRORCRAFT, "playtest", toml, "--jobs", 1)
    print(
        f"| {scenes:,} | {bink:,.0f} | {one:,.0f} ({one / bink:.2f}x)"
        f" | {two:,.0f} ({two / one:.2f}x) | {inkjs:.2f} s | {check:.2f} s ({inkjs / check:.1f}x)"
        f" | {checking:.0f} / {playing:.0f} MB |",
        flush=True,
    )


def start_up() -> None:
    play = HORRORCRAFT, "play", FULL_LENGTH
    toolkit, prompt, plain, helping = medians(
        lambda: seconds(sys.executable, "-c", "import prompt_toolkit"),
        lambda: seconds_until(FIRST_QUESTION, *play),
        lambda: seconds_until(FIRST_QUESTION, *play, "--plain"),
        lambda: seconds(HORRORCRAFT, "--help"),
        rounds=15,
    )
    print(f"import prompt_toolkit: {toolkit * 1000:.0f} ms; --help: {helping * 1000:.0f} ms")
    for name, taken in (("prompt", prompt), ("plain", plain)):
        print(f"first question, {name}: {taken * 1000:.0f} ms ({taken / toolkit:.2f}x)")


def main(folder: Path) -> None:
    # Not HORRORCRAFT_HOME, which would spare start-up the work of finding the data folder.
    os.environ.pop("HORRORCRAFT_HOME", None)
    os.environ["XDG_DATA_HOME"] = str(folder / "home")
    folder.mkdir(parents=True, exist_ok=True)
    peers.install(folder)
    # pip does this for an ordinary install, but not for an editable one.
    compileall.compile_dir(Path(engine.__file__).parent, quiet=1)
    print("| Scenes | bink | 1 job | 2 jobs | inkjs | check | Memory: check / playtest |")
    for scenes in SIZES:
        compare(folder, scenes)
    for runs in (500, 20_000):
        flags = "--jobs", 1, "--runs", runs
        peak = megabytes(HORRORCRAFT, "playtest", folder / "story2000.toml", *flags)
        print(f"playtest of {runs:,} runs: {peak:.0f} MB")
    start_up()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
