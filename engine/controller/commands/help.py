"""The commands that explain: `help`, `rules`, and `why` for the latest rolls."""

from itertools import takewhile

from engine.controller.controller import Controller
from engine.core.events import Record
from engine.core.faults import Refused, closest
from engine.session.game import Game
from engine.session.notices import info
from engine.session.records import face_worth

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
    by_words = controller.by_words and not (asked and asked.reads)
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
    """One answer can set off several rolls, so all of those are explained, in order."""
    for turn in reversed(game.turns):
        for events in (*([aside] for aside in reversed(turn.asides)), turn.events):
            rolls = [at for at, event in enumerate(events) if event["event"] == "dice_rolled"]
            if rolls:
                topics = game.adventure.rules.topics
                rule = topics.get("rolls") or topics.get("checks")
                explained = [_explained(events[at], events[at + 1 :]) for at in rolls]
                rows = [("", rule)] if rule else []
                rows += [("", _PUSHING)] if game.asked and game.asked.kind == "push" else []
                return explained + ([info("why", "The rule", rows)] if rows else [])
    return [info("why", "", [("", "No dice have been rolled yet.")])]


def _explained(roll: Record, later: list[Record]) -> Record:
    faces, reasons = roll["faces"], roll.get("why")
    dice = f"{len(faces)}d{roll['sides']}"
    rows = [("Dice", f"{dice}: {reasons}" if reasons and reasons != dice else dice)]
    success = f" (success, on {roll.get('success_on')} or more)"
    worths = {"plain": "", "critical": " (critical)", "success": success, "miss": " (nothing)"}
    shown: dict[str, list[str]] = {}
    for face in sorted(faces, reverse=True) if "success_on" in roll else faces:
        shown.setdefault(worths[face_worth(face, roll)], []).append(str(face))
    rows.append(("Rolled", "; ".join(" ".join(same) + worth for worth, same in shown.items())))
    if roll.get("result"):
        rows.append(("Result", roll["result"]))
    following = takewhile(lambda e: e.get("tone") in ("roll", "harm", "boon", "note"), later)
    effects = takewhile(lambda e: e["event"] not in ("dice_rolled", "round_began"), following)
    if effect := " ".join(event["text"] for event in effects if event["text"]):
        rows.append(("Then", effect))
    return info("why", roll["purpose"], rows)
