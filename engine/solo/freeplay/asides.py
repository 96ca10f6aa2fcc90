"""The oracle, dice and tables beside any game. They go into the journal, and change nothing."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import tomli_w

from engine.adventure.sources import LIBRARY
from engine.adventure.toml import parse_toml
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, Refused, WrongCall
from engine.core.notation import parse_dice
from engine.core.text import harmless
from engine.session.game import Game
from engine.solo.freeplay.asking import find
from engine.solo.freeplay.board import board_of, has_board
from engine.solo.freeplay.horrors import HORRORS, twist
from engine.solo.oracle import EVEN, consult, split_likelihood
from engine.solo.tables import Tables, load_tables, parse_tables, read_tables_text
from engine.solo.tables.adventures import AdventureTables

# Where a game keeps the player's tables. Under such a name, it is saved but not read as story.
_KEPT = f"{LIBRARY}freeplay/own-tables.toml"


@cache
def horror_tables() -> Tables:
    return parse_tables(HORRORS.read_text("utf-8"), HORRORS.name)


def keep_tables(paths: Sequence[str], warnings: list[Fault]) -> dict[str, str]:
    """A file for the game to hold, with the text of all these. Raises FileFault."""
    texts = {path: read_tables_text(Path(path)) for path in paths}
    for path, text in texts.items():
        warnings += parse_tables(text, path).warnings
    files = [{"name": harmless(Path(path).name), "text": text} for path, text in texts.items()]
    return {_KEPT: tomli_w.dumps({"format": 1, "file": files})} if files else {}


@lru_cache(maxsize=1)
def _kept_tables(text: str) -> list[Tables]:
    files = parse_toml(text, _KEPT).get("file", [])
    if not isinstance(files, list) or not all(
        isinstance(file, dict) and type(file.get("name")) is type(file.get("text")) is str
        for file in files
    ):
        raise FileFault(Fault("the tables in this save are damaged", _KEPT))
    return [parse_tables(file["text"], file["name"]) for file in files]


def shelves(game: Game) -> list[Tables]:
    """The tables to hand, in the order that a name is looked for."""
    found = list(_kept_tables(game.history.files.get(_KEPT, "")))
    if game.adventure.book.tables:
        found.append(AdventureTables(game.adventure, game.adventure.title, game.play.state))
    return found if "freeplay" in game.adventure.rules.names else [*found, horror_tables()]


def _find(game: Game, wanted: str) -> tuple[Tables, str]:
    """By its id, by the end of its id, or by its file and then its id."""
    to_hand = shelves(game)
    if tables := next((tables for tables in to_hand if wanted in tables.ids), None):
        return tables, wanted
    file, _, rest = wanted.rpartition(" ")
    for name, id in ((wanted, None), (file, rest)):
        if tables := next((tables for tables in to_hand if tables.file == name), None):
            return tables, tables.find(id)
    for tables in to_hand:
        with suppress(WrongCall):
            return tables, tables.find(wanted)
    for name, id in ((wanted, None), (file, rest)):
        if os.path.isfile(path := os.path.expanduser(name.strip("\"'"))):
            tables = load_tables(path)
            return tables, tables.find(id)
    owners = {id: tables for tables in reversed(to_hand) for id in tables.ids}
    id = find(wanted, {id: id for id in owners}, "table")
    return owners[id], id


def roll_table(game: Game, wanted: str) -> list[Record]:
    tables, id = _find(game, wanted)
    result = tables.roll(id, game.side_dice("side_table"))
    record = {"event": "side_table", "table": id, "result": result}
    return game.aside({**record, "text": f"Table {id}: {result}", "tone": "story"})


def roll_dice(game: Game, notation: str) -> list[Record]:
    dice = parse_dice(notation)
    total, faces = dice.roll(game.side_dice("side_roll").faces)
    record = {"event": "side_roll", "notation": dice.notation, "faces": faces, "total": total}
    return game.aside({**record, "text": f"{dice.notation}: {faces} = {total}", "tone": "story"})


def ask(game: Game, line: str) -> list[Record]:
    """Only free play has tension, so only there can the answer bring a twist."""
    likelihood, question = split_likelihood(line)
    if not question:
        raise Refused("Type 'ask' and a question, as in: ask likely Is the door locked?")
    state, stream = game.play.state, game.side_dice("oracle")
    board = board_of(game.play) if has_board(state) else None
    reading = consult(stream, question, likelihood or EVEN, board.tension if board else 0)
    records = [reading.told.record(state)]
    if board and reading.twist:
        tables = AdventureTables(game.adventure, game.adventure.title, state)
        records.append(twist(board, stream, lambda id: tables.roll(id, stream))[0].record(state))
    return [told for record in records for told in game.aside(record)]
