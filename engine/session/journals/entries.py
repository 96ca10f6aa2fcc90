"""What every readable journal tells, whatever it is written in."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from engine.core.events import Record
from engine.core.questions import FREE, INPUT
from engine.core.text import one_line, percent
from engine.session.saves.history import History, Turn, ending_title
from engine.story.contract.events import the_end

# These come up over and over, and the answer makes sense without them.
_ROUTINE = ("action", "aftermath")
# The events that are the story. The rest are rolls and their results.
PROSE = {"scene_entered", "narration", "answer", "note", "game_ended"}
LINE_BREAKS = re.compile("[\t\n\u2028\u2029]")


def flat(text: str) -> str:
    """One line, by any reader's idea of a line."""
    return one_line(LINE_BREAKS.sub(" ", text)).strip()


def passages(history: History, prose: set[str]) -> list[tuple[bool, list[Record]]]:
    """The entries that have words, in runs: each is all prose, or has none."""
    worded = (entry for entry in entries(history) if flat(entry["text"]))
    return [(key, list(run)) for key, run in groupby(worded, lambda each: each["event"] in prose)]


def entries(history: History) -> Iterator[Record]:
    """Those worth reading. An answer gains `asked`, `chance` and `stakes`; a scene, `number`."""
    scenes = count(1)
    question: Record = {"kind": "", "text": "", "options": []}
    for turn in history.turns:
        scene = opened_scene(turn)
        for event in (*turn.events, *turn.asides):
            kind = event["event"]
            if kind == "question":
                question = event
            elif kind == "answer":
                if not _told_anyway(event, question, turn):
                    yield _with_question(event, question)
            elif kind == "scene_entered":
                if event is scene or one_line(event["text"]):
                    yield {**event, "number": next(scenes)}
            elif kind == "game_ended":
                yield {**event, "text": f"{the_end(ending_title(event))} ({event['kind']})."}
            elif kind != "game_started" and (one_line(event["text"]) or event.get("public")):
                yield event


def opened_scene(turn: Turn) -> Record | None:
    """The first scene that a turn enters. A later one with no title is only a part of it."""
    return next((event for event in turn.events if event["event"] == "scene_entered"), None)


def stats_after(history: History, at: int) -> list[Record]:
    """Those on show after a turn. An ending asks nothing, so its changes are added to the last."""
    *events, last = history.turns[at].events
    if last["event"] == "question":
        return list(last.get("stats", ()))
    before = history.turns[max(at - 1, 0)].events[-1]
    stats = before.get("stats", ()) if before["event"] == "question" else ()
    values = {e["var"]: e["value"] for e in events if e["event"] == "stat_changed"}
    return [stat | {"value": values.get(stat["var"], stat["value"])} for stat in stats]


def _told_anyway(answer: Record, question: Record, turn: Turn) -> bool:
    """Typed dice come next as a roll, and the player's own story as narration."""
    if question["kind"] == FREE:
        return True
    if question["options"] or question["kind"] == INPUT:
        return False
    told = (event["text"] for event in turn.events if event["event"] == "narration")
    return question["kind"] == "dice" or answer["text"] in told


def _with_question(answer: Record, question: Record) -> Record:
    taken: Record = next((o for o in question["options"] if o["id"] == answer["id"]), {})
    about = "" if taken.get("exact", True) else "about "
    chance = about + percent(taken["odds"]) if "odds" in taken else ""
    asked = "" if question["kind"] in _ROUTINE else one_line(question["text"])
    return {**answer, "asked": asked, "chance": chance, "stakes": flat(taken.get("stakes", ""))}


def facts(history: History) -> dict[str, str]:
    """What heads a journal, beside the title."""
    opening = next((e for e in history.turns[0].events if e["event"] == "game_started"), {})
    last = history.turns[-1].events[-1]
    ending = "not reached yet"
    if last["event"] == "game_ended":
        ending = f"{ending_title(last) or 'reached'} ({last['kind']})"
    found = {
        "Seed": str(history.setup.seed),
        "Rules": ", ".join(opening.get("rules", ())),
        "Difficulty": history.setup.difficulty,
        "Party": ", ".join(history.characters),
        "Ending": ending,
        "Content warnings": ", ".join(opening.get("warnings", ())),
    }
    return {name: one_line(fact) for name, fact in found.items() if one_line(fact)}
