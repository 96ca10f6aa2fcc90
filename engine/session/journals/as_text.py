"""A journal in plain text."""

from engine.core.events import Record
from engine.core.text import one_line
from engine.session.journals.entries import entries, facts
from engine.session.saves.history import History


def write(history: History) -> str:
    lines = _underlined(history.title, "=")
    lines += [f"{name}: {fact}" for name, fact in facts(history).items()]
    in_rules = False
    for entry in entries(history):
        if not one_line(entry["text"]):
            continue
        prose = _prose(entry)
        if prose or not in_rules:
            lines.append("")
        in_rules = not prose
        lines += prose or [f"    {one_line(entry['text'])}"]
    return "\n".join(lines) + "\n"


def _prose(entry: Record) -> list[str]:
    """Nothing for a roll or its result, since those are kept together and set in."""
    text = one_line(entry["text"])
    match entry["event"]:
        case "scene_entered":
            return _underlined(text, "-")
        case "answer":
            chance = f" [{entry['chance']}]" if entry["chance"] else ""
            return [*filter(None, [entry["asked"]]), f"> {text}{chance}"]
        case "note":
            return [f"Note: {text}"]
        case "narration":
            return [f"Tip: {text}" if entry.get("hint") else text]
        case "game_ended":
            return [text]
    return []


def _underlined(heading: str, mark: str) -> list[str]:
    heading = one_line(heading)
    return [heading, mark * min(len(heading), 72)]
