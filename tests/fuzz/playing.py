"""Does to a game all that a player can, and insists that what is shown is harmless."""

import json
from datetime import datetime

from engine.core.text import harmless
from engine.session.game import Game, PlayFault
from engine.session.journals import SUFFIXES, journal
from engine.session.saves.history import History
from engine.session.saves.writer import save_pieces
from engine.ui.plain import PlainText
from tests.fuzz.inventing import Picker
from tests.support import controlling

_COMMANDS = ("/undo", "/sheet", "/look", "/inventory", "/clues", "/map", "/recap", "/why", "/help")


def shown(text: str) -> None:
    assert harmless(text) == text, "control characters would reach the terminal"


def play(game: Game, pick: Picker, answers: int) -> None:
    controller, plain = controlling(game), PlainText()
    for _ in range(answers):
        asked = game.asked
        offered = [option.id for option in (*asked.options, *asked.commands)] if asked else []
        line = (
            pick.one(offered or ["At sea", "echo", "3", "/undo"])
            if pick.below(4)
            else pick.one(_COMMANDS)
        )
        try:
            events = controller.respond(line)
        except PlayFault as fault:
            # Reaching a limit is slow, and once is enough.
            if fault.faults[0].code == "limit":
                return
            continue
        json.dumps(events, allow_nan=False)
        shown("".join(map(plain, events)))


def read_journals(history: History) -> None:
    for format in SUFFIXES:
        shown(journal(history, format))


def save_text(history: History) -> str:
    return b"".join(save_pieces(history, datetime(2000, 1, 1))).decode()
