"""Records the games in this folder again, after an adventure or a rule has changed.

python saves/record.py

Each bundled adventure gets one careful victory, and the full-length one gets every ending.
A file in scripts/ is a game typed out: its first line has the command, and the rest are answers.
"""

import shlex
import subprocess
import sys
from pathlib import Path

from engine import Adventure, FileFault, load_adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.session.opening import new_game, saved_adventure
from engine.session.saves.history import History, as_saved
from engine.session.saves.keeper import previous_copy
from engine.session.saves.placement import keep_checkpoint
from engine.session.saves.reader import read_save
from engine.session.saves.verify import first_difference
from engine.session.shelf import bundled

HERE = Path(__file__).parent
EVERY_ENDING = "false-spring"
MOST_TRIES = 20_000


def still_good(path: Path, adventure: Adventure | None = None) -> bool:
    """A recording that needs no change is left alone, so that its file does not churn."""
    try:
        history = read_save(path)
        current = adventure or saved_adventure(history, str(path))
    except FileFault:
        return False
    same_files = history.files == as_saved(current.sources.texts)
    return same_files and not first_difference(history, current)


def keep(history: History, path: Path) -> None:
    """As a checkpoint, so that resuming a recording does not change it."""
    keep_checkpoint(history, path, overwrite=True)
    previous_copy(path).unlink(missing_ok=True)


def record(adventure: Adventure, wanted: dict[str, Path]) -> None:
    """Play until each file has a game. Several endings may do for one file."""
    wanted = {ending: path for ending, path in wanted.items() if not still_good(path, adventure)}
    plans = [
        PlaytestPlan(runs=MOST_TRIES, seed=1, policy=policy) for policy in ("careful", "random")
    ]
    tables = [Playtester(adventure, plan) for plan in plans]
    for run in range(MOST_TRIES):
        if not wanted:
            return
        # Some endings are out of a careful player's way.
        table = tables[run > 500 and run % 4 > 0]
        table.tally.outcomes.clear()
        answers = table.answers(run)
        if path := wanted.get(next(iter(table.tally.outcomes)).ending):
            game = new_game(adventure, table.plan.setup(run))
            for answer in answers:
                game.give(answer)
            keep(game.history, path)
            print(f"{path.relative_to(HERE)}: {game.ending} after {len(answers)} answers")
            wanted = {ending: other for ending, other in wanted.items() if other != path}
    raise SystemExit(f"{adventure.title}: no game reached {', '.join(wanted)}")


def type_out(script: Path) -> None:
    path = HERE / f"{script.stem}.toml"
    command, _, lines = script.read_text("utf-8").partition("\n")
    arguments = shlex.split(command.removeprefix("#"))
    flags = ["--json", "--save", str(path), "--overwrite"]
    program = [sys.executable, "-m", "engine", *arguments, *flags]
    played = subprocess.run(
        program, input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    keep(read_save(path), path)
    if '"event": "refused"' in played.stdout:
        raise SystemExit(f"{script}: one of its lines is no longer accepted")
    print(f"{path.name}: typed out")


def main() -> None:
    for name in bundled():
        adventure = load_adventure(name)
        endings = {scene.id: scene.ending for scene in adventure.scenes.values() if scene.ending}
        if name == EVERY_ENDING:
            record(adventure, {ending: HERE / f"{name}-{ending}.toml" for ending in endings})
        else:
            won = (ending for ending, kind in endings.items() if kind == "victory")
            record(adventure, dict.fromkeys(won, HERE / f"{name}.toml"))
    for script in sorted(HERE.glob("scripts/*.txt")):
        type_out(script)


if __name__ == "__main__":
    main()
