"""A journal as one page that needs nothing else: no script, no font and no network."""

from collections.abc import Mapping

from engine.adventure.pictures import Picture
from engine.core import limits
from engine.core.dice.notation import BadDice, parse_dice
from engine.core.events import Record
from engine.core.html import render, ticks
from engine.core.text import counted
from engine.session.journals.entries import PROSE, facts, passages, stats_after
from engine.session.records import face_worth, runs
from engine.session.saves.history import History, ending_title

# A gauge's value after each turn, for the turns in which its owner was in the party.
Line = dict[int, float]
_Story = list[tuple[bool, list[Record]]]


def write(history: History, pictures: Mapping[str, Picture] | None = None) -> str:
    story = passages(history, {*PROSE, "oracle", "round_began"})
    told = [entry for _, entries in story for entry in entries]
    dice = sum(len(entry["faces"]) for entry in told if entry["event"] == "dice_rolled")
    gauges = _gauges(history)
    for name, line in _stats(history).items():
        gauges.setdefault(name, {})["The story"] = line
    story = _illustrated(story, pictures or {})
    return render(
        __package__,
        "journal.html",
        [ending_title, face_worth, levels_of, runs, sides_of],
        history=history,
        facts=facts(history),
        passages=story,
        scenes=[entry for entry in told if entry["event"] == "scene_entered"],
        tally=[counted(len(history.turns) - 1, "answer"), counted(dice, "die", "dice")],
        gauges=gauges,
        party=list(dict.fromkeys(who for lines in gauges.values() for who in lines)),
        fights=_fights(history),
    )


def _illustrated(story: _Story, pictures: Mapping[str, Picture]) -> _Story:
    """Each showing embeds its picture anew, so past a limit one that comes again is only told."""
    seen, repeated = set[str](), 0

    def shown(entry: Record) -> Record:
        nonlocal repeated
        name = entry.get("image", "") if entry["event"] == "narration" else ""
        picture = pictures.get(name)
        if picture and name in seen:
            repeated += len(picture.data)
            picture = picture if repeated <= limits.REPEATED_PICTURES_BYTES else None
        seen.add(name)
        # Set on every entry, so that no save can bring an address of its own.
        return entry | {"picture": picture.address if picture else ""}

    return [(is_prose, list(map(shown, entries))) for is_prose, entries in story]


def _gauges(history: History) -> dict[str, dict[str, Line]]:
    """Each gauge, with a line for each character who has it."""
    gauges: dict[str, dict[str, Line]] = {}
    for at, turn in enumerate(history.turns):
        for who, values in turn.gauges.items():
            for gauge, value in values.items():
                if abs(value) <= limits.INTEGER:
                    gauges.setdefault(gauge, {}).setdefault(who, {})[at] = value
    return gauges


def _stats(history: History) -> dict[str, Line]:
    """Each stat that is a number, and that changed."""
    lines: dict[str, Line] = {}
    for at in range(len(history.turns)):
        for stat in stats_after(history, at):
            if type(stat["value"]) is int and abs(stat["value"]) <= limits.INTEGER:
                lines.setdefault(stat["name"], {})[at] = stat["value"]
    return {name: line for name, line in lines.items() if len(set(line.values())) > 1}


def _fights(history: History) -> list[tuple[int, int]]:
    """The turn in which each fight began, and the one in which it ended."""
    fights: list[tuple[int, int]] = []
    for at, turn in enumerate(history.turns):
        for event in turn.events:
            if event["event"] == "fight_began":
                fights.append((at, len(history.turns) - 1))
            elif event["event"] == "fight_ended" and fights:
                fights[-1] = (fights[-1][0], at)
    return fights


def levels_of(lines: dict[str, Line]) -> range:
    values = [value for line in lines.values() for value in line.values()]
    return ticks(min(0, *values), max(1, *values), 4)


def sides_of(notation: str) -> int:
    """The kind of die in a side roll, or 0 if its faces are not all of one numbered kind."""
    try:
        kinds = {h.sides if h.numbered else 0 for h in parse_dice(notation).handfuls}
    except BadDice:
        return 0
    return kinds.pop() if len(kinds) == 1 else 0
