"""How long an answer or an undo takes, with its autosave: python benchmarks/saving.py.

No real game lasts 5,000 answers, so the full-length adventure is played with its endings changed to
lead back to the start.
"""

import random
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from engine import load_adventure, resume_game, start_game
from engine.adventure.model import Adventure
from engine.controller.commands import COMMANDS
from engine.controller.controller import Controller
from engine.session.folder_store import FolderStore
from engine.session.game import Game, PlayFault
from engine.session.keeping.keeper import Keeper
from engine.session.shelf import load_texts

POINTS = (500, 5_000)
SAMPLES = 21


def endless(adventure: Adventure) -> Adventure:
    again = f'choices = [{{ label = "Again", goto = "{adventure.about.start}" }}]'
    texts = adventure.sources.texts.items()
    return load_texts({name: re.sub(r'(?m)^ending = "\w+"', again, text) for name, text in texts})


def play_until(game: Game, answers: int, chance: random.Random) -> None:
    """Answer at random, and back out of any death or dead end."""
    stuck = 0
    while len(game.turns) <= answers:
        try:
            assert game.question is not None
            options = game.question["options"]
            game.answer(chance.randrange(len(options)) + 1 if options else "A guess")
            if not game.ending:
                continue
        except PlayFault:
            pass
        stuck += 1
        for _ in range(min(1 + stuck % 30, len(game.turns) - 1)):
            game.undo()


def milliseconds(controller: Controller, line: str) -> float:
    start = time.perf_counter()
    events = controller.respond(line)
    if events[0]["event"] == "refused" or controller.unsaved:
        raise SystemExit(f"'{line}' went wrong: {events}")
    return (time.perf_counter() - start) * 1000


def main(folder: Path) -> None:
    game = start_game(endless(load_adventure("false-spring")), seed=1)
    chance = random.Random(1)
    for point in POINTS:
        play_until(game, point, chance)
        path = folder / f"{point}.toml"
        game.save(path)
        start = time.perf_counter()
        resumed = resume_game(path)
        opening = time.perf_counter() - start
        with Keeper(path, resumed.history) as keeper:
            controller = Controller(resumed, FolderStore(keeper), COMMANDS)
            pairs = [
                (milliseconds(controller, "1"), milliseconds(controller, "/undo"))
                for _ in range(SAMPLES)
            ]
        answers, undos = zip(*pairs, strict=True)
        print(
            f"answer {point:,} ({path.stat().st_size / 2**20:.1f} MB, opens in {opening:.2f} s): "
            f"answer {median(answers):.0f} ms (slowest {max(answers):.0f}), "
            f"undo {median(undos):.0f} ms (slowest {max(undos):.0f})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
