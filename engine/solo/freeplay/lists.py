"""The moves that keep threads and clocks, and strike anything off the board."""

import re

from engine.kit import Option, Play, Refused
from engine.solo.freeplay import decks, moves
from engine.solo.freeplay.board import Clock, Listed, board_of, move_clock, start_clock

_USUAL_SIZE = 4
_SIZES = (4, 6, 8)
_LARGEST = 20


def _entries(play: Play, kind: str) -> list[str]:
    return board_of(play).threads if kind == "thread" else board_of(play).people


def add_entry(play: Play, kind: str, name: str) -> None:
    if name not in (entries := _entries(play, kind)):
        entries.append(name)
        play.emit(Listed(kind, name, open=True))


def keep_thread(play: Play, name: str) -> None:
    threads = board_of(play).threads
    if not name:
        closers = {f"close {at}": thread for at, thread in enumerate(threads, 1)}
        options = [Option("roll", "Roll something to explain")]
        options += [Option(key, f"Close: {thread}") for key, thread in closers.items()]
        name = moves.choose_or_type(play, "Type a new thread, or pick:", options)
        if name in closers:
            strike_off(play, "thread", closers[name])
            return
        name = f"Explain {decks.roller(play)('clues')}" if name == "roll" else name
    if name in threads:
        raise Refused("That is on the list already.")
    add_entry(play, "thread", moves.short(name))


def strike_off(play: Play, kind: str, name: str) -> None:
    board = board_of(play)
    if kind == "clock":
        board.clocks = [clock for clock in board.clocks if clock.name != name]
    elif kind == "thread":
        board.threads.remove(name)
        board.settled += [] if name in board.settled else [name]
    else:
        board.people.remove(name)
        board.ties.pop(name, None)
    play.emit(Listed(kind, name, open=False))


def close(play: Play, wanted: str) -> None:
    board = board_of(play)
    lists = {"thread": board.threads, "person": board.people}
    lists["clock"] = [clock.name for clock in board.clocks]
    names = {f"{kind}:{name}": name for kind, entries in lists.items() for name in entries}
    if not names:
        raise Refused("There is no thread, person or clock to close.")
    options = [Option(key, name, detail=key.partition(":")[0]) for key, name in names.items()]
    found = moves.matches(wanted, names) if wanted else list(names)
    if wanted and len(found) < 2:
        key = moves.find(wanted, names, "thread, person or clock")
    else:
        key = moves.choose(play, "Which is done with?", [o for o in options if o.id in found]).id
    strike_off(play, key.partition(":")[0], names[key])


def keep_clock(play: Play, line: str) -> None:
    """`Dawn 6` starts a clock of six parts. `Dawn` and `Dawn +2` then move it on."""
    clocks = {clock.name: clock for clock in board_of(play).clocks}
    asks = not line
    if asks:
        options = [Option(f"{name} +1", f"Move on: {clock}") for name, clock in clocks.items()]
        text = "What is coming? Name a new clock"
        text += ", or pick:" if options else "."
        line = moves.choose_or_type(play, text, options) if options else moves.write(play, text)
    parts = re.fullmatch(r"(?:(.*?) )?([+-]?)(\d+)", line)
    name, sign, amount = parts.groups("") if parts else (line, "", "")
    names = {each: each for each in clocks}
    if sign or (not amount and moves.matches(name, names)):
        name = next(iter(clocks)) if not name and len(clocks) == 1 else name
        by = moves.number(sign + amount, -_LARGEST, _LARGEST) if sign else 1
        move_clock(play, clocks[moves.find(name, names, "clock")], by)
        return
    if not name or name.casefold() in map(str.casefold, clocks):
        raise Refused("A new clock needs a name of its own. To move one on: clock NAME +1")
    moves.short(name)
    if asks and not amount:
        sizes = [Option(f"size {size}", f"{size} parts") for size in _SIZES]
        amount = moves.choose(play, "How long has it to run?", sizes).id.removeprefix("size ")
    clock = Clock(name, moves.number(amount, 2, _LARGEST) if amount else _USUAL_SIZE)
    start_clock(play, clock)
