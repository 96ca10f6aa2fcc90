"""Horrorcraft beside its peers and its last release. docs/performance.md gives the method.

It needs git, Node and npm, and prints the rows of that page's tables.
"""

import compileall
import json
import os
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import median

import peers
from story import story
from timing import HORRORCRAFT, megabytes, output, seconds, seconds_until

CHECKOUT = Path(__file__).resolve().parent.parent
SIZES = (2_000, 20_000)
FULL_LENGTH = "false-spring"
FIRST_QUESTION = "Who will you play?"


def medians(*measures: Callable[[], float], rounds: int) -> list[float]:
    """The measures take turns, so that a busy moment on the machine slows them all alike."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    print(f"\n| {' | '.join(cells)} |\n{'|---' * len(cells)}|")


def a_second(
    what: str,
    adventure: Path,
    runs: int,
    policy: str = "random",
    jobs: int = 1,
    tree: Path = CHECKOUT,
) -> float:
    """The "choices" or "runs" a second of a playtest by the engine in `tree`, once loaded."""
    engine = "env", f"PYTHONPATH={tree}", sys.executable, "-P", "-m", "engine"
    flags = "--runs", runs, "--policy", policy, "--jobs", jobs, "--seed", 1, "--json"
    result = json.loads(output(*engine, "playtest", adventure, *flags))
    return float(result[what] / result["seconds"])


@cache
def written(folder: Path, scenes: int) -> tuple[Path, Path]:
    """The story as TOML and as ink. What was compiled from another story is thrown away."""
    toml, ink = folder / f"story{scenes}.toml", folder / f"story{scenes}.ink"
    for path, source in zip((toml, ink), story(scenes), strict=True):
        if not path.exists() or path.read_text("utf-8") != source:
            path.write_text(source, "utf-8")
            ink.with_suffix(".json").unlink(missing_ok=True)
    return toml, ink


def checking(folder: Path) -> None:
    peers.install(folder)
    heading(
        "Scenes", "inkjs compiles", "`check`", "Times as fast", "Peak memory: `check`", "`playtest`"
    )
    for scenes in SIZES:
        toml, ink = written(folder, scenes)
        inkjs, check = medians(
            partial(peers.inkjs_compiles, ink),
            partial(seconds, HORRORCRAFT, "check", toml),
            rounds=3 if scenes < SIZES[-1] else 1,
        )
        peaks = megabytes(HORRORCRAFT, "check", toml), playtest_peak(toml, 500)
        times = f"{inkjs:.2f} s", f"{check:.2f} s", f"{inkjs / check:.1f}"
        row(f"{scenes:,}", *times, *(f"{peak:.0f} MB" for peak in peaks))
    peak = playtest_peak(written(folder, SIZES[0])[0], 10_000)
    print(f"\nWith 10,000 runs in place of 500, {SIZES[0]:,} scenes peak at {peak:.0f} MB.")


def playtest_peak(toml: Path, runs: int) -> float:
    return megabytes(HORRORCRAFT, "playtest", toml, "--jobs", 1, "--runs", runs)


def beside_bink(folder: Path) -> None:
    peers.install(folder)
    heading("Scenes", "bink", "`playtest --jobs 1`", "Times bink", "`--jobs 2`", "Times one job")
    for scenes in SIZES:
        toml, ink = written(folder, scenes)
        if not ink.with_suffix(".json").exists():
            peers.inkjs_compiles(ink)
        bink, one, two = medians(
            partial(peers.bink_plays, ink.with_suffix(".json"), 1_000),
            partial(a_second, "choices", toml, 3_000),
            partial(a_second, "choices", toml, 6_000, jobs=2),
            rounds=3,
        )
        ours = f"{one:,.0f}", f"{one / bink:.2f}", f"{two:,.0f}", f"{two / one:.2f}"
        row(f"{scenes:,}", f"{bink:,.0f}", *ours)


def beside_the_last_release(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as release:
        peers.unpack_release(CHECKOUT, Path(release))
        careful = partial(
            a_second, "runs", Path(release, "adventures", FULL_LENGTH), 300, "careful"
        )
        then, now = medians(partial(careful, tree=Path(release)), careful, rounds=5)
    heading("The last release", "This one", "Times as many")
    row(f"{then:.0f}", f"{now:.0f}", f"{now / then:.2f}")


def real_adventure(folder: Path) -> None:
    play = partial(a_second, "choices", CHECKOUT / "adventures" / FULL_LENGTH, 500)
    rates = medians(partial(play, "random"), partial(play, "careful"), rounds=5)
    heading("`random`", "`careful`")
    row(*(f"{rate:,.0f}" for rate in rates))


def start_up(folder: Path) -> None:
    first_question = partial(seconds_until, FIRST_QUESTION, HORRORCRAFT, "play", FULL_LENGTH)
    toolkit = partial(seconds, sys.executable, "-c", "import prompt_toolkit")
    measures = {
        'The end of `python -c "import prompt_toolkit"`': toolkit,
        "The first question of False Spring, at the prompt": first_question,
        "The same, with `--plain`": partial(first_question, "--plain"),
        "The end of `horrorcraft --help`": partial(seconds, HORRORCRAFT, "--help"),
    }
    times = medians(*measures.values(), rounds=15)
    heading("From the command to", "Time", "Times the import")
    for name, taken in zip(measures, times, strict=True):
        row(name, f"{taken * 1000:.0f} ms", f"{taken / times[0]:.2f}")


PARTS = {
    "adventure": real_adventure,
    "release": beside_the_last_release,
    "check": checking,
    "bink": beside_bink,
    "start": start_up,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", help="keeps the peers and the stories between runs")
    parser.add_argument("--only", choices=PARTS, help="run one part alone")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(arguments.folder or scratch).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        # Not HORRORCRAFT_HOME, which would spare start-up the work of finding the data folder.
        os.environ.pop("HORRORCRAFT_HOME", None)
        os.environ["XDG_DATA_HOME"] = str(Path(scratch, "home"))
        # pip does this for an ordinary install, but not for an editable one.
        compileall.compile_dir(CHECKOUT / "engine", quiet=1)
        for name in [arguments.only] if arguments.only else PARTS:
            PARTS[name](folder)


if __name__ == "__main__":
    main()
