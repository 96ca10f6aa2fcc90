"""The commands that show how things stand, and change nothing."""

from engine.controller.commands.recap import last_passage
from engine.controller.controller import Controller
from engine.core.events import Event, Record, Told
from engine.core.faults import FileFault, StoryFault
from engine.core.questions import INPUT
from engine.core.state import Member
from engine.session.endings import can_end_so, finds_of
from engine.session.game import Game
from engine.session.notices import Row, info
from engine.session.saves.history import ending_title
from engine.story.contract.events import SceneEntered, amount
from engine.story.contract.requests import DescribeItem, DescribeSheet
from engine.story.phases.foes import fighters, health_shown
from engine.story.phases.moves import coming
from engine.story.play import Play
from engine.story.stats import full_reading
from engine.story.status import gauges, shown_stats
from engine.story.steps.text import narrate, read

_ARROW = " → "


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
        narrate(play, scene.text, again=True)
        if game.asked and not state.asking and (play.fighting or game.asked.kind == "choice"):
            narrate(play, scene.prompt, again=True)
    except StoryFault as fault:
        seen.append(info("look", "", [("", _placed(game, fault))]))
    # Replies and riddles make no sense without the words that led up to them.
    if state.asking or (game.asked and game.asked.kind == INPUT):
        seen += [dict(record) for record in last_passage(game) if record not in seen]
    for foe in play.fight.standing if play.fighting else ():
        description = game.adventure.book.monsters[foe.kind].description
        has_health = foe.full_health > 1 and health_shown(play, foe)
        left = f"{foe.health} of {foe.full_health} left. " if has_health else ""
        seen.append(info("foe", "", [(foe.name, f"{left}{description}".strip())]))
    return seen + tells(game)


def tells(game: Game) -> list[Record]:
    """The tells of the moves still to come this round. A pack that moves as one has one."""
    state, seen = game.play.state, list[Record]()
    if not game.play.fighting or not (party := fighters(game.play)):
        return []
    play = Play(game.adventure, state, game.play.driver, lambda _: None)
    before = state.actor, play.fight.foe
    try:
        for move, foe in {move: foe for foe, move in coming(play)}.items():
            # As they stood when the tell was first told.
            state.actor, play.fight.foe = party[0].id, foe.id
            seen += [each.record(state) for each in read(play, move.tell, again=True)]
    except StoryFault as fault:
        seen.append(info("look", "", [("", _placed(game, fault))]))
    finally:
        state.actor, play.fight.foe = before
    return [record for record in seen if not record.get("hint")]


def _placed(game: Game, fault: StoryFault) -> str:
    return str(game.located(fault))


def sheet(game: Game) -> list[Record]:
    sheets = [sheet_of(game.play, member) for member in game.play.state.members]
    stats, faults = shown_stats(game.play)
    rows = [(stat["name"], full_reading(stat)) for stat in stats]
    rows += [("", _placed(game, fault)) for fault in faults]
    return (sheets or [_nobody("sheet")]) + ([info("sheet", "The story", rows)] if rows else [])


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


def _nobody(topic: str) -> Record:
    return info(topic, "", [("", "There is nobody in the party yet.")])


def route(game: Game) -> list[str]:
    """The name of each place that the party has come to, in order."""
    scenes = game.adventure.scenes
    titled = any(scene.title for scene in scenes.values())
    # A storylet that is drawn is something that happens, and not somewhere to go.
    drawn = {name for name, x in scenes.items() if x.storylet and not x.storylet.label}
    entered = (event for event in game.history.events() if event["event"] == "scene_entered")
    entered = (event for event in entered if event["scene"] not in drawn)
    names = filter(None, (event["text" if titled else "scene"] for event in entered))
    return ["The end" if not titled and name == game.ending else name for name in names]


def places(game: Game) -> list[Record]:
    """Each place where the way forked, with the ways that were taken from it."""
    onward: dict[str, list[str]] = {}
    here = ""
    for place in route(game):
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


def endings(controller: Controller, _: str) -> list[Record]:
    """Those not yet found are only counted. A rule system's built-in ones are over and above."""
    game, rows = controller.game, list[Row]()
    try:
        found = finds_of(game, controller.store.endings())
    except FileFault as error:
        found, rows = finds_of(game, {}), [("", str(error))]
    for name, ending in found.items():
        if can_end_so(game, name):
            notes = [ending.get("kind", ""), "this game" if name == game.ending else ""]
            title = ending_title({**ending, "ending": name}) or "An untitled ending"
            rows.append((title, ", ".join(filter(None, notes))))
    written = [name for name, scene in game.adventure.scenes.items() if scene.ending]
    count = sum(name in found for name in written)
    return [info("endings", f"Endings found: {count} of {len(written)}", rows)]
