"""What Horrorcraft is measured against: inkjs to compile, bink to play, and its last release."""

import random
import subprocess
import sys
import time
from pathlib import Path

LAST_RELEASE = "d488dfa"
_COMPILE = """
const fs = require("fs");
const { Compiler } = require("inkjs/full");
const source = fs.readFileSync(process.argv[1], "utf8");
const start = performance.now();
const story = new Compiler(source).Compile();
console.log((performance.now() - start) / 1000);
fs.writeFileSync(process.argv[2], story.ToJson());
"""


def install(folder: Path) -> None:
    """Put both peers in the folder, so that neither is a dependency of the project."""
    if not (folder / "node_modules" / "inkjs").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, "inkjs"], check=True)
    if not (folder / "bink").exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--target", str(folder), "bink"]
        subprocess.run(pip, check=True)
    sys.path.append(str(folder))


def unpack_release(checkout: Path, folder: Path) -> None:
    archive = ["git", "-C", str(checkout), "archive", LAST_RELEASE, "engine", "adventures"]
    subprocess.run(["tar", "-x", "-C", folder], input=subprocess.check_output(archive), check=True)


def inkjs_compiles(ink: Path) -> float:
    """Seconds inside the compiler, leaving out Node's start. Writes the story's JSON beside it."""
    command = ["node", "--max-old-space-size=8192", "-e", _COMPILE, ink, ink.with_suffix(".json")]
    return float(subprocess.check_output(list(map(str, command)), cwd=ink.parent))


def bink_plays(compiled: Path, runs: int) -> float:
    """Random choices a second, reading each passage, and leaving out loading."""
    from bink.story import Story  # type: ignore[import-not-found, import-untyped, unused-ignore]

    story, chance, choices = Story(compiled.read_text("utf-8")), random.Random(1), 0
    start = time.perf_counter()
    for _ in range(runs):
        story.reset_state()
        story.continue_maximally()
        while offered := len(story.get_current_choices()):
            story.choose_choice_index(chance.randrange(offered))
            story.continue_maximally()
            choices += 1
    return choices / (time.perf_counter() - start)
