"""The fields of an event, for whatever shows it. A saved one is checked before it is trusted."""

import math
from itertools import pairwise
from typing import Any

from engine.core import limits
from engine.core.events import Record
from engine.core.plain_data import Misshapen
from engine.core.text import harmless

# A stretch of text, with its styles: "emphasis", "strong", both or neither.
Run = tuple[str, set[str]]

# A key that ends in ? may be missing. A list holds the shape of each entry; a tuple, of all.
# A set holds the types that will do.
_VALUE = {int, bool, str}
_STAT = {"var": str, "name": str, "value": _VALUE, "min?": int, "max?": int}
_OPTION = {
    "id": str,
    "text": str,
    "odds?": float,
    "roll?": str,
    "detail?": str,
    "exact?": bool,
    "stakes?": str,
}
_BRIEF = {"about?": str, "words?": str, "link?": str, "facing?": str}
_ANY_EVENT = {
    "event": str,
    "text": str,
    "tone?": str,
    "spans?": [(int, int, str)],
    "brief?": _BRIEF,
    "drew?": [str],
}
_SHAPES: dict[str, dict[str, Any]] = {
    "game_started": {"title": str, "seed": int, "rules": [str], "warnings": [str]},
    "answer": {"id": str},
    "question": {
        "kind": str,
        "options": [_OPTION],
        "commands?": [_OPTION],
        "locked?": [{"text": str, "reason": str}],
        "detail?": str,
        "stats?": [_STAT],
    },
    "narration": {"tags?": [str], "milder?": str, "hint?": bool, "lines?": bool, "image?": str},
    "stat_changed": {"var": str, "name": str, "value": _VALUE, "was": _VALUE},
    "dice_rolled": {
        "faces": [int],
        "purpose": str,
        "sides": int,
        "result?": str,
        "why?": str,
        "success_on?": int,
        "critical_on?": int,
        "hostile?": bool,
    },
    "phase_changed": {"phase": str},
    "scene_entered": {"scene": str, "title?": str},
    "check_made": {"outcome": str},
    "cards_drawn": {"cards?": [str], "names?": [str]},
    "table_rolled": {"table": str, "result?": str},
    "oracle": {"question?": str, "answer?": str, "likelihood?": str},
    "clock_moved": {"name?": str, "filled?": int, "size?": int},
    "listed": {"kind?": str, "name?": str, "open?": bool},
    "person_noted": {"name": str, "disposition?": str, "note?": str},
    "side_roll": {"notation?": str, "faces?": [int], "total?": int},
    "side_table": {"table?": str, "result?": str},
    "improved": {"who": str, "advance": str},
    "info": {"title?": str, "rows?": [(str, str)]},
    "game_ended": {"ending": str, "kind": str, "title?": str},
}


def vet_record(record: Record, where: str) -> None:
    if not _fits(record, _ANY_EVENT) or not _is_json(record, 0):
        raise Misshapen(f"{where} is not an event")
    if not _fits(record, _SHAPES.get(record["event"], {})):
        raise Misshapen(f"{where} is not a whole '{record['event']}' event")


def vet_values(table: dict[str, Any], where: str) -> None:
    if not _is_json(table, 0):
        raise Misshapen(f"{where} has a date, a vast number or too much nesting")


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            _fits(value[name], inner) if (name := key.rstrip("?")) in value else key != name
            for key, inner in shape.items()
        )
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(each, shape[0]) for each in value)
    if isinstance(shape, tuple):
        return isinstance(value, list) and tuple(map(type, value)) == shape
    if isinstance(shape, set):
        return type(value) in shape
    return type(value) is shape or (shape is float and type(value) is int)


def _is_json(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return depth < limits.NESTING and all(_is_json(each, depth + 1) for each in inner)
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str) or (isinstance(value, int) and -(2**63) <= value < 2**63)


def runs(narration: Record) -> list[Run]:
    text = narration["text"]
    changes: dict[int, list[tuple[str, int]]] = {0: [], len(text): []}
    for start, stop, style in narration.get("spans", ()):
        if 0 <= start < stop <= len(text) and style in ("emphasis", "strong"):
            changes.setdefault(start, []).append((style, 1))
            changes.setdefault(stop, []).append((style, -1))
    depth = {"emphasis": 0, "strong": 0}
    pieces = []
    for start, stop in pairwise(sorted(changes)):
        for style, change in changes[start]:
            depth[style] += change
        pieces.append((harmless(text[start:stop]), {style for style in depth if depth[style]}))
    return pieces


def kept_lines(narration: Record) -> list[tuple[int, list[Run]]]:
    """Each line of a narration that has `lines`: its indent in spaces, and the rest of it."""
    indents, lines = [0], [list[Run]()]
    for text, styles in runs(narration):
        for at, part in enumerate(text.split("\n")):
            if at:
                indents.append(0)
                lines.append([])
            words = part if lines[-1] else part.lstrip(" ")
            indents[-1] += len(part) - len(words)
            lines[-1] += [(words, styles)] if words else []
    return list(zip(indents, lines, strict=True))


def face_worth(face: int, roll: Record) -> str:
    """In a `dice_rolled`: "critical", "success" or "miss", or "plain" if it is not a pool.

    A face that counts against the party is a "threat".
    """
    if roll.get("hostile") and face >= roll.get("success_on", face + 1):
        return "threat"
    if face >= roll.get("critical_on", face + 1):
        return "critical"
    if "success_on" not in roll:
        return "plain"
    return "success" if face >= roll["success_on"] else "miss"
