"""Makes play.svg, the README's picture, from a real game in a pseudo-terminal.

Run it after a change to the prompt or to The Night Ferry: python docs/picture.py
"""

import os
import random
import re
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

import pexpect  # type: ignore[import-untyped, unused-ignore]
import pyte
from pyte.screens import Char

from engine import load_adventure, start_game
from engine.session.profile.settings import Settings
from engine.ui.terminal.render import render

COLUMNS, ROWS = 80, 24
ADVENTURE, CHARACTER = "night-ferry", "hester"
DOWN = "\x1b[B"
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 20, 20
PAPER = "#16161d"
INKS = {
    "default": "#e4e0d6",
    "cyan": "#74c7d4",
    "green": "#98c379",
    "magenta": "#e28be0",
    "red": "#ef7a80",
}
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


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
        if question and has_critical and len(render(events, COLUMNS - 1)) == ROWS - 2:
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


def drawn(run: list[Char], column: int, row: int) -> str:
    """A run of cells in one style. Its length is fixed, so that any font keeps the columns."""
    look, text = run[0], "".join(cell.data for cell in run)
    words = text.strip()
    if not words:
        return ""
    x = MARGIN + (column + text.index(words)) * CELL_WIDTH
    y, width = MARGIN + row * CELL_HEIGHT, len(words) * CELL_WIDTH
    ink, behind = INKS[look.fg], ""
    if look.reverse:
        behind = f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="{ink}"/>'
        ink = PAPER
    styles = (
        ' font-weight="bold"' * look.bold
        + ' font-style="italic"' * look.italics
        + ' opacity="0.6"' * look.strikethrough
    )
    place = f'x="{x}" y="{y + 15}" textLength="{width}" lengthAdjust="spacingAndGlyphs"'
    return f'{behind}<text {place} fill="{ink}"{styles}>{escape(words, quote=False)}</text>\n'


def svg(screen: pyte.Screen) -> str:
    texts = []
    for row in range(ROWS):
        column, cells = 0, (screen.buffer[row][at] for at in range(COLUMNS))
        for _, same in groupby(cells, lambda cell: cell._replace(data="")):
            run = list(same)
            texts.append(drawn(run, column, row))
            column += len(run)
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="15" '
        'xml:space="preserve" role="img">\n'
        "<title>The Night Ferry, played in a terminal</title>\n"
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>\n'
        f"{''.join(texts)}</svg>\n"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        picture = svg(played(folder))
    Path(__file__).with_name("play.svg").write_text(picture, "utf-8")
