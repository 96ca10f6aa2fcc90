"""Playing a save's answers again, to see whether the same things happen."""

from itertools import zip_longest

from attrs import evolve

from engine.adventure.model import Adventure
from engine.core.events import Record
from engine.core.faults import HorrorcraftError
from engine.core.text import listed
from engine.session.game import Game
from engine.session.rerun import Misfit
from engine.session.saves.changes import difference
from engine.session.saves.history import History, Turn


def first_difference(history: History, adventure: Adventure) -> str:
    """Where the game first goes differently now, or nothing if it never does."""
    at = max(history.edited_at - 1, 0)
    try:
        start = (
            history.branch(history.edited_at) if history.edited_at else evolve(history, turns=[])
        )
        game = Game(adventure, start)
        for at in range(history.edited_at, len(history.turns)):
            if at:
                game.give(history.turns[at].answer)
            if problem := _compare(history.turns[at], game.turns[-1]):
                return f"{_where(history, at)}: {problem}"
    except (Misfit, HorrorcraftError) as error:
        return f"{_where(history, at)}: {error}"
    return ""


def _where(history: History, at: int) -> str:
    return f"at answer {at} ('{history.turns[at].answer}')" if at else "at the opening"


def _compare(saved: Turn, now: Turn) -> str:
    for was, event in zip_longest(saved.events, now.events):
        if was != event:
            return f"the save has {_described(was, event)}, but now it is {_described(event, was)}"
    # A later release may keep more in its state than the save's release did.
    changed, _ = difference(now.state or {}, saved.state or {})
    path = []
    while isinstance(changed, dict) and changed:
        path.append(next(iter(changed)))
        changed = changed[path[-1]]
    return f"the save has {'.'.join(path)} = {changed!r}, but the game does not" if path else ""


def _described(event: Record | None, other: Record | None) -> str:
    if event is None:
        return "nothing more"
    # Whoever reads this may have veiled it.
    if event.get("tags"):
        return f"a passage tagged {listed(event['tags'])}"
    if other is None or other["event"] != event["event"] or other["text"] != event["text"]:
        return f'{event["event"]} "{event["text"][:200]}"'
    field = next(name for name in sorted({*event, *other}) if event.get(name) != other.get(name))
    return f"{event['event']} with {field} = {str(event.get(field))[:300]}"
