"""Carrying a game over to an edited adventure."""

from typing import Any

from attrs import define

from engine.adventure.gear import equipped
from engine.adventure.model import Adventure
from engine.adventure.steps import Choice
from engine.core.faults import Fault, FileFault
from engine.core.plain import Plain
from engine.session.game import Game
from engine.session.history import History
from engine.session.rerun import Misfit

# What an author can reword without changing what a choice does.
_PROSE = {"id", "label", "text", "locked"}


@define
class Carried:
    game: Game
    # Why the game could not go on from where it was, and how many answers back it now stands.
    missing: str = ""
    answers_back: int = 0


def carry_over(history: History, old: Adventure, new: Adventure) -> Carried:
    """A new game with the old one's history, at the last point that fits the new adventure."""
    old, new = equipped(old, history.setup.gear), equipped(new, history.setup.gear)
    file = new.sources.shown(new.sources.main)
    if old.rules.names != new.rules.names:
        message = f"the game was played with {old.rules.title}, but this has {new.rules.title}"
        raise FileFault(Fault(message, file, code="rules"))
    renamed = _renamed_choices(old, new)
    carried = history.branch(len(history.turns))
    carried.title, carried.files = new.title, new.sources.texts
    _adapt_turns(carried, old, new, renamed)
    missing = ""
    while True:
        carried.edited_at = len(carried.turns)
        try:
            return Carried(Game(new, carried), missing, len(history.turns) - len(carried.turns))
        except Misfit as error:
            missing = missing or str(error)
        if len(carried.turns) == 1:
            message = f"no point of the saved game fits this adventure: {missing}"
            raise FileFault(Fault(message, file, code="misfit"))
        carried.cut(len(carried.turns) - 1)


def _adapt_turns(history: History, old: Adventure, new: Adventure, renamed: dict[str, str]) -> None:
    addresses = {
        old.address(old.choices[was]): new.address(new.choices[now])
        for was, now in renamed.items()
        if now and was != now
    }
    scene, main_question = "", False
    for turn in history.turns:
        # Answers to other questions are not choices, even if they are spelt like one.
        if main_question and (now := renamed.get(f"{scene}.{turn.answer}")):
            turn.answer = now.partition(".")[2]
        main_question = turn.state is not None
        if turn.state is not None:
            scene = turn.state.get("scene", "")
            turn.state = _adapted(turn.state, new, renamed, addresses)


def _adapted(
    state: Plain, new: Adventure, renamed: dict[str, str], addresses: dict[str, str]
) -> Plain:
    def kept_items(items: Plain) -> Plain:
        return {item: count for item, count in items.items() if item in new.book.items}

    def readdressed(waiting: Plain) -> Plain:
        step = waiting["step"]
        was = next((was for was in addresses if f"{step}.".startswith(f"{was}.")), None)
        return {**waiting, "step": addresses[was] + step[len(was) :]} if was else waiting

    old_vars = state["vars"]
    adapted = state | {
        "vars": {
            k: old_vars[k] if type(old_vars.get(k)) is type(v) else v for k, v in new.vars.items()
        },
        "chosen": {now: True for was in state["chosen"] if (now := renamed.get(was, was))},
        "clues": [clue for clue in state["clues"] if clue in new.book.clues],
        "cast": {who: m | {"items": kept_items(m["items"])} for who, m in state["cast"].items()},
        "calls": [readdressed(call) for call in state["calls"]],
        "previous": state["previous"] if state["previous"] in new.scenes else "",
    }
    if "aftermath" in state:
        adapted["aftermath"] = readdressed(state["aftermath"])
    if fight := state.get("fight"):
        adapted["fight"] = fight | {"items_before": kept_items(fight["items_before"])}
    return adapted


def _renamed_choices(old: Adventure, new: Adventure) -> dict[str, str]:
    """The new id of each old choice, or nothing for one that is gone."""
    renamed: dict[str, str] = {}
    for name, scene in old.scenes.items():
        before = {c.full_id: _deeds(old, c) for c in scene.all_choices}
        successors = new.scenes[name].all_choices if name in new.scenes else ()
        after = {c.full_id: _deeds(new, c) for c in successors}
        for choice in scene.all_choices:
            was = choice.full_id
            if was in after and (choice.named or after[was] == before[was]):
                renamed[was] = was
                del after[was], before[was]
        for was, deeds in before.items():
            alike = [now for now, theirs in after.items() if theirs == deeds]
            if len(alike) == 1 and list(before.values()).count(deeds) == 1:
                renamed[was] = alike[0]
        taken = set(renamed.values())
        for was in before:
            renamed.setdefault(was, was if was in after and was not in taken else "")
    return renamed


def _deeds(adventure: Adventure, choice: Choice) -> object:
    """What the choice does, as it is written."""
    written: Any = adventure.sources.document(adventure.sources.origin(choice.path))
    for part in choice.path:
        written = written[part]
    return _without_prose({k: v for k, v in written.items() if k not in ("if", "requires")})


def _without_prose(written: object) -> object:
    if isinstance(written, dict):
        inner = {k: _without_prose(v) for k, v in written.items() if k not in _PROSE}
        return {k: v for k, v in inner.items() if v != {}}
    if isinstance(written, list):
        entries = [_without_prose(entry) for entry in written]
        return entries[0] if len(entries) == 1 else entries
    return "".join(written.split()) if isinstance(written, str) else written
