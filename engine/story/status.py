"""Reading a character's gauges, and what a fight has done to them."""

from engine.core.bus import Handlers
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
