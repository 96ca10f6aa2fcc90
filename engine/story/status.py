"""Reading a character's gauges and the story's stats, and what a fight has done to them."""

from engine.core.bus import Handlers
from engine.core.events import Record
from engine.core.faults import StoryFault
from engine.core.state import Member
from engine.story.contract.events import amount
from engine.story.contract.requests import DescribeCost, Gauge, ReadBody, ReadMind
from engine.story.play import Play

handlers = Handlers()


@handlers.resolves(ReadBody)
@handlers.resolves(ReadMind)
def nothing_to_read(play: Play, request: ReadBody | ReadMind) -> list[Gauge]:
    return []


def gauges(play: Play, member: Member) -> list[Gauge]:
    return play.request(ReadBody(member)) + play.request(ReadMind(member))


def shown_stats(play: Play) -> tuple[list[Record], list[StoryFault]]:
    """The vars on show, and the fault of each `if` that went wrong, whose var is left out."""
    shown, faults = [], []
    # Before the first scene there may be no character for an `if` to ask about.
    for var, stat in play.adventure.book.vars.items() if play.state.scene else ():
        try:
            if stat.name and (stat.when is None or stat.when.run(play)):
                fields = {"var": var, "name": stat.name, "value": play.state.vars[var]}
                bounds = {"min": stat.low, "max": stat.high}
                shown.append(fields | {end: at for end, at in bounds.items() if at is not None})
        except StoryFault as fault:
            faults.append(fault)
    return shown, faults


def take_stock(play: Play) -> None:
    """Remember the party as it goes into a fight."""
    fight = play.fight
    for member in play.state.members:
        fight.gauges_before[member.id] = {g.name: g.reading for g in gauges(play, member)}
        for item, count in member.items.items():
            fight.items_before[item] = fight.items_before.get(item, 0) + count


def costs(play: Play) -> list[str]:
    state, fight = play.state, play.fight
    found: list[str] = []
    play.emit(DescribeCost(found))
    for member in state.members:
        before = fight.gauges_before.get(member.id, {})
        owner = f"{member.name}'s " if len(state.party) > 1 else ""
        for gauge in gauges(play, member):
            if (was := before.get(gauge.name, gauge.reading)) != gauge.reading:
                found.append(f"{owner}{gauge.name} is {gauge.reading} (was {was})")
    for item, count in fight.items_before.items():
        if (used := count - state.count(item)) > 0:
            found.append(f"used {amount(play.adventure.book.items[item].name, used)}")
    return found
