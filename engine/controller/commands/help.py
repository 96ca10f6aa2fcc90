"""The commands that explain: `help`, `rules`, and `why` for the latest rolls."""

from itertools import pairwise

from engine.controller.controller import Controller
from engine.core.events import Record
from engine.core.faults import Refused, closest
from engine.core.questions import FREE
from engine.session.game import Game
from engine.session.notices import info
from engine.session.records import face_worth

_MECHANICS = ("roll", "harm", "boon", "note")
_PUSHING = "Pushing rolls the check once more. If it fails again, the price may be higher."


def commands(controller: Controller, topic: str) -> list[Record]:
    if topic:
        return rule(controller, topic)
    asked = controller.game.asked
    rows = [(command.id, command.text) for command in asked.commands] if asked else []
    rows += asked.forms if asked else ()
    own = {form.partition(" ")[0] for form, _ in rows}
    commands = [c for c in controller.commands.values() if c.does and c.name not in own]
    rows += [(f"{controller.slash}{c.name} {c.takes}".strip(), c.does) for c in commands]
    if controller.slash:
        return [info("help", "Whatever you type is your answer, unless it is one of these:", rows)]
    by_words = controller.by_words and not (asked and asked.reads and asked.kind == FREE)
    how = "its number, or a few of its words" if by_words else "its number or its id"
    pushing = f"{_PUSHING} " if asked and asked.kind == "push" else ""
    return [info("help", f"{pushing}Pick an option by {how}. You can also type:", rows)]


def rule(controller: Controller, wanted: str) -> list[Record]:
    rules = controller.game.adventure.rules
    known = ", ".join(rules.topics)
    if not wanted:
        return [info("rules", rules.title, [("", f"Type 'rules' and one of: {known}.")])]
    wanted = wanted.lower()
    mentions = {topic: text.lower().count(wanted) for topic, text in rules.topics.items()}
    most = max(mentions, key=mentions.__getitem__, default="")
    named = next((topic for topic in rules.topics if topic.startswith(wanted)), None)
    topic = named or (most if mentions.get(most) else closest(wanted, rules.topics))
    if topic is None:
        raise Refused(f"The rules say nothing of '{wanted}'. The topics are: {known}.")
    return [info("rules", f"Rules: {topic}", [("", rules.topics[topic])])]


def why(game: Game) -> list[Record]:
    """One answer can set off several rolls, so all of those are explained, in order.

    So is whatever has been told only in brief since then.
    """
    since: list[Record] = []
    for turn in reversed(game.turns):
        for events in (*([aside] for aside in reversed(turn.asides)), turn.events):
            if any(event["event"] == "dice_rolled" for event in events):
                topics = game.adventure.rules.topics
                rule = topics.get("rolls") or topics.get("checks")
                rows = [("", rule)] if rule else []
                rows += [("", _PUSHING)] if game.asked and game.asked.kind == "push" else []
                the_rule = [info("why", "The rule", rows)] if rows else []
                return [*_every_line(events), *_lines("Since then", since), *the_rule]
            since[:0] = (event for event in events if "words" in event.get("brief", ()))
    return [*_lines("", since), info("why", "", [("", "No dice have been rolled yet.")])]


def _every_line(events: list[Record]) -> list[Record]:
    """Each roll, with the mechanics between it and the next."""
    told = [
        e
        for e in events
        if e["event"] == "dice_rolled" or (e["text"] and e.get("tone") in _MECHANICS)
    ]
    rolls = [at for at, event in enumerate(told) if event["event"] == "dice_rolled"]
    explained = (_explained(told[a], told[a + 1 : b]) for a, b in pairwise([*rolls, len(told)]))
    return [*_lines("", told[: rolls[0]]), *explained]


def _lines(title: str, events: list[Record]) -> list[Record]:
    return [info("why", title, [("", event["text"]) for event in events])] if events else []


def _explained(roll: Record, later: list[Record]) -> Record:
    faces, reasons = roll["faces"], roll.get("why")
    dice = f"{len(faces)}d{roll['sides']}"
    rows = [("Dice", f"{dice}: {reasons}" if reasons and reasons != dice else dice)]
    shown: dict[str, list[str]] = {}
    for face in sorted(faces, reverse=True) if "success_on" in roll else faces:
        shown.setdefault(_worth(face, roll), []).append(str(face))
    rows.append(("Rolled", "; ".join(" ".join(same) + worth for worth, same in shown.items())))
    if roll.get("result"):
        rows.append(("Result", roll["result"]))
    if later:
        rows.append(("Then", " ".join(event["text"] for event in later)))
    return info("why", roll["purpose"], rows)


def _worth(face: int, roll: Record) -> str:
    if face >= roll.get("critical_on", face + 1):
        return " (critical)"
    on = f"on {roll.get('success_on')} or more"
    worths = {"success": f" (success, {on})", "threat": f" (counts, {on})", "miss": " (nothing)"}
    return worths.get(face_worth(face, roll), "")
