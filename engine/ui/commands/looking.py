"""Commands that show something and change nothing."""

from typing import TYPE_CHECKING

from engine.core.events import Record
from engine.core.faults import Refused, closest
from engine.session import recap, views
from engine.session.profile import endings
from engine.ui.commands.command import Command

if TYPE_CHECKING:
    from engine.ui.sitting import Sitting


def _help(sitting: "Sitting", topic: str) -> list[Record]:
    if topic:
        return _rules(sitting, topic)
    asked = sitting.game.asked
    rows = [(command.id, command.text) for command in asked.commands] if asked else []
    rows += asked.forms if asked else ()
    own = {form.partition(" ")[0] for form, _ in rows}
    commands = [c for c in sitting.commands.values() if c.does and c.name not in own]
    rows += [(f"{c.name} {c.takes}".strip(), c.does) for c in commands]
    by_words = sitting.by_words and not (asked and asked.reads)
    how = "its number, or a few of its words" if by_words else "its number or its id"
    return [views.info("help", f"Pick an option by {how}. You can also type:", rows)]


def _rules(sitting: "Sitting", wanted: str) -> list[Record]:
    rules = sitting.game.adventure.rules
    known = ", ".join(rules.topics)
    if not wanted:
        return [views.info("rules", rules.title, [("", f"Type 'rules' and one of: {known}.")])]
    wanted = wanted.lower()
    mentions = {topic: text.lower().count(wanted) for topic, text in rules.topics.items()}
    most = max(mentions, key=mentions.__getitem__, default="")
    named = next((topic for topic in rules.topics if topic.startswith(wanted)), None)
    topic = named or (most if mentions.get(most) else closest(wanted, rules.topics))
    if topic is None:
        raise Refused(f"The rules say nothing of '{wanted}'. The topics are: {known}.")
    return [views.info("rules", f"Rules: {topic}", [("", rules.topics[topic])])]


COMMANDS = [
    Command("help", "[TOPIC]", "This list", _help),
    Command("look", "", "The scene again", lambda sitting, _: views.look(sitting.game)),
    Command("sheet", "", "Gauges, skills and conditions", lambda s, _: views.sheet(s.game)),
    Command("inventory", "", "What you carry", lambda s, _: views.inventory(s.game)),
    Command("clues", "", "What you have found out", lambda s, _: views.clues(s.game)),
    Command("map", "", "The places that you have seen", lambda s, _: recap.places(s.game)),
    Command("recap", "", "The story so far", lambda s, _: recap.recap(s.game)),
    Command("why", "", "The last roll, explained", lambda s, _: recap.why(s.game)),
    Command("endings", "", "The endings found so far", lambda s, _: endings.endings_found(s.game)),
    Command("rules", "[TOPIC]", "How a rule works", _rules),
]
