"""Playing a save's answers again, to see whether the same things happen.

An event mixes what happened with the engine's wording of it, and the wording may change in any
release. So each event is cut down to its facts before it is compared: dice, outcomes, amounts, ids,
chances, and whatever the author wrote. The state after each answer is compared as well.
"""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from engine.adventure.model import Adventure
from engine.adventure.steps import Encounter, Step
from engine.core.events import Record
from engine.core.faults import HorrorcraftError
from engine.core.text import listed
from engine.session.game import Game
from engine.session.rerun import Misfit
from engine.session.saves.history import History, Turn
from engine.story.secrets import masked

# The fields that only put the others into words: of a roll, and of any event or option.
_ROLL_WORDING = {"purpose", "why", "score", "roll", "hostile", "brief"}
_WORDING = {*_ROLL_WORDING, "text", "tone", "detail", "effect", "costs", "prices", "stakes"}


class Facts:
    """Tells what happened in an adventure's events from the engine's wording of it."""

    def __init__(self, adventure: Adventure) -> None:
        # The options whose labels are the author's. The rules word all the others.
        asked = (one for step in adventure.every(Step) for one in step.choices)
        actions = [one for fight in adventure.every(Encounter) for one in fight.choices]
        actions += [one for move in adventure.moves.values() for one in move.counters]
        self._labelled = {("choice", x.id) for x in asked} | {("action", x.id) for x in actions}

    def of(self, events: Iterable[Record]) -> list[Record]:
        return [self._event(event) for event in events]

    def _event(self, event: Record) -> Record:
        facts = _without_wording(event)
        match event:
            case {"event": "narration"}:
                facts["text"] = event["text"]
            case {"event": "dice_rolled"}:
                facts.pop("result", None)
            case {"event": "stat_changed"}:
                facts.pop("name", None)
            case {"event": "question", "kind": kind}:
                # These only repeat the state.
                facts.pop("stats", None)
                for name in {"options", "commands"} & set(event):
                    facts[name] = [self._option(option, kind) for option in event[name]]
                if kind not in ("choice", "action") and "locked" in event:
                    facts["locked"] = len(event["locked"])
        return facts

    def _option(self, option: Record, kind: str) -> Record:
        # An action whose id is taken has its owner's put in front.
        authors = (kind, option["id"].rpartition(".")[2]) in self._labelled
        return _without_wording(option) | ({"text": option["text"]} if authors else {})


def _without_wording(record: Record) -> Record:
    """A chance is rounded, since its last digits depend on the order of the sum."""
    return {
        name: round(value, 9) if isinstance(value, float) else value
        for name, value in record.items()
        if name not in _WORDING
    }


def first_difference(history: History, adventure: Adventure) -> str:
    """Where the game first goes differently now, or nothing if it never does."""
    at, problem = max(history.edited_at - 1, 0), ""
    facts = Facts(adventure)
    try:
        game = Game(adventure, history.branch(history.edited_at))
        for at in range(history.edited_at, len(history.turns)):
            if at:
                game.give(history.turns[at].answer)
            if problem := _compare(history.turns[at], game.turns[-1], facts):
                break
    except (Misfit, HorrorcraftError) as error:
        problem = str(error)
    where = f"at answer {at} ('{history.turns[at].answer}')" if at else "at the opening"
    return problem and f"{where}: {masked(adventure, problem)}"


def _compare(saved: Turn, now: Turn, facts: Facts) -> str:
    for was, event in zip_longest(facts.of(saved.events), facts.of(now.events)):
        if was != event:
            return f"the save has {_described(was, event)}, but now it is {_described(event, was)}"
    return next(_unlike(saved.state or {}, now.state or {}, ()), "")


def _unlike(saved: object, now: object, path: tuple[str, ...]) -> Iterator[str]:
    """A later release may keep more in its state than the save's release did, at any depth."""
    if isinstance(saved, dict) and isinstance(now, dict):
        for key, inner in saved.items():
            yield from _unlike(inner, now.get(key), (*path, key))
    elif isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        for at, inner in enumerate(saved):
            yield from _unlike(inner, now[at], (*path, str(at)))
    elif saved != now or type(saved) is not type(now):
        yield f"the save has {'.'.join(path)} = {saved!r}, but the game does not"


def _described(event: Record | None, other: Record | None) -> str:
    if event is None:
        return "nothing more"
    # Whoever reads this may have veiled it.
    if event.get("tags"):
        return f"a passage tagged {listed(event['tags'])}"
    if other is None or other["event"] != event["event"]:
        return str(event["event"]) + (f' "{event["text"][:200]}"' if "text" in event else "")
    field = next(name for name in (*event, *other) if event.get(name) != other.get(name))
    return f"{event['event']} with {field} = {str(event.get(field))[:300]}"
