"""Records that tell a player something, and are no part of the game's history."""

from engine.core.events import Record

# A heading, and what goes beside it. With no heading, the text stands alone.
Row = tuple[str, str]


def info(topic: str, title: str, rows: list[Row]) -> Record:
    lines = [
        f"{heading}: {text}" if heading and text else heading or text for heading, text in rows
    ]
    text = "\n".join([title, *lines] if title else lines)
    cells = list(map(list, rows))
    return {"event": "info", "topic": topic, "title": title, "rows": cells, "text": text}


def notice(text: str, tone: str = "note") -> Record:
    return {"event": "notice", "text": text, "tone": tone}


def fault_notice(text: str) -> Record:
    return {"event": "fault", "text": text, "tone": "harm"}


def refused(reason: str) -> Record:
    return {"event": "refused", "reason": reason, "text": reason}
