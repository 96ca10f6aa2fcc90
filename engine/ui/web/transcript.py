"""A game's turns, as the page shows them again: after a reload or an undo, or in a replay."""

from engine.controller.dialog import reply
from engine.core.events import Record
from engine.core.questions import Question
from engine.session.profile.settings import Settings
from engine.session.saves.history import History
from engine.ui.playback import Playback
from engine.ui.web import standing
from engine.ui.web.blocks import Block, blocks

# So many turns are drawn at a time, so that a long game opens as quickly as a short one.
AT_A_TIME = 20
# A turn may be a single line, so a replay keeps a few before it in sight.
_RECALLED = 3


def turn_records(history: History, at: int) -> list[Record]:
    first, *rest = history.turns[at].events
    asked = history.turns[at - 1].events[-1] if at else {}
    if first["event"] == "answer" and asked.get("event") == "question" and not asked["options"]:
        first = reply(Question(asked["kind"], asked["text"]), first["text"])
    return [first, *rest, *history.turns[at].asides]


def earlier(history: History, before: int, settings: Settings, most: int = AT_A_TIME) -> Block:
    """The turns that lead up to this one, and the number of the first of them."""
    start = max(before - most, 0)
    turns = (settings.shown(turn_records(history, at)) for at in range(start, before))
    return {"from": start, "turns": [blocks(turn, settings.verbose) for turn in turns]}


def frame(playback: Playback, settings: Settings) -> Block:
    """One turn of a replay."""
    history, at = playback.history, playback.at
    last = playback.records()[-1]
    members = [
        standing.group("member", who, (standing.meter(k, f"{v:g}") for k, v in gauges.items()))
        for who, gauges in history.turns[at].gauges.items()
    ]
    return {
        "title": history.title,
        "before": earlier(history, at, settings, _RECALLED)["turns"],
        "blocks": blocks(settings.shown(turn_records(history, at)), settings.verbose),
        "question": standing.question(last) if last["event"] == "question" else None,
        "groups": members + standing.story_group(playback.stats()),
        "at": at,
        "last": playback.last,
        "taken": history.turns[at + 1].answer if at < playback.last else "",
        "scenes": [playback.previous_scene(), playback.next_scene()],
    }
