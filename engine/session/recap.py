"""Looking back over a game: the last roll, the places seen, the story so far, and its sum."""

from collections import Counter
from itertools import takewhile

from engine.core.events import Record
from engine.core.questions import FREE
from engine.core.state import Member
from engine.core.text import capital, counted, listed, one_line
from engine.session.game import Game
from engine.session.records import face_worth
from engine.session.views import Row, info
from engine.story.play import Play
from engine.story.status import gauges

# What is worth remembering of a scene, beside what was chosen there.
_MEMORABLE = ("fight_began", "fight_ended", "member_out", "member_left", "condition_gained")
_ARROW = " → "


def why(game: Game) -> list[Record]:
    """One answer can set off several rolls, so all of those are explained, in order."""
    for turn in reversed(game.turns):
        for events in (*([aside] for aside in reversed(turn.asides)), turn.events):
            rolls = [at for at, event in enumerate(events) if event["event"] == "dice_rolled"]
            if rolls:
                topics = game.adventure.rules.topics
                rule = topics.get("rolls") or topics.get("checks")
                explained = [_explained(events[at], events[at + 1 :]) for at in rolls]
                return explained + ([info("why", "The rule", [("", rule)])] if rule else [])
    return [info("why", "", [("", "No dice have been rolled yet.")])]


def _explained(roll: Record, later: list[Record]) -> Record:
    faces, reasons = roll["faces"], roll.get("why")
    dice = f"{len(faces)}d{roll['sides']}"
    rows = [("Dice", f"{dice}: {reasons}" if reasons and reasons != dice else dice)]
    shown: dict[str, list[str]] = {}
    for face in sorted(faces, reverse=True) if "success_on" in roll else faces:
        shown.setdefault(_worth(face, roll), []).append(str(face))
    rows.append(("Rolled", "; ".join(" ".join(same) + worth for worth, same in shown.items())))
    if roll.get("result"):
        rows.append(("Result", roll["result"]))
    following = takewhile(lambda e: e.get("tone") in ("roll", "harm", "boon", "note"), later)
    effects = takewhile(lambda e: e["event"] not in ("dice_rolled", "round_began"), following)
    if effect := " ".join(event["text"] for event in effects if event["text"]):
        rows.append(("Then", effect))
    return info("why", roll["purpose"], rows)


def _worth(face: int, roll: Record) -> str:
    success = f" (success, on {roll.get('success_on')} or more)"
    words = {"plain": "", "critical": " (critical)", "success": success, "miss": " (nothing)"}
    return words[face_worth(face, roll)]


def places(game: Game) -> list[Record]:
    """Each place where the way forked, with the ways that were taken from it."""
    onward: dict[str, list[str]] = {}
    here = ""
    titled = any(scene.title for scene in game.adventure.scenes.values())
    for event in game.history.events():
        if event["event"] == "scene_entered" and (place := event["text" if titled else "scene"]):
            if not titled and place == game.ending:
                place = "The end"
            if place not in onward:
                onward.get(here, []).append(place)
                onward[place] = []
            here = place
    rows = [
        (f"From {place}", "\n".join(_way(first, onward) for first in ways))
        for at, (place, ways) in enumerate(onward.items())
        if len(ways) > 1 or (ways and not at)
    ]
    rows.append(("You are at", here) if here else ("", "Nowhere yet."))
    drawn = info("map", "Places seen", rows)
    # The text is what a screen reader gets.
    return [drawn | {"text": drawn["text"].replace(_ARROW, ", then ")}]


def _way(first: str, onward: dict[str, list[str]]) -> str:
    way = [first]
    while len(onward[way[-1]]) == 1:
        way += onward[way[-1]]
    return _ARROW.join(way)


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
        rows.insert(0, ("", f"Type 'recap' for the {counted(earlier, 'scene')} before these."))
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
    deeds.append(deed if deed[-1] in ".!?…。" else f"{deed}.")


def _deed(event: Record, asked: str) -> str:
    kind, text = event["event"], str(event["text"])
    if kind == "answer":
        return text if asked == "choice" else ""
    if asked == FREE and kind in ("narration", "oracle", "twist"):
        # Run into a sentence, a tagged passage could no longer be veiled.
        return "" if event.get("tags") else text
    if kind == "check_made" and asked == "choice":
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
        rows.append(("Clues", f"{len(play.state.clues)} of {len(book.clues)}"))
    if outcomes:
        passed = outcomes["success"] + outcomes["critical"]
        rows.append(("Checks", f"{passed} of {outcomes.total()} passed"))
    if counts["fight_began"]:
        rows.append(("Encounters", str(counts["fight_began"])))
    return [info("summary", "This game", [*rows, ("Seed", str(game.seed))])]


def _readings(play: Play, member: Member) -> str:
    return ", ".join(f"{gauge.name} {gauge.short}" for gauge in gauges(play, member))
