"""The commands of every game, in the order that `help` lists them."""

from collections.abc import Callable

from engine.controller.commands import evidence, help, recap, saving, views
from engine.controller.controller import Command, Controller
from engine.core.events import Record
from engine.core.faults import Refused
from engine.core.text import listed
from engine.session.game import Game
from engine.session.journals import SUFFIXES

_FORMATS = listed(SUFFIXES, "or")


def _bare(name: str, does: str, run: Callable[[Game], list[Record]]) -> Command:
    """A command that takes nothing, and needs only the game."""
    return Command(name, "", does, lambda controller, _: run(controller.game))


def _for_mysteries(command: Command) -> Command:
    return command._replace(suits=evidence.is_mystery)


def _aside(name: str, takes: str, does: str) -> Command:
    def run(controller: Controller, rest: str) -> list[Record]:
        # Free play and the readers of tables are slow to import, and most games never need them.
        from engine.solo.freeplay.asides import aside

        return aside(controller.game, name, rest)

    return Command(name, takes, does, run)


def _note(controller: Controller, text: str) -> list[Record]:
    if not text:
        raise Refused("Type 'note' and then what you want in the journal.")
    return controller.game.aside({"event": "note", "text": text})


def _refund(controller: Controller, _: str) -> list[Record]:
    """A question that has something to take back offers its own `refund`, which wins over this."""
    raise Refused("There is no such purchase to take back.")


COMMANDS = [
    Command("help", "[TOPIC]", "This list", help.commands),
    _bare("look", "The scene again", views.look),
    _bare("sheet", "Gauges, skills and conditions", views.sheet),
    _bare("inventory", "What you carry", views.inventory),
    _bare("clues", "What you have found out", evidence.clues),
    _for_mysteries(_bare("hint", "What your clues rule out", evidence.hint)),
    _for_mysteries(
        _bare("truth", "After an ending, the answers and the clues missed", evidence.truth)
    ),
    _bare("map", "The places that you have seen", views.places),
    _bare("recap", "The story so far", recap.recap),
    _bare("why", "The last rolls, explained in full", help.why),
    Command("verbose", "[on|off]", "Show every line of the mechanics, or not", saving.verbose),
    Command("endings", "", "The endings found so far", views.endings),
    Command("rules", "[TOPIC]", "How a rule works", help.rule),
    _aside("ask", "[ODDS] QUESTION", "Ask the oracle; ODDS may be likely or unlikely"),
    _aside("roll", "DICE", "Roll dice for the journal"),
    _aside("table", "[ID]", "Roll on a table, or list them"),
    Command("character", "[NAME]", "Keep your character for another adventure", saving.character),
    Command("improve", "[SKILL]", "Spend XP after an ending", saving.improve),
    Command("veil", "[TAG]", "Soften or skip the passages with a tag", saving.veil),
    Command("export", "FORMAT [FILE]", f"Write the journal as {_FORMATS}", saving.export),
    _bare("undo", "Take back the last answer", Game.undo),
    Command("refund", "[WHAT]", "", _refund),
    Command("note", "TEXT", "Write in the journal", _note),
    Command(
        "save", "[NAME]", "Keep a checkpoint of this moment, by name or as a file", saving.save
    ),
    Command("saves", "", "List the saved games", saving.saves),
    Command("quit", "[anyway]", "Stop playing", saving.leave),
]
