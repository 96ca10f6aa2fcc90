"""Events as plain lines: all in words, with no drawing and no echo, to suit a screen reader."""

from engine.core.events import Record
from engine.core.text import harmless, percent

# The player has just typed the answer, and the events around a change of phase say it better.
_SILENT = ("answer", "phase_changed")


def odds_parts(option: Record) -> tuple[str, str]:
    """The chance, and what will be rolled. Both are empty where no check decides."""
    if "odds" not in option:
        return "", ""
    about = "" if option.get("exact", True) else "about "
    return about + percent(option["odds"]), option.get("roll", "")


def odds_text(option: Record) -> str:
    chance, roll = odds_parts(option)
    return f"{chance} {roll}" if roll.startswith("to ") else ": ".join(filter(None, (chance, roll)))


def plain_lines(event: Record) -> list[str]:
    kind, text = event["event"], event["text"]
    if kind == "question":
        lines = _question(event)
    elif kind == "game_started":
        warnings = event["warnings"]
        lines = [text, *([f"Content warnings: {', '.join(warnings)}."] if warnings else [])]
    elif kind in _SILENT or not text:
        lines = []
    elif kind == "note":
        lines = [f"Note: {text}"]
    elif kind == "narration":
        lines = [f"Tip: {text}" if event.get("hint") else text]
    else:
        lines = [text]
    return [harmless(line) for line in lines]


def _question(question: Record) -> list[str]:
    lines = list(filter(None, (question["text"], question.get("detail"))))
    for number, option in enumerate(question["options"], 1):
        notes = "; ".join(filter(None, (odds_text(option), option.get("detail"))))
        lines.append(f"{number}. {option['text']}{f' [{notes}]' if notes else ''}")
        lines += [f"   Stakes: {option['stakes']}"] if option.get("stakes") else []
    for locked in question.get("locked", ()):
        reason = f" ({locked['reason']})" if locked["reason"] else ""
        lines.append(f"Locked: {locked['text']}{reason}")
    lines += [f"Or type '{c['id']}': {c['text']}" for c in question.get("commands", ())]
    return lines


class PlainText:
    """Sets each paragraph apart, and keeps runs of rolls and results together."""

    def __init__(self) -> None:
        self._last: str | None = None

    def __call__(self, event: Record) -> str:
        lines = plain_lines(event)
        if not lines:
            return ""
        run = "rules" if event.get("tone", "story") != "story" else ""
        gap = "" if self._last is None or (run and run == self._last) else "\n"
        self._last = run
        return gap + "\n".join(lines) + "\n"
