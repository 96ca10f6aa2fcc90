"""Records the games in this folder again, after an adventure or a rule has changed.

python saves/record.py

Each bundled adventure gets one careful victory, and the full-length one gets every ending.
games.toml holds their answers and a digest of what happened. Those in WHOLE are kept as saves too.
A file in scripts/ is a game typed out: its first line has the command, and the rest are answers.
"""

import hashlib
import json
import shlex
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from engine import Adventure, FileFault, load_adventure
from engine.authoring.playtest.playtester import Playtester, PlaytestPlan
from engine.core.faults import HorrorcraftError
from engine.core.plain_data import Plain, from_plain, to_plain
from engine.session.game import Game
from engine.session.keeping.keeper import previous_copy
from engine.session.keeping.placement import keep_checkpoint
from engine.session.opening import new_game
from engine.session.rerun import Misfit
from engine.session.revising.verify import Facts
from engine.session.saves.history import History
from engine.session.saves.reader import read_save
from engine.session.shelf import bundled
from engine.story.setup import Setup

HERE = Path(__file__).parent
GAMES = HERE / "games.toml"
HEADING = "# Recorded games. Write this file with: python saves/record.py\n\n"
EVERY_ENDING = "false-spring"
WHOLE = ["night-ferry"]
MOST_TRIES = 20_000


def recordings() -> dict[str, Plain]:
    return tomllib.loads(GAMES.read_text("utf-8"))


def recording(name: str, adventure: Adventure, history: History) -> Plain:
    """What games.toml keeps of a game. The digest covers just what `replay --verify` compares."""
    facts = json.dumps(Facts(adventure).of(history.events()), sort_keys=True)
    usual = to_plain(Setup(seed=-1))
    return {
        "adventure": name,
        "ending": history.state["ending"],
        "digest": hashlib.sha256(facts.encode()).hexdigest()[:32],
        "answers": [turn.answer for turn in history.turns[1:]],
        "setup": {k: v for k, v in to_plain(history.setup).items() if v != usual.get(k)},
    }


def played(adventure: Adventure, setup: Setup, answers: list[str]) -> Game:
    game = new_game(adventure, setup)
    for answer in answers:
        game.give(answer)
    return game


def replayed(adventure: Adventure, recorded: Plain) -> Game:
    return played(adventure, from_plain(Setup, recorded["setup"], {}, "setup"), recorded["answers"])


def candidates(name: str, adventure: Adventure, wanted: dict[str, str]) -> Iterator[Game]:
    """The recorded games come first, so that answers that still work are kept."""
    for recorded in recordings().values():
        if recorded["adventure"] == name:
            try:
                yield replayed(adventure, recorded)
            except (Misfit, HorrorcraftError):
                continue
    plans = [
        PlaytestPlan(runs=MOST_TRIES, seed=1, policy=policy) for policy in ("careful", "random")
    ]
    testers = [Playtester(adventure, plan) for plan in plans]
    for run in range(MOST_TRIES):
        # Some endings are out of a careful player's way.
        tester = testers[run > 500 and run % 4 > 0]
        tester.tally.outcomes.clear()
        answers = tester.answers(run)
        if next(iter(tester.tally.outcomes)).ending in wanted:
            yield played(adventure, tester.plan.setup(run), answers)


def record(name: str) -> Iterator[tuple[str, Plain]]:
    """Each of an adventure's recordings, with its title. Several endings may do for one title."""
    adventure = load_adventure(name)
    endings = {scene.id: scene.ending for scene in adventure.scenes.values() if scene.ending}
    if name == EVERY_ENDING:
        wanted = {ending: f"{name}-{ending}" for ending in endings}
    else:
        wanted = {ending: name for ending, kind in endings.items() if kind == "victory"}
    for game in candidates(name, adventure, wanted):
        if title := wanted.get(game.ending or ""):
            yield title, recording(name, adventure, game.history)
            if title in WHOLE:
                keep(game.history, HERE / f"{title}.toml")
            for ending in [ending for ending in wanted if wanted[ending] == title]:
                del wanted[ending]
        if not wanted:
            return
    raise SystemExit(f"{adventure.title}: no game reached {', '.join(wanted)}")


def keep(history: History, path: Path) -> None:
    """As a checkpoint, so that resuming it does not change it. One that is up to date is left."""
    with suppress(FileFault):
        old = read_save(path)
        turns = [
            [(turn.events, turn.asides, turn.state) for turn in one.turns] for one in (old, history)
        ]
        if old.files == history.files and turns[0] == turns[1]:
            return
    keep_checkpoint(history, path, overwrite=True)
    previous_copy(path).unlink(missing_ok=True)


def type_out(script: Path) -> None:
    command, _, lines = script.read_text("utf-8").partition("\n")
    arguments = shlex.split(command.removeprefix("#"))
    with TemporaryDirectory() as folder:
        path = Path(folder, "typed.toml")
        program = [sys.executable, "-m", "engine", *arguments, "--json", "--save", str(path)]
        typed = subprocess.run(
            program, input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True
        )
        if '"event": "refused"' in typed.stdout:
            raise SystemExit(f"{script}: one of its lines is no longer accepted")
        keep(read_save(path), HERE / f"{script.stem}.toml")


def main() -> None:
    old = recordings()
    new = dict(sorted(found for name in bundled() for found in record(name)))
    GAMES.write_text(HEADING + tomli_w.dumps(new, indent=2), "utf-8", newline="\n")
    for title, game in new.items():
        if game != old.get(title):
            print(f"{title} has changed: {game['ending']} after {len(game['answers'])} answers")
    for script in sorted(HERE.glob("scripts/*.txt")):
        type_out(script)


if __name__ == "__main__":
    main()
