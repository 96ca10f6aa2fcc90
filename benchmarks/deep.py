"""Times `check --deep` on open worlds and on the bundled adventures, and tests its findings.

python benchmarks/deep.py [SEEDS]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from mystery import mystery
from timing import HORRORCRAFT
from village import village
from worlds import SHAPES

from engine.session.shelf import bundled

_RIGHT = {"": set(), "trap": {"trap"}, "unreachable": {"unreachable"}}
_RIGHT_OF_A_MYSTERY = {"": set(), "claim": {"claim"}, "false-clue": {"false-clue", "claim"}}


def checked(adventure: object, fault: str) -> tuple[float, float]:
    """The CPU seconds and megabytes of the whole process. Stops if the result is wrong."""
    command = [HORRORCRAFT, "check", str(adventure), "--deep", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        report = json.load(process.stdout)
        used = os.wait4(process.pid, 0)[2]
    found = {problem["code"] for problem in report["problems"] if "scene" in problem}
    is_guess = any(problem.get("guesses") for problem in report["problems"])
    if not report["complete"] or is_guess or found != (_RIGHT | _RIGHT_OF_A_MYSTERY)[fault]:
        sys.exit(f"{adventure} with the fault '{fault}' gave {report}")
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return used.ru_utime + used.ru_stime, used.ru_maxrss / megabyte


def row(title: str, results: list[tuple[float, float]]) -> None:
    seconds, megabytes = map(max, zip(*results, strict=True))
    print(f"| {title} | {len(results)} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


def written(folder: str, text: str) -> Path:
    (path := Path(folder, "world.toml")).write_text(text, encoding="utf-8")
    return path


def main(seeds: range) -> None:
    print("| Story | Checks | Most CPU time | Most memory |\n|---|---|---|---|")
    row("The bundled adventures", [checked(name, "") for name in bundled()])
    with tempfile.TemporaryDirectory() as folder:
        for places, facts in ((25, 45), (60, 150)):
            texts = ((village(places, facts, n, fault), fault) for n in seeds for fault in _RIGHT)
            results = [checked(written(folder, text), fault) for text, fault in texts]
            row(f"A village of {places} places and {facts} facts", results)
        for name, shape in SHAPES.items():
            worlds = ((shape(25, n, bool(fault)), fault) for n in seeds for fault in ("", "trap"))
            results = [checked(written(folder, world.toml()), fault) for world, fault in worlds]
            row(f"`{name}`, 25 places", results)
        faults = [*_RIGHT_OF_A_MYSTERY, "unreachable"]
        texts = ((mystery(n, fault), fault) for n in seeds for fault in faults)
        results = [checked(written(folder, text), fault) for text, fault in texts]
        row("A mystery: 14 sites, 50 clues, a clock and 27 cases", results)


if __name__ == "__main__":
    main(range(1, 1 + int(sys.argv[1] if sys.argv[1:] else 3)))
