"""Tiny inline adventures, and ways to play them."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from engine import FileFault, start_game
from engine.controller.commands import COMMANDS
from engine.controller.controller import Controller
from engine.session.folder_store import FolderStore
from engine.session.shelf import load_texts

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "engine"]
PAIRINGS = [
    ["fathach"],
    *(
        [system, *wounds]
        for system in ("horrorcraft", "resolve")
        for wounds in ([], ["injury-deck"], ["blood-loss"])
    ),
]


def source(body, rules="horrorcraft", about="", ada="", party='["ada"]'):
    """An adventure that starts at the scene `start`, with Ada. `ada` holds her other keys."""
    return "\n".join(
        [
            "format = 1",
            "[adventure]",
            'title = "Test"',
            f"rules = {json.dumps(rules)}",
            'start = "start"',
            f"party = {party}" if party else "",
            dedent(about),
            "[characters.ada]",
            'name = "Ada"',
            dedent(ada),
            dedent(body),
        ]
    )


def adventure(body, **keys):
    return load_texts({"test.toml": source(body, **keys)})


def faults(body, **keys):
    with pytest.raises(FileFault) as caught:
        adventure(body, **keys)
    return caught.value.faults


def game(body, dice="", seed=1, difficulty=None, **keys):
    """`dice` are the first faces, as "6 4 1", or "ask"."""
    faces = dice if dice == "ask" else [int(face) for face in dice.replace("|", " ").split()]
    return start_game(adventure(body, **keys), seed=seed, dice=faces, difficulty=difficulty)


def doing(*statements, more="", **keys):
    """A game whose first scene runs the statements and then waits at one choice, `wait`."""
    body = f"""
[scenes.start]
do = {json.dumps(statements)}
choices = [{{ id = "wait", label = "Wait" }}]
{dedent(more)}"""
    return game(body, **keys)


def named(events, name):
    return [event for event in events if event["event"] == name]


def story(events):
    return [event["text"] for event in named(events, "narration")]


def rolls(events):
    return [" ".join(map(str, event["faces"])) for event in named(events, "dice_rolled")]


def options(game):
    return [option["id"] for option in game.question["options"]]


def odds(game, option):
    return next(each["odds"] for each in game.question["options"] if each["id"] == option)


def value(game, expression):
    """What an expression comes to at the open question."""
    from engine.script.expressions import compile_expression

    code = compile_expression(expression, game.adventure.reader.scope)
    assert not code.errors, code.errors
    return code.run(game.play)


def random_answer(game, chance):
    offered = game.question["options"]
    return chance.randrange(len(offered)) + 1 if offered else "At sea"


def play_randomly(game, seed=0, most=2000):
    chance = random.Random(seed)
    for _ in range(most):
        if game.question is None:
            break
        game.answer(random_answer(game, chance))
    return game


def horrorcraft(*arguments, answers=(), env=None, **keys):
    """Run the command, with one answer on each line of its input."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input="".join(f"{answer}\n" for answer in answers),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **(env or {})},
        timeout=120,
        **keys,
    )


def json_events(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]


def controlling(played):
    """A controller for a game that is not being saved."""
    return Controller(played, FolderStore(), COMMANDS)
