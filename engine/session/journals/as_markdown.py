"""A journal that reads as a story: prose, with the dice set apart in lists."""

from engine.core.events import Record
from engine.session.journals.entries import entries, facts
from engine.session.journals.marks import escaped, flat, paragraph
from engine.session.saves.history import History


def write(history: History) -> str:
    blocks = [
        f"# {escaped(history.title)}",
        "\n".join(f"- {name}: {escaped(fact)}" for name, fact in facts(history).items()),
        "---",
    ]
    rules: list[str] = []
    for entry in entries(history):
        if not flat(entry["text"]):
            continue
        if prose := _prose(entry):
            blocks += ["\n".join(rules), prose]
            rules = []
        else:
            rules.append(f"- {escaped(entry['text'])}")
    return "\n\n".join(filter(None, [*blocks, "\n".join(rules)])) + "\n"


def _prose(entry: Record) -> str:
    text = escaped(entry["text"])
    match entry["event"]:
        case "scene_entered":
            return f"## {text}"
        case "narration":
            return f"> *Tip:* {paragraph(entry)}" if entry.get("hint") else paragraph(entry)
        case "answer":
            chance = f" ({entry['chance']})" if entry["chance"] else ""
            return f"{escaped(entry['asked'])} **{text}**{chance}".lstrip()
        case "note":
            return f"> **Note:** {text}"
        case "oracle":
            return f"> **Oracle:** {text}"
        case "game_ended":
            return f"---\n\n**{text}**"
    return ""
