"""What stays in sight while the player decides: the question, the gauges and the monsters."""

from collections.abc import Iterable

from engine.core.events import Record
from engine.core.text import harmless
from engine.story.contract.requests import Gauge
from engine.story.phases.foes import health_shown
from engine.story.play import Play
from engine.story.stats import full_reading
from engine.story.status import gauges
from engine.ui.plain import odds_parts
from engine.ui.web.blocks import Block

_ALARMING = 0.4


def question(asked: Record, usual: int | None = None) -> Block:
    """An option is answered by its number, which no command can be mistaken for."""
    options = [_option(one, str(number)) for number, one in enumerate(asked["options"], 1)]
    return {
        "kind": asked["kind"],
        "text": harmless(asked["text"]),
        "detail": asked.get("detail", ""),
        "options": options,
        "commands": [_option(one, one["id"]) for one in asked.get("commands", ())],
        "locked": asked.get("locked", []),
        # The first is the usual one only for want of a better.
        "usual": usual or None,
        "open": bool(asked.get("open") or not options),
        "paragraphs": bool(asked.get("paragraphs")),
    }


def _option(option: Record, line: str) -> Block:
    chance, roll = odds_parts(option)
    words = {key: harmless(option.get(key, "")) for key in ("text", "detail", "stakes")}
    return {"id": option["id"], "line": line, "chance": chance, "roll": roll, **words}


def groups(play: Play | None, stats: Iterable[Record]) -> list[Block]:
    """Each character's gauges, the story's stats, and the monsters that are still standing."""
    found = [
        group("member", m.name, [] if m.fate else map(_gauge, gauges(play, m)), m.fate)
        for m in (play.state.members if play else ())
        if play
    ]
    found += story_group(stats)
    if play and play.fighting and (foes := play.fight.standing):
        meters = [
            meter(foe.name, "".join(health_shown(play, foe)), foe.health, foe.full_health)
            if foe.full_health > 1 and health_shown(play, foe)
            else meter(foe.name, "")
            for foe in foes
        ]
        found.append(group("foes", "Against you", meters))
    return found


def story_group(stats: Iterable[Record]) -> list[Block]:
    meters = list(map(_stat, stats))
    return [group("stats", "The story", meters)] if meters else []


def group(kind: str, name: str, meters: Iterable[Block], fate: str = "") -> Block:
    return {"kind": kind, "name": harmless(name), "fate": fate, "meters": list(meters)}


def meter(name: str, reading: str, filled: int = 0, size: int = 0) -> Block:
    """With no size it has no bar."""
    bar = {"filled": min(max(filled, 0), size), "size": size}
    return {"name": harmless(name), "reading": harmless(reading), **bar}


def _gauge(gauge: Gauge) -> Block:
    # A word such as "Scared" says all that there is to say.
    size = 0 if gauge.short.isalpha() else max(gauge.size, 0)
    shown = meter(gauge.name, gauge.short, gauge.filled, size)
    return shown | {"whole": gauge.reading, "alarming": gauge.danger >= _ALARMING}


def _stat(stat: Record) -> Block:
    name, reading = stat["name"], full_reading(stat, "/")
    if type(stat["value"]) is not int or not {"min", "max"} <= stat.keys():
        return meter(name, reading)
    return meter(name, reading, stat["value"] - stat["min"], max(stat["max"] - stat["min"], 0))
