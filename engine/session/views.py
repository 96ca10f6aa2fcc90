"""What a player is told, or can look at, between answers. Looking changes nothing."""

from engine.core.events import Event, Record, Told
from engine.core.faults import StoryFault
from engine.core.state import Member
from engine.session.game import Game
from engine.story.contract.events import SceneEntered, amount
from engine.story.contract.requests import DescribeItem, DescribeSheet
from engine.story.play import Play
from engine.story.status import gauges
from engine.story.steps.parts import narrate

# A heading, and what goes beside it. With no heading, the text stands alone.
Row = tuple[str, str]


def info(topic: str, title: str, rows: list[Row]) -> Record:
    lines = [
        f"{heading}: {text}" if heading and text else heading or text for heading, text in rows
    ]
    text = "\n".join([title, *lines] if title else lines)
    return {
        "event": "info",
        "topic": topic,
        "title": title,
        "rows": list(map(list, rows)),
        "text": text,
    }


def notice(text: str, tone: str = "note") -> Record:
    return {"event": "notice", "text": text, "tone": tone}


def fault_notice(text: str) -> Record:
    return {"event": "fault", "text": text, "tone": "harm"}


def refused(reason: str) -> Record:
    return {"event": "refused", "reason": reason, "text": reason}


def look(game: Game) -> list[Record]:
    """The scene's text as it would read now."""
    state = game.play.state
    if not state.scene:
        return [info("look", "", [("", game.adventure.about.blurb or "The story has not begun.")])]
    seen: list[Record] = []

    def watch(event: Event) -> None:
        if isinstance(event, Told):
            seen.append(event.record(state))

    play = Play(game.adventure, state, game.play.driver, watch)
    scene = play.scene
    try:
        watch(SceneEntered(scene.id, scene.title.render(play) if scene.title else ""))
        narrate(play, scene.text)
    except StoryFault as fault:
        seen.append(info("look", "", [("", str(game.adventure.located(fault, scene.id)))]))
    for foe in play.fight.standing if play.fighting else ():
        description = game.adventure.book.monsters[foe.kind].description
        left = f"{foe.health} of {foe.full_health} left. " if foe.full_health > 1 else ""
        seen.append(info("foe", "", [(foe.name, f"{left}{description}".strip())]))
    return seen


def sheet(game: Game) -> list[Record]:
    return [sheet_of(game.play, member) for member in game.play.state.members] or [_nobody("sheet")]


def sheet_of(play: Play, member: Member) -> Record:
    rows = [("Background", member.background)] if member.background else []
    if member.fate:
        rows.append(("Out", member.fate))
    rows += [(gauge.name, gauge.reading) for gauge in gauges(play, member)]
    play.emit(DescribeSheet(member, rows))
    return info("sheet", member.name, rows)


def inventory(game: Game) -> list[Record]:
    members = game.play.state.members
    return [_inventory(game.play, member) for member in members] or [_nobody("inventory")]


def _inventory(play: Play, member: Member) -> Record:
    rows = []
    for name, count in member.items.items():
        item, entry = play.adventure.book.items[name], DescribeItem(member, name, [])
        play.emit(entry)
        notes = f"({'; '.join(entry.notes)})" if entry.notes else ""
        rows.append((amount(item.name, count), f"{item.description} {notes}".strip()))
    return info("inventory", f"{member.name} carries", rows or [("", "Nothing.")])


def clues(game: Game) -> list[Record]:
    known = [game.adventure.book.clues[name] for name in game.play.state.clues]
    rows = [(clue.name, clue.description) for clue in known]
    return [info("clues", "What you know", rows or [("", "No clues yet.")])]


def _nobody(topic: str) -> Record:
    return info(topic, "", [("", "There is nobody in the party yet.")])
