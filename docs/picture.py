"""Makes play.svg, the README's picture, from a real game in a pseudo-terminal.

Run it after a change to the prompt or to The Night Ferry: python docs/picture.py
"""

import os
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pexpect  # type: ignore[import-untyped, unused-ignore]
import pyte
from pyte.screens import Char

from engine import load_adventure, start_game
from engine.core import html
from engine.session.exchanges import condensed
from engine.session.profile.settings import Settings
from engine.ui.terminal.render import render

COLUMNS, ROWS = 80, 26
ADVENTURE, CHARACTER = "night-ferry", "hester"
DOWN = "\x1b[B"


def moment() -> tuple[int, list[int], str]:
    """The first random game with a critical, a new scene and a fight's options on one screen.

    Gives its seed, its answers and its question. Searching means that no edit leaves them stale.
    """
    adventure = load_adventure(ADVENTURE)
    for seed in range(1000):
        game, chance = start_game(adventure, seed=seed, character=CHARACTER), random.Random(seed)
        answers: list[int] = []
        while (question := game.question) and question["kind"] != "action":
            answers.append(1 + int(chance.random() * len(question["options"])))
            events = Settings(hints=False).shown(game.answer(answers[-1]))
        has_critical = any(event.get("outcome") == "critical" for event in events)
        # The typed line and the status bar take two more rows.
        if question and has_critical and len(render(condensed(events), COLUMNS - 1)) == ROWS - 2:
            return seed, answers, question["text"]
    raise SystemExit("no game has a screen that fills the window")


def played(home: str) -> pyte.Screen:
    seed, answers, question = moment()
    command = ["-m", "engine", "play", ADVENTURE, "--character", CHARACTER, "--seed", str(seed)]
    # The keys to press, each with the words that are on the screen once they have been taken.
    presses = [("", "Injury"), ("".join(f"{n}\r" for n in answers), question), (DOWN * 2, "› 2.")]
    (Path(home) / "settings.toml").write_text("hints = false\npaging = false\n", "utf-8")
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "HORRORCRAFT_HOME": home}
    child = pexpect.spawn(
        sys.executable, ["-X", "utf8", *command], env=env, dimensions=(ROWS, COLUMNS)
    )
    output, screen = b"", pyte.Screen(COLUMNS, ROWS)
    for keys, words in presses:
        child.send(keys)
        # The cursor is hidden while the prompt draws.
        while words not in "\n".join(screen.display) or screen.cursor.hidden:
            output += child.read_nonblocking(2**16, timeout=30)
            screen.reset()
            pyte.ByteStream(screen).feed(with_dim_struck(output))
    child.close()
    return screen


def with_dim_struck(output: bytes) -> bytes:
    """pyte does not track dim text, so it is passed off as struck through, which is never used."""
    return re.sub(rb"(\x1b\[(?:\d+;)*)2((?:;\d+)*m)", rb"\g<1>9\2", output)


def runs(screen: pyte.Screen) -> Iterator[tuple[int, int, str, Char]]:
    """Each run of words in one style: its column, its row, its words and its first cell."""
    for row in range(ROWS):
        cells = enumerate(screen.buffer[row][column] for column in range(COLUMNS))
        for _, same in groupby(cells, lambda each: each[1]._replace(data="")):
            run = list(same)
            text = "".join(cell.data for _, cell in run)
            if words := text.strip():
                yield run[0][0] + text.index(words), row, words, run[0][1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shown = runs(played(folder))
    picture = html.render("picture", "play.svg", [], runs=shown, columns=COLUMNS, rows=ROWS)
    Path(__file__).with_name("play.svg").write_text(picture, "utf-8")
