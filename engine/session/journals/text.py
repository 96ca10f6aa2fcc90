"""A journal in plain text, with the rolls and their results set in."""

from engine.core.events import Record
from engine.core.text import harmless, one_line
from engine.session.journals.entries import PROSE, facts, passages
from engine.session.saves.history import History


def write(history: History) -> str:
    heading = [f"{name}: {fact}" for name, fact in facts(history).items()]
    blocks = [[*_underlined(one_line(history.title), "="), *heading]]
    for is_prose, entries in passages(history, PROSE):
        if is_prose:
            blocks += map(_prose, entries)
        else:
            blocks.append([f"    {one_line(entry['text'])}" for entry in entries])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _prose(entry: Record) -> list[str]:
    text = one_line(entry["text"])
    match entry["event"]:
        case "scene_entered":
            return _underlined(text, "-")
        case "answer":
            chance = f" [{entry['chance']}]" if entry["chance"] else ""
            stakes = entry["stakes"] and f"  Stakes: {entry['stakes']}"
            return [*filter(None, [entry["asked"], f"> {text}{chance}", stakes])]
        case "note":
            return [f"Note: {text}"]
        case "narration" if entry.get("lines"):
            return ["Tip:"] * bool(entry.get("hint")) + harmless(entry["text"]).split("\n")
    return [f"Tip: {text}" if entry.get("hint") else text]


def _underlined(heading: str, mark: str) -> list[str]:
    return [heading, mark * min(len(heading), 72)]
