"""The oracle, dice and tables, in every game. What they need is imported only when they run."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import HorrorcraftError, Refused
from engine.session.views import info
from engine.ui.commands.command import Command

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting

Run = Callable[["Sitting", str], list[Record]]


def _ask(sitting: "Sitting", line: str) -> list[Record]:
    from engine.solo.freeplay.asides import ask

    asked = sitting.game.asked
    # In free play it is a move of the game, as a twist there changes things.
    if asked and any(form.startswith("ask ") for form, _ in asked.forms):
        return sitting.game.answer(f"ask {line}")
    return ask(sitting.game, line)


def _roll(sitting: "Sitting", notation: str) -> list[Record]:
    from engine.solo.freeplay.asides import roll_dice

    if not notation:
        raise Refused("Type 'roll' and the dice, as in: roll 2d6+1")
    return roll_dice(sitting.game, notation)


def _table(sitting: "Sitting", wanted: str) -> list[Record]:
    from engine.solo.freeplay.asides import roll_table, shelves

    if wanted:
        return roll_table(sitting.game, wanted)
    rows = [(tables.file, ", ".join(tables.ids)) for tables in shelves(sitting.game)]
    return [info("tables", "Type 'table' and one of these, or a file", rows)]


def _refusing(run: Run, sitting: "Sitting", rest: str) -> list[Record]:
    """Bad dice or a bad file are no reason to stop the game."""
    try:
        return run(sitting, rest)
    except Refused:
        raise
    except HorrorcraftError as error:
        raise Refused(f"{error}" if f"{error}".endswith("?") else f"{error}.") from None


COMMANDS = [
    Command("ask", "[ODDS] QUESTION", "Ask the oracle; ODDS may be likely or unlikely", _ask),
    Command("roll", "DICE", "Roll dice for the journal", partial(_refusing, _roll)),
    Command("table", "[ID]", "Roll on a table, or list them", partial(_refusing, _table)),
]
