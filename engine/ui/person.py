"""A game for a person at a terminal, to whom a fault is something to be told, not the end."""

from engine.core.events import Record
from engine.core.faults import WrongCall
from engine.session.game import PlayFault
from engine.ui.front import Asking, Front
from engine.ui.sitting import Sitting


def play_in_person(front: Front, sitting: Sitting, records: list[Record]) -> None:
    with front.attending():
        while not sitting.over and (asked := sitting.game.asked):
            asking = Asking(asked, sitting.option_for, list(sitting.commands), sitting.game.play)
            try:
                line = front.ask([r for r in records if r["event"] != "question"], asking)
            except EOFError:
                return
            try:
                records = sitting.respond(line)
            except (PlayFault, WrongCall) as fault:
                records = [{"event": "fault", "text": str(fault), "tone": "harm"}]
        front.tell(records)
