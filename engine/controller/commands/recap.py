"""The story so far, for `recap` and a resumed game, and its sum after an ending."""

from collections import Counter

from engine.controller.commands.evidence import true_clues
from engine.core.events import Record
from engine.core.questions import FREE, INPUT
from engine.core.state import Member
from engine.core.text import capital, counted, listed, one_line
from engine.session.answers import slash
from engine.session.game import Game
from engine.session.notices import Row, info
from engine.story.play import Play
from engine.story.status import gauges

# What is worth remembering of a scene, beside what was chosen there.
_MEMORABLE = ("fight_began", "fight_ended", "member_out", "member_left", "condition_gained")
_DECISIONS = ("choice", "push")


def recap(game: Game, scenes: int | None = None) -> list[Record]:
    """What was done in each scene, or in the last few, and then the passage last told."""
    chapters: list[tuple[str, list[str]]] = []
    asked = ""
    for event in game.history.events():
        if event["event"] == "scene_entered" and (event["text"] or not chapters):
            chapters.append((event["text"], []))
        elif event["event"] == "question":
            asked = event["kind"]
        elif chapters and (deed := _deed(event, asked)):
            _add_deed(chapters[-1][1], deed)
    told: list[Row] = [(title, " ".join(deeds)) for title, deeds in chapters if deeds]
    rows = told[-scenes:] if scenes else told
    if earlier := len(told) - len(rows):
        command = f"{slash(game.asked)}recap"
        rows.insert(0, ("", f"Type '{command}' for the {counted(earlier, 'scene')} before these."))
    elif blurb := one_line(game.adventure.about.blurb):
        rows.insert(0, ("", blurb))
    who = listed(member.name for member in game.play.state.members)
    title = f"{game.adventure.title}: the story so far{f', with {who}' if who else ''}"
    return [info("recap", title, rows), *last_passage(game)]


def _add_deed(deeds: list[str], deed: str) -> None:
    """Several things gained, or learned, at one time make one sentence."""
    verb, _, thing = deed.partition(": ")
    if verb in ("Gained", "Learned") and deeds and deeds[-1].startswith(f"{verb}: "):
        deed = f"{deeds.pop().removesuffix('.')}; {thing}"
    deeds.append(deed if deed.rstrip("\"'”’»").endswith((*".!?…。",)) else f"{deed}.")


def _deed(event: Record, asked: str) -> str:
    kind, text = event["event"], str(event["text"])
    if kind == "answer":
        return f'Answered "{text}"' if asked == INPUT else text if asked in _DECISIONS else ""
    if asked == FREE and kind in ("narration", "oracle", "twist"):
        # Run into a sentence, a tagged passage could no longer be veiled.
        return "" if event.get("tags") else text
    if kind == "check_made" and asked in _DECISIONS:
        return "It went badly" if event["outcome"] == "failure" else ""
    if kind in ("clue_discovered", "item_gained"):
        return f"{'Learned' if kind == 'clue_discovered' else 'Gained'}: {event.get('name', '')}"
    if kind == "condition_gained":
        return f"Suffered: {event.get('name', '')}" if event.get("severity") == "severe" else ""
    return f"Note: {text}" if kind == "note" else text if kind in _MEMORABLE else ""


def last_passage(game: Game) -> list[Record]:
    """The prose that led up to the open question, from its scene's title if that came with it."""
    for turn in reversed(game.turns):
        passage: list[Record] = []
        for event in turn.events:
            if event["event"] == "scene_entered" and event["text"]:
                passage = [event]
            elif event["event"] == "narration" and not event.get("hint"):
                passage.append(event)
        if passage:
            return passage
    return []


def summary(game: Game) -> list[Record]:
    play, book = game.play, game.adventure.book
    events = list(game.history.events())
    counts = Counter(event["event"] for event in events)
    outcomes = Counter(event["outcome"] for event in events if event["event"] == "check_made")
    rows = [(m.name, capital(m.fate) or _readings(play, m)) for m in play.state.members]
    seen = f"{len(play.state.visits)} of {counted(len(book.scenes), 'scene')}"
    # Where the player sets the scenes, there is no whole to have seen a part of.
    if any(event["event"] == "question" and event["kind"] == FREE for event in events):
        seen = counted(counts["scene_entered"], "scene")
    rows.append(("Story", f"{counted(counts['answer'], 'choice')}, {seen}"))
    if book.clues:
        rows.append(("Clues", f"{len(play.state.clues)} of {len(true_clues(game))}"))
    if outcomes:
        passed = outcomes["success"] + outcomes["critical"]
        rows.append(("Checks", f"{passed} of {outcomes.total()} passed"))
    if counts["fight_began"]:
        rows.append(("Encounters", str(counts["fight_began"])))
    return [info("summary", "This game", [*rows, ("Seed", str(game.seed))])]


def _readings(play: Play, member: Member) -> str:
    return ", ".join(f"{gauge.name} {gauge.short}" for gauge in gauges(play, member))
