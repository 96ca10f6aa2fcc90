"""Giving and taking items."""

from engine.core import limits
from engine.core.faults import StoryFault
from engine.core.state import Member
from engine.story.contract.events import ItemGained, ItemLost
from engine.story.play import Play


def give_item(play: Play, member: Member, item: str, count: int) -> None:
    if count <= 0:
        return
    member.items[item] = member.items.get(item, 0) + count
    if member.items[item] > limits.INTEGER:
        raise StoryFault(f"the count of '{item}' is over the limit on integers", "limit")
    play.emit(ItemGained(member.id, item, play.adventure.book.items[item].name, count))


def take_item(play: Play, first: Member, item: str, count: int) -> None:
    """Take from this character first, and then from the rest of the party."""
    for member in (first, *play.state.members):
        taken = min(count, member.items.get(item, 0))
        if taken > 0:
            count -= taken
            member.items[item] -= taken
            if not member.items[item]:
                del member.items[item]
            play.emit(ItemLost(member.id, item, play.adventure.book.items[item].name, taken))
