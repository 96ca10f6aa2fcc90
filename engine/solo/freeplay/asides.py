"""The oracle, dice and tables beside any game. They go into the journal, and change nothing."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli_w
from attrs import Factory, frozen

from engine.adventure.source.files import LIBRARY
from engine.adventure.source.toml import parse_toml
from engine.core.dice.chance import Stream
from engine.core.dice.notation import parse_dice
from engine.core.events import Record
from engine.core.faults import Fault, FileFault, HorrorcraftError, Refused, WrongCall
from engine.core.plain_data import Misshapen, from_plain
from engine.core.text import harmless, one_line
from engine.session.game import Game
from engine.session.notices import info
from engine.solo.freeplay.adventure import is_free_play
from engine.solo.freeplay.board import board_of, has_board
from engine.solo.freeplay.decks import HORRORS, Roller, bundled_tables, dealt, rows_of
from engine.solo.freeplay.horrors import twist
from engine.solo.freeplay.meanings import answer
from engine.solo.freeplay.moves import find
from engine.solo.oracle import split_likelihood
from engine.solo.tables import Tables, load_tables, parse_tables, read_tables_text
from engine.solo.tables.adventures import AdventureTables
from engine.solo.tables.overrides import NO_OVERRIDES, Overrides, split_overrides
from engine.solo.tables.vault import Vault, VaultOnDisk

# Where a game keeps the player's tables. Under such a name, it is saved but not read as story.
_KEPT = f"{LIBRARY}freeplay/own-tables.toml"
_WARNINGS_SHOWN = 5


@cache
def horror_tables() -> Tables:
    return parse_tables(HORRORS.read_text("utf-8"), HORRORS.name)


def keep_tables(
    paths: Sequence[str], warnings: list[Fault], overrules: Overrides = NO_OVERRIDES
) -> dict[str, str]:
    """A file for the game to hold, with these and the notes that they roll on. Raises FileFault."""
    files = []
    for path in map(Path, dict.fromkeys(paths)):
        text, vault = read_tables_text(path), VaultOnDisk(path)
        warnings += parse_tables(text, str(path), overrules, vault).warnings
        file: dict[str, Any] = {"name": harmless(path.name), "text": text}
        file |= {"flags": list(overrules.flags)} if overrules.flags else {}
        files.append(file | ({"home": vault.home, "notes": vault.texts} if vault.texts else {}))
    return {_KEPT: tomli_w.dumps({"format": 1, "file": files})} if files else {}


@frozen
class _KeptFile:
    name: str
    text: str
    flags: list[str] = Factory(list)
    # Its path in its vault, and the other notes by theirs.
    home: str = ""
    notes: dict[str, str] = Factory(dict)


@lru_cache(maxsize=1)
def _kept_tables(text: str) -> list[Tables]:
    try:
        files = from_plain(list[_KeptFile], parse_toml(text, _KEPT).get("file", []), {}, "file")
    except Misshapen:
        raise FileFault(Fault("the tables in this save are damaged", _KEPT)) from None
    return [
        parse_tables(x.text, x.name, Overrides(tuple(x.flags)), Vault(x.home or x.name, x.notes))
        for x in files
    ]


def _own_tables(game: Game) -> AdventureTables:
    return AdventureTables(game.adventure, game.adventure.title, game.play.state)


def shelves(game: Game) -> list[Tables]:
    """The tables that the player may roll, in the order that a name is looked for."""
    found, own = list(_kept_tables(game.history.files.get(_KEPT, ""))), _own_tables(game)
    found += [own] if is_free_play(game.adventure) else [own.without(own.secret), horror_tables()]
    return [tables for tables in found if tables.ids]


def _from_file(game: Game, path: str, overrules: Overrides) -> Tables:
    """Naming an adventure's file, or a part of this one's, is no way round `public`."""
    tables = load_tables(path, overrules)
    if not isinstance(tables, AdventureTables):
        return tables
    if tables.has_story:
        return tables.without(tables.secret)
    return tables if is_free_play(game.adventure) else tables.without(_own_tables(game).secret)


def _find(game: Game, typed: str, warnings: list[Fault]) -> tuple[Tables, str]:
    """By its id, by the end of its id, or by its file and then its id."""
    wanted, overrules = split_overrides(typed)
    # The tables to hand are read already, so flags can only be meant for a file.
    to_hand = [] if overrules.flags else shelves(game)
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
            tables = _from_file(game, path, overrules)
            warnings += tables.warnings
            return tables, tables.find(id)
    if overrules.flags:
        raise Refused(f"There is no file '{wanted[:60]}', and {overrules.flags[0]} is for a file.")
    owners = {id: tables for tables in reversed(to_hand) for id in tables.ids}
    id = find(wanted, {id: id for id in owners}, "table")
    return owners[id], id


def aside(game: Game, command: str, rest: str) -> list[Record]:
    """Run `ask`, `roll` or `table`. Bad dice or a bad file are no reason to stop the game."""
    if command == "ask":
        return _ask(game, rest)
    try:
        return _roll_dice(game, rest) if command == "roll" else _roll_table(game, rest)
    except Refused:
        raise
    except HorrorcraftError as error:
        raise Refused(f"{error}" if f"{error}".endswith("?") else f"{error}.") from None


def _roller(game: Game, stream: Stream, drew: list[str]) -> Roller:
    """Deals from the bottom of a table. `drew` gathers their ids, for the aside's record."""
    key = board_of(game.play).chance.key if has_board(game.play.state) else game.seed

    def roll(name: str) -> str:
        is_free = is_free_play(game.adventure)
        if not (rows := rows_of(game.adventure, name) if is_free else bundled_tables()[name]):
            return _own_tables(game).roll(name, stream)
        earlier = (aside.get("drew", ()) for turn in game.turns for aside in turn.asides)
        number = sum(names.count(name) for names in (*earlier, drew))
        drew.append(name)
        return dealt(key, name, rows, number, bottom=True)

    return roll


def _noting(drew: list[str]) -> Record:
    return {"drew": drew} if drew else {}


def _roll_table(game: Game, typed: str) -> list[Record]:
    if not typed:
        rows = [(tables.file, ", ".join(tables.ids)) for tables in shelves(game)]
        return [info("tables", "Type 'table' and one of these, or a file", rows)]
    warnings: list[Fault] = []
    tables, id = _find(game, typed, warnings)
    stream, drew = game.side_dice("side_table"), list[str]()
    is_ours = is_free_play(game.adventure) and tables.file == game.adventure.title
    if tables is horror_tables() or (is_ours and id in bundled_tables()):
        result = _roller(game, stream, drew)(id)
    else:
        result = tables.roll(id, stream)
    record = {"event": "side_table", "table": id, "result": result} | _noting(drew)
    told = game.aside({**record, "text": f"Table {id}: {result}", "tone": "story"})
    rows = [("", one_line(str(warning))) for warning in warnings[:_WARNINGS_SHOWN]]
    return [info("tables", "", rows), *told] if rows else told


def _roll_dice(game: Game, notation: str) -> list[Record]:
    if not notation:
        raise Refused("Type 'roll' and the dice, as in: roll 2d6+1")
    dice = parse_dice(notation)
    total, faces = dice.roll(game.side_dice("side_roll").faces)
    record = {"event": "side_roll", "notation": dice.notation, "faces": faces, "total": total}
    return game.aside({**record, "text": f"{dice.notation}: {faces} = {total}", "tone": "story"})


def _ask(game: Game, line: str) -> list[Record]:
    """Only free play has tension, so only there can the answer bring a twist."""
    # At free play's own question it is a move of the game, as a twist there changes things.
    if game.asked and any(form.startswith("ask ") for form, _ in game.asked.forms):
        return game.answer(f"ask {line}")
    likelihood, question = split_likelihood(line)
    if not question:
        raise Refused("Type 'ask' and a question, as in: ask likely Is the door locked?")
    state, stream = game.play.state, game.side_dice("oracle")
    board = board_of(game.play) if has_board(state) else None
    drew: list[str] = []
    roll = _roller(game, stream, drew)
    tension, people = (board.tension, board.people) if board else (0, [])
    reading = answer(stream, roll, question, likelihood, tension, people)
    records = [reading.told.record(state)]
    if board and reading.twist:
        records.append(twist(board, stream, roll)[0].record(state))
    records[0] |= _noting(drew)
    return [told for record in records for told in game.aside(record)]
